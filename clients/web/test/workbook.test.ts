import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { sheetsOf } from "../src/files/workbook";

/** Saved by LibreOffice. */
const saved = new Uint8Array(readFileSync("../../tests/fixtures/lists/campaign.xlsx"));
const FIRST_SHEET = "xl/worksheets/sheet1.xml";

const read = (content: Uint8Array) => sheetsOf({ name: "a.xlsx", content });
const withRows = (rows: string, after = "") =>
  zipSync({
    ...unzipSync(saved),
    [FIRST_SHEET]: strToU8(`<worksheet><sheetData>${rows}</sheetData>${after}</worksheet>`),
  });

test("each sheet that is not empty becomes a table, with its rows in their places", async () => {
  const sheets = await read(saved);
  assert.deepEqual(
    sheets.map(({ name }) => name),
    ["a.xlsx/Read me", "a.xlsx/Countries", "a.xlsx/Hexes", "a.xlsx/Host"],
  );
  const [, countries, hexes, host] = sheets.map(({ content }) => strFromU8(content).split("\n"));
  assert.equal(countries?.[2], '"Süd"\t"900"');
  assert.equal(hexes?.[3], '"203"\t"City"\t"Königsmark"');
  assert.equal(host?.[2], '"Gräfin ""Odile"""\t"1"\t"120"');
});

test("a number with three decimals cannot be taken for thousands", async () => {
  const host = strFromU8((await read(saved))[3]?.content ?? new Uint8Array());
  assert.match(host, /"133\.3330"\n"Rats"\t"16"\t"3\.1250"/);
});

test("a workbook that is too large, too sparse or none at all is refused", async () => {
  await assert.rejects(read(withRows(" ".repeat(17 << 20))), /unpacks to more than 16 MiB/);
  for (const place of ["XFD1048576", "A99999999999", "&#88;FD9"]) {
    const far = `<row><c r="${place}"><v>1</v></c></row>`;
    await assert.rejects(read(withRows(far)), /cells too far/);
  }
  await assert.rejects(read(strToU8("name,models")), /a\.xlsx cannot be read/);
  await assert.rejects(read(saved.subarray(0, 3000)), /a\.xlsx cannot be read/);
});

test("empty rows that only have a style are no reason to refuse", async () => {
  const rows = '<row r="1"><c r="A1"><v>7</v></c><c r="XFD1" s="0"/></row><row r="1048576"/>';
  assert.equal(strFromU8((await read(withRows(rows)))[0]?.content ?? new Uint8Array()), '"7"');
});

const firstOf = async (content: Uint8Array) =>
  strFromU8((await read(content))[0]?.content ?? new Uint8Array());

test("an error, or a formula that has no value, is not taken for an empty cell", async () => {
  const cell = (inner: string) => withRows(`<row r="1"><c r="A1"${inner}</c></row>`);
  assert.equal(await firstOf(cell(' t="e"><f>1/0</f><v>#DIV/0!</v>')), '"#DIV/0!"');
  await assert.rejects(read(cell("><f>2*2</f><v></v>")), /formulas with no saved value/);
});

test("text that is merged down a column is in each row, and a hidden sheet is left out", async () => {
  const rows =
    '<row r="1"><c r="A1"><v>1</v></c><c r="B1" t="str"><v>north</v></c></row><row r="2"><c r="A2"><v>2</v></c></row>';
  const merged = withRows(rows, '<mergeCells><mergeCell ref="B1:B2"/></mergeCells>');
  assert.equal(await firstOf(merged), '"1"\t"north"\n"2"\t"north"');

  const parts = unzipSync(saved);
  const book = strFromU8(parts["xl/workbook.xml"] ?? new Uint8Array());
  const hidden = strToU8(book.replace('state="visible"', 'state="hidden"'));
  const [first] = await read(zipSync({ ...parts, "xl/workbook.xml": hidden }));
  assert.equal(first?.name, "a.xlsx/Countries");
});

test("a damaged workbook is read or refused by name, whatever the damage", async () => {
  const parts = Object.entries(unzipSync(saved));
  let seed = 1;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const outcomes = new Set<string>();
  for (let round = 0; round < Number(process.env.MUSTER_FUZZ_ROUNDS ?? 300); round++) {
    const damage = (bytes: Uint8Array) => {
      const copy = bytes.slice();
      for (let hits = 1 + below(4); hits > 0; hits--)
        copy[below(copy.length)] = round % 2 ? below(256) : (copy[below(copy.length)] ?? 0);
      return copy;
    };
    const victim = below(parts.length + 1);
    const damaged = parts.map(
      ([name, bytes], at) => [name, at === victim ? damage(bytes) : bytes] as const,
    );
    const content =
      victim === parts.length ? damage(saved) : zipSync(Object.fromEntries(damaged), { level: 0 });
    await read(content).then(
      () => outcomes.add("read"),
      (error: Error) => {
        assert.match(error.message, /^the workbook a\.xlsx /);
        outcomes.add("refused");
      },
    );
  }
  assert.deepEqual([...outcomes].sort(), ["read", "refused"]);
});
