// An .xlsx workbook as a CSV for each sheet. It is fetched only when one is picked.
import { strFromU8, unzipSync, zipSync } from "fflate";
import readWorkbook, { type SheetData } from "read-excel-file/universal";
import type { Upload } from "../api/files";

const MOST_BYTES = 16 << 20;
const MOST_SHEETS = 16;
/** The library fills in every cell above and to the left of the last one. */
const MOST_CELLS = 3_000_000;
/** Some programs write out a sheet's empty rows, down to the last that Excel has. */
const MOST_ROWS = 1 << 20;

class TooLarge extends Error {}

/** Its XML, which stops at the sizes that the archive claims. */
function unpack(content: Uint8Array) {
  let bytes = 0;
  return unzipSync(content, {
    filter({ name, size, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      bytes += Math.max(size, originalSize);
      if (bytes > MOST_BYTES) throw new TooLarge(`unpacks to more than ${MOST_BYTES >> 20} MiB`);
      return true;
    },
  });
}

const columnNumber = (letters: string) =>
  [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);

/** How many cells the library would make of a sheet. A cell that only has a style does not count. */
function cellsOf(xml: string): number {
  let [rows, columns, lastRow] = [0, 0, 0];
  for (const [tag, name] of xml.matchAll(/<(?:\w+:)?(row|c)\s[^<>]*>/g)) {
    const [, letters = "", digits = "0"] = /\sr\s*=\s*["']([A-Z]*)(\d+)["']/.exec(tag) ?? [];
    // Any other way of writing a place would not be measured here.
    if (digits === "0" && /\sr\s*=/.test(tag)) return Infinity;
    if (name === "row") lastRow = Number(digits);
    if (Number(digits) > MOST_ROWS) return Infinity;
    if (name === "row" || tag.endsWith("/>")) continue;
    rows = Math.max(rows, lastRow, Number(digits));
    columns = Math.max(columns, columnNumber(letters));
  }
  return rows * columns + lastRow;
}

function textOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  if (typeof value === "string") return value;
  if (typeof value !== "number") return typeof value === "boolean" ? String(value) : "";
  // A spreadsheet keeps 15 digits. With just three after the point, they might be thousands.
  return String(Number(value.toPrecision(15))).replace(/\.\d{3}$/, "$&0");
}

/** With tabs, since beside commas a cell such as 500 might be the end of the number before it. */
const csvOf = (rows: SheetData) =>
  rows
    .map((row) => row.map((cell) => `"${textOf(cell).replaceAll('"', '""')}"`).join("\t"))
    .join("\n");

async function read(content: Uint8Array) {
  const parts = unpack(content);
  const texts = Object.values(parts).map((part) => strFromU8(part));
  if (texts.reduce((cells, xml) => cells + cellsOf(xml), 0) > MOST_CELLS)
    throw new TooLarge("has cells too far from its first one");
  const sheets = texts.reduce((sum, xml) => sum + [...xml.matchAll(/<(\w+:)?sheet\s/g)].length, 0);
  if (sheets > 2 * MOST_SHEETS) throw new TooLarge(`has more than ${MOST_SHEETS} sheets`);
  // The library would unpack a large part in a worker, which the page's security policy forbids.
  const book = await readWorkbook(zipSync(parts, { level: 0 }));
  // It gives no rows at all for a sheet that the archive lacks.
  if (!book.every(({ data }) => Array.isArray(data))) throw new Error("a sheet is missing");
  return book;
}

/** The sheets that are not empty, each named "Hexes (campaign.xlsx)". */
export async function sheetsOf({ name, content }: Upload): Promise<Upload[]> {
  const sheets = await read(content).catch((error: unknown) => {
    throw new Error(
      error instanceof TooLarge
        ? `${name} ${error.message}. Save the sheets that you need as CSV`
        : `${name} cannot be read as an .xlsx workbook. If it has a password or is of another kind, save it again as plain .xlsx or CSV`,
    );
  });
  const filled = sheets.filter(({ data }) => data.some((row) => row.some((cell) => cell !== null)));
  if (filled.length === 0) throw new Error(`${name} is empty`);
  if (filled.length > MOST_SHEETS) throw new Error(`${name} has more than ${MOST_SHEETS} sheets`);
  const size = ({ data }: (typeof sheets)[number]) =>
    data
      .flat()
      .reduce((sum: number, cell) => sum + (typeof cell === "string" ? cell.length : 0), 0);
  // One long text may stand in any number of cells.
  if (filled.reduce((sum, sheet) => sum + size(sheet), 0) > MOST_BYTES)
    throw new Error(`${name} holds more than ${MOST_BYTES >> 20} MiB of text`);
  return filled.map(({ sheet, data }) => ({
    name: `${sheet} (${name})`,
    content: new TextEncoder().encode(csvOf(data)),
    workbook: name,
  }));
}
