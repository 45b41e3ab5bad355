// What the workbook library passes over in silence: errors, merged cells and hidden sheets.
import type { SheetData } from "read-excel-file/universal";

/** Some programs write out a sheet's empty rows, down to the last that Excel has. */
const MOST_ROWS = 1 << 20;

/** Of the cells that are filled from merged ones. */
const MOST_MERGED = 100_000;

const tagsIn = (xml: string, name: string) =>
  [...xml.matchAll(new RegExp(`<(?:\\w{1,20}:)?${name}\\s[^<>]*>`, "g"))].map(([tag]) => tag);

const attributeOf = (tag: string, name: string) =>
  new RegExp(`[\\s:]${name}="([^"]*)"`).exec(tag)?.[1] ?? "";

const columnNumber = (letters: string) =>
  [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);

/** How many cells the library would make of a sheet. A cell that only has a style does not count. */
export function cellsOf(xml: string): number {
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

/** In the workbook's order. `parts` are its files, by their paths. */
export function sheetsIn(parts: Map<string, string>): { hidden: boolean; xml: string }[] {
  const links = tagsIn(parts.get("xl/_rels/workbook.xml.rels") ?? "", "Relationship");
  const paths = new Map(links.map((tag) => [attributeOf(tag, "Id"), attributeOf(tag, "Target")]));
  return tagsIn(parts.get("xl/workbook.xml") ?? "", "sheet").map((tag) => ({
    hidden: /hidden/i.test(attributeOf(tag, "state")),
    xml: parts.get(`xl/${paths.get(attributeOf(tag, "id"))?.replace(/^\/xl\//, "")}`) ?? "",
  }));
}

/** So that #DIV/0! is refused as it would be in a CSV, and not taken for an empty cell. */
export const withErrorsAsText = (xml: string) => xml.replaceAll(' t="e"', ' t="str"');

/** A program that cannot work out formulas saves them with no value. One of text may be empty. */
export const hasUnsavedFormula = (xml: string) =>
  [...xml.matchAll(/(<c\s[^<>]*>)<f[^<>]*>(?:[^<]*<\/f>)?(?:<v ?\/>|<v><\/v>)?<\/c>/g)].some(
    ([, tag = ""]) => attributeOf(tag, "t") !== "str",
  );

/** Text that is merged down a column holds for each of those rows. A number is not repeated. */
export function fillMerged(rows: SheetData, xml: string) {
  let left = MOST_MERGED;
  for (const tag of tagsIn(xml, "mergeCell")) {
    const [, letters = "", top = "0", bottom = "0"] =
      /^([A-Z]{1,3})(\d+):\1(\d+)$/.exec(attributeOf(tag, "ref")) ?? [];
    const column = columnNumber(letters) - 1;
    const text = rows[Number(top) - 1]?.[column];
    if (typeof text !== "string" || left < 0) continue;
    const below = rows.slice(Number(top), Number(bottom));
    left -= below.length;
    for (const row of below) if (row.some((cell) => cell !== null)) row[column] = text;
  }
}
