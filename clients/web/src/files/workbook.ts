// An .xlsx workbook as a CSV for each sheet. It is fetched only when one is picked.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import readWorkbook, { type SheetData } from "read-excel-file/universal";
import type { Upload } from "../api/files";
import { cellsOf, fillMerged, hasUnsavedFormula, sheetsIn, withErrorsAsText } from "./workbook-xml";

const MOST_BYTES = 16 << 20;
const MOST_SHEETS = 16;
/** The library fills in every cell above and to the left of the last one. */
const MOST_CELLS = 3_000_000;

/** Its message follows the workbook's name. */
class Unusable extends Error {}

/** Its XML, which stops at the sizes that the archive claims. */
function unpack(content: Uint8Array) {
  let bytes = 0;
  return unzipSync(content, {
    filter({ name, size, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      bytes += Math.max(size, originalSize);
      if (bytes > MOST_BYTES) throw new Unusable(`unpacks to more than ${MOST_BYTES >> 20} MiB`);
      return true;
    },
  });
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
  const parts = Object.entries(unpack(content)).map(
    ([path, part]) => [path, withErrorsAsText(strFromU8(part))] as const,
  );
  const xml = new Map(parts);
  const sheets = sheetsIn(xml);
  if (sheets.length > 2 * MOST_SHEETS) throw new Unusable(`has more than ${MOST_SHEETS} sheets`);
  if (parts.reduce((cells, [, text]) => cells + cellsOf(text), 0) > MOST_CELLS)
    throw new Unusable("has cells too far from its first one");
  if (sheets.some((sheet) => !sheet.hidden && hasUnsavedFormula(sheet.xml)))
    throw new Unusable(
      "has formulas with no saved value. Open it in a spreadsheet, and save it again",
    );

  // The library would unpack a large part in a worker, which the page's security policy forbids.
  const stored = Object.fromEntries(parts.map(([path, text]) => [path, strToU8(text)]));
  const book = await readWorkbook(zipSync(stored, { level: 0 }));
  return book
    .filter((_, index) => !sheets[index]?.hidden)
    .filter(({ data }) => data.some((row) => row.some((cell) => cell !== null)))
    .map((one) => {
      fillMerged(one.data, sheets[book.indexOf(one)]?.xml ?? "");
      return one;
    });
}

const lengthOf = (rows: SheetData) =>
  rows.flat().reduce((sum: number, cell) => sum + (typeof cell === "string" ? cell.length : 0), 0);

/** The sheets that are neither empty nor hidden, each named "campaign.xlsx/Hexes". A lone "Sheet1" is not named. */
export async function sheetsOf({ name, content }: Upload): Promise<Upload[]> {
  const refusal = (words: string) => new Error(`the workbook ${name} ${words}`);
  const sheets = await read(content).catch((error: unknown) => {
    throw refusal(
      error instanceof Unusable
        ? error.message
        : "cannot be read. If it has a password or is of another kind, save it again as plain .xlsx or CSV",
    );
  });
  if (sheets.length === 0) throw refusal("is empty");
  if (sheets.length > MOST_SHEETS) throw refusal(`has more than ${MOST_SHEETS} sheets`);
  // One long text may stand in any number of cells.
  if (sheets.reduce((sum, { data }) => sum + lengthOf(data), 0) > MOST_BYTES)
    throw refusal(`holds more than ${MOST_BYTES >> 20} MiB of text`);
  return sheets.map(({ sheet, data }) => ({
    name: sheets.length === 1 && /\d$/.test(sheet) ? name : `${name}/${sheet}`,
    content: new TextEncoder().encode(csvOf(data)),
    workbook: name,
  }));
}
