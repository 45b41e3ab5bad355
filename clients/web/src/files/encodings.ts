// The encodings to offer for a text file that is not UTF-8, and how it would read in each.

export interface Reading {
  /** A name that means the same table to `TextDecoder` and to the server. */
  encoding: string;
  title: string;
  /** A few of the lines that depend on the encoding. */
  lines: string[];
}

const COMMON = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1257": "Baltic",
  macintosh: "Western European, from a Mac",
  Shift_JIS: "Japanese",
  GB18030: "Simplified Chinese",
  "Big5-HKSCS": "Traditional Chinese",
  "windows-949": "Korean",
};
/** Text in these has zero bytes, and text in the others has none. */
const UTF_16 = { "UTF-16LE": "Unicode, little-endian", "UTF-16BE": "Unicode, big-endian" };

const MOST_LINES = 3;
const MOST_CHARACTERS = 60;
/** All of `COMMON` agree on ASCII, so only lines with something else can differ. */
const NOT_ASCII = /\P{ASCII}/u;

/** What a code page gives for bytes that it has no letter for. The server refuses these. */
const NO_LETTER = /[\u0080-\u009f\ue000-\uf8ff]/;

/** A long line is cut to the part round its first character that is not ASCII. */
function excerpt(line: string): string {
  if (line.length <= MOST_CHARACTERS) return line;
  const start = Math.max(0, line.search(NOT_ASCII) - MOST_CHARACTERS / 3);
  const end = start + MOST_CHARACTERS;
  return `${start > 0 ? "…" : ""}${line.slice(start, end)}${end < line.length ? "…" : ""}`;
}

/** Undefined if the bytes are not valid in that encoding. */
function linesIn(content: Uint8Array, encoding: string): string[] | undefined {
  try {
    const lines = new TextDecoder(encoding, { fatal: true }).decode(content).split(/[\r\n]+/);
    if (!(encoding in UTF_16) && lines.some((line) => NO_LETTER.test(line))) return undefined;
    const differing = lines.filter((line) => NOT_ASCII.test(line));
    return (differing.length > 0 ? differing : lines).slice(0, MOST_LINES).map(excerpt);
  } catch {
    return undefined;
  }
}

/** Each common encoding in which the file is valid, always in the same order. */
export function readingsOf(content: Uint8Array): Reading[] {
  // Only the server unpacks a zipped roster, so there is nothing here to preview.
  const zipped = String.fromCharCode(...content.subarray(0, 4)) === "PK\x03\x04";
  const offered = zipped ? { ...COMMON, ...UTF_16 } : content.includes(0) ? UTF_16 : COMMON;
  return Object.entries(offered).flatMap(([encoding, title]) => {
    const lines = zipped ? [] : linesIn(content, encoding);
    return lines ? [{ encoding, title, lines }] : [];
  });
}
