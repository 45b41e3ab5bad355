// A campaign's settings, as the tree that their TOML holds.
import { parse, stringify } from "smol-toml";

export type TomlValue = string | number | boolean | TomlValue[] | TomlTable;
export interface TomlTable {
  [key: string]: TomlValue | undefined;
}
/** A key of the file, or a section and a key in it. */
export type Path = [key: string] | [section: string, key: string];

export const isTable = (value: TomlValue | undefined): value is TomlTable =>
  typeof value === "object" && !Array.isArray(value);
const isRows = (value: TomlValue | undefined): value is TomlTable[] =>
  Array.isArray(value) && value.every(isTable);
export const textOf = (value: TomlValue | undefined) =>
  typeof value === "string" || typeof value === "number" ? String(value) : "";

export const readSettings = (toml: string) => parse(toml) as TomlTable;
export const writeSettings = (settings: TomlTable) => stringify(settings);

function sectionOf(settings: TomlTable, name: string): TomlTable {
  const section = settings[name];
  return isTable(section) ? section : {};
}

export function valueAt(settings: TomlTable, [first, second]: Path): TomlValue | undefined {
  return second === undefined ? settings[first] : sectionOf(settings, first)[second];
}

export function rowsAt(settings: TomlTable, path: Path): TomlTable[] {
  const value = valueAt(settings, path);
  return isRows(value) ? value : [];
}

export function withValue(
  settings: TomlTable,
  [first, second]: Path,
  value: TomlValue | undefined,
): TomlTable {
  return {
    ...settings,
    [first]: second === undefined ? value : { ...sectionOf(settings, first), [second]: value },
  };
}

/** An id from a name, which is none of `taken`. */
export function idFor(name: string, taken: string[]): string {
  const words = name
    .normalize("NFD")
    .replace(/[\u0300-\u036f']/g, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  const stem = words?.join("-") ?? "unnamed";
  let id = stem;
  for (let suffix = 2; taken.includes(id); suffix++) id = `${stem}-${suffix}`;
  return id;
}
