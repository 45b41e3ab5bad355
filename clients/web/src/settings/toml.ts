// A campaign's settings, as the tree that their TOML holds.
import { parse, stringify } from "smol-toml";

export type TomlValue = string | number | boolean | TomlValue[] | TomlTable;
export interface TomlTable {
  [key: string]: TomlValue | undefined;
}
/** The keys, and the numbers of rows, that lead to a value. */
export type Path = (string | number)[];

export const isTable = (value: TomlValue | undefined): value is TomlTable =>
  typeof value === "object" && !Array.isArray(value);
export const isRows = (value: TomlValue | undefined): value is TomlTable[] =>
  Array.isArray(value) && value.every(isTable);
export const textOf = (value: TomlValue | undefined) =>
  typeof value === "string" || typeof value === "number" ? String(value) : "";

/** A day may be written with or without quotes, and is text either way. */
function withDaysAsText(value: unknown): unknown {
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return value.map(withDaysAsText);
  if (typeof value !== "object" || !value) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, withDaysAsText(item)]),
  );
}

export const readSettings = (toml: string) => withDaysAsText(parse(toml)) as TomlTable;
export const writeSettings = (settings: TomlTable) => stringify(settings);

export const rowsOf = (value: TomlValue | undefined) => (isRows(value) ? value : []);
export const tableOf = (value: TomlValue | undefined) => (isTable(value) ? value : {});

const childOf = (value: TomlValue | undefined, step: Path[number]) =>
  typeof step === "number" ? rowsOf(value)[step] : tableOf(value)[step];

export const valueAt = (settings: TomlTable, path: Path) =>
  path.reduce<TomlValue | undefined>(childOf, settings);

export const rowsAt = (settings: TomlTable, path: Path) => rowsOf(valueAt(settings, path));

export function withValue(
  settings: TomlTable,
  path: Path,
  value: TomlValue | undefined,
): TomlTable {
  const put = (within: TomlValue | undefined, [step, ...rest]: Path): TomlValue | undefined => {
    if (step === undefined) return value;
    const child = put(childOf(within, step), rest);
    return typeof step === "number"
      ? rowsOf(within).with(step, tableOf(child))
      : { ...tableOf(within), [step]: child };
  };
  return tableOf(put(settings, path));
}

/** Whether `path` is `outer`, or lies within it. */
export const isWithin = (path: Path, outer: Path) =>
  outer.every((step, index) => step === path[index]);
