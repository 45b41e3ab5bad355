// A campaign's settings, as the tree that their TOML holds. Nothing here knows a rule system: the
// shape of the preset says what can be edited, and the server says what is allowed.
import { parse, stringify } from "smol-toml";

export type Value = string | number | boolean | Value[] | Table;
export interface Table {
  [key: string]: Value | undefined;
}
/** A key of the file, or a section and a key in it. */
export type Path = [key: string] | [section: string, key: string];

export const isTable = (value: Value | undefined): value is Table => typeof value === "object" && !Array.isArray(value);
export const isRows = (value: Value | undefined): value is Table[] => Array.isArray(value) && value.every(isTable);
export const textOf = (value: Value | undefined) => (typeof value === "string" || typeof value === "number" ? String(value) : "");

export const readSettings = (toml: string) => parse(toml) as Table;
export const writeSettings = (settings: Table) => stringify(settings);

export function sectionOf(settings: Table, name: string): Table {
  const section = settings[name];
  return isTable(section) ? section : {};
}

export function valueAt(settings: Table, [first, second]: Path): Value | undefined {
  return second === undefined ? settings[first] : sectionOf(settings, first)[second];
}

export function rowsAt(settings: Table, path: Path): Table[] {
  const value = valueAt(settings, path);
  return isRows(value) ? value : [];
}

export function withValue(settings: Table, [first, second]: Path, value: Value | undefined): Table {
  return { ...settings, [first]: second === undefined ? value : { ...sectionOf(settings, first), [second]: value } };
}

/** Every list of rows in the file. */
export function listsOf(settings: Table): Path[] {
  return Object.entries(settings)
    .flatMap(([name, value]): Path[] => (isTable(value) ? Object.keys(value).map((key) => [name, key]) : [[name]]))
    .filter((path) => rowsAt(settings, path).length > 0);
}

export const samePath = (a: Path | undefined, b: Path) => a?.join() === b.join();

/** An id from a name, which is none of `taken`. */
export function idFor(name: string, taken: string[]): string {
  const words = name.normalize("NFD").replace(/[\u0300-\u036f']/g, "").toLowerCase().match(/[\p{L}\p{N}]+/gu);
  const stem = words?.join("-") ?? "unnamed";
  let id = stem;
  for (let suffix = 2; taken.includes(id); suffix++) id = `${stem}-${suffix}`;
  return id;
}
