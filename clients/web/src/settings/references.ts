// Keeping the settings whole when a row that others name is renamed or removed.
import { type Setting, SettingRole } from "@muster/settings_schema_pb";
import { folded, idFor } from "../ui/text";
import {
  columnOf,
  findByPath,
  findByRole,
  idsOf,
  isRules,
  listsNamedBy,
  type Located,
  readRows,
  type RoleRow,
} from "./schema";
import {
  isTable,
  type Path,
  rowsAt,
  rowsOf,
  tableOf,
  textOf,
  type TomlTable,
  type TomlValue,
  valueAt,
  withValue,
} from "./toml";
import { isSame } from "./toml-edit";

/** The lists that a setting names a row of, as far as these rules have them. */
export const listsOf = (schema: Setting[], setting: Setting) =>
  listsNamedBy(setting).flatMap((path) => findByPath(schema, path) ?? []);

/** All that a setting may name: its fixed choices, and the rows of its lists. */
export const namedBy = (schema: Setting[], settings: TomlTable, setting: Setting): RoleRow[] => [
  ...setting.choices.map((id) => ({ id })),
  ...listsOf(schema, setting).flatMap((list) => readRows(settings, list)),
];

/** `namedBy`, as ids. It reads each list once, since a large map asks thousands of times. */
function idsOnOffer(schema: Setting[], settings: TomlTable) {
  const known = new Map<Setting, string[]>();
  return (setting: Setting) => {
    const ids =
      known.get(setting) ?? namedBy(schema, settings, setting).map(({ id }) => textOf(id));
    known.set(setting, ids);
    return ids;
  };
}

const DROP_ROW = Symbol();

/** What becomes of one id. `list` is that of the row that holds it, if a row does. */
type Replace = (
  id: string,
  setting: Setting,
  list?: Setting,
) => string | undefined | typeof DROP_ROW;

/** Applies `replace` to every id that `table` names, at any depth. Undefined if its row is to go. */
function withEachReference(
  columns: Setting[],
  table: TomlTable,
  replace: Replace,
  list?: Setting,
): TomlTable | undefined {
  const changed = { ...table };
  for (const setting of columns) {
    const follow = (value: TomlValue): ReturnType<Replace> | TomlValue => {
      if (isTable(value))
        return withEachReference(
          setting.settings,
          value,
          replace,
          setting.repeated ? setting : undefined,
        );
      if (!setting.refersTo || typeof value !== "string") return value;
      // A ranking names a measure with a minus sign to put the least first.
      const sign = value.startsWith("-") ? "-" : "";
      const next = replace(value.slice(sign.length), setting, list);
      return typeof next === "string" ? sign + next : next;
    };
    const value = table[setting.key];
    if (value === undefined) continue;
    const next = Array.isArray(value)
      ? value.map(follow).filter((item) => item !== undefined && item !== DROP_ROW)
      : follow(value);
    if (next === DROP_ROW) return undefined;
    changed[setting.key] = next;
  }
  return changed;
}

/** Whether a row means nothing without what one of its cells names: a route's end, or an army's side. */
function dependsOn(schema: Setting[], list: Setting, cell: Setting): boolean {
  if (cell.role === SettingRole.FROM || cell.role === SettingRole.TO) return true;
  if (cell === list.settings[0] || (cell.required && cell.refersTo === "seats")) return true;
  const isTerrain = list.role === SettingRole.HEXES && cell.role === SettingRole.KIND;
  return isTerrain && !findByRole(schema, SettingRole.USUAL_KIND);
}

/**
 * `after` lacks some rows of `before`. Rows that depend on them go too, a place takes another kind, and
 * any other cell that named one is left for its owner to set.
 */
export function withoutLostReferences(
  schema: Setting[],
  before: TomlTable,
  after: TomlTable,
): TomlTable {
  const [had, has] = [idsOnOffer(schema, before), idsOnOffer(schema, after)];
  const mended =
    withEachReference(schema, after, (id, setting, list) => {
      if (has(setting).includes(id) || !had(setting).includes(id)) return id;
      if (setting.repeated) return undefined;
      // Outside a row, a setting that is left out would be filled in from the preset.
      if (!list) return "";
      if (dependsOn(schema, list, setting)) return DROP_ROW;
      return setting.required && setting.role === SettingRole.KIND ? has(setting)[0] : undefined;
    }) ?? after;
  return isSame(mended, after) ? after : withoutLostReferences(schema, after, mended);
}

/** The words of all that the forms do not show: actions, scripts, examples and keys of the author's own. */
function unshownWords(columns: Setting[], table: TomlTable): string[] {
  const wordsOf = (value: TomlValue | undefined): string[] => {
    if (Array.isArray(value)) return value.flatMap(wordsOf);
    if (isTable(value)) return Object.entries(value).flat().flatMap(wordsOf);
    return textOf(value).match(/[\p{L}\p{N}_-]+/gu) ?? [];
  };
  return Object.entries(table).flatMap(([key, value]) => {
    const setting = columns.find((column) => column.key === key);
    if (!setting) return [key, ...wordsOf(value)];
    if (isRules(setting)) return wordsOf(value);
    return [value]
      .flat()
      .flatMap((row) => (isTable(row) ? unshownWords(setting.settings, row) : []));
  });
}

/** Whether the part of the file that forms cannot change may name one of these rows. */
export function isNamedInRules(schema: Setting[], settings: TomlTable, ids: string[]): boolean {
  const own = Object.entries(settings).filter(([key]) => key !== "system" && key !== "modules");
  const words = new Set(unshownWords(schema, Object.fromEntries(own)));
  // Lua spells a hyphen as an underscore.
  return ids.some((id) => words.has(id) || words.has(id.replaceAll("-", "_")));
}

/** An id that is none of `taken`, folded as the server demands: "Großstadt" is `grossstadt`. */
export function rowId(name: string, taken: string[]): string {
  const plain = folded(name.normalize("NFKD").toUpperCase()).replaceAll("ς", "σ");
  const decomposed = taken.map((id) => id.normalize("NFD"));
  return idFor(plain, decomposed).normalize("NFC");
}

/** The row of `inForce` that has the same ids along its path as the row at `path` of `settings`. */
function rowInForce(inForce: TomlTable, settings: TomlTable, path: Path, idKey: string) {
  let found: TomlValue | undefined = inForce;
  for (const [depth, step] of path.entries()) {
    const id = tableOf(valueAt(settings, path.slice(0, depth + 1)))[idKey];
    found =
      typeof step === "number"
        ? rowsOf(found).find((row) => row[idKey] === id)
        : tableOf(found)[step];
  }
  return found;
}

/**
 * Changes one cell. A new name makes a new id, and whatever named the old id follows it. A row that
 * is `inForce` keeps its id, since the campaign's past or a script names it so.
 */
export function withCell(
  schema: Setting[],
  settings: TomlTable,
  list: Located,
  index: number,
  column: Setting,
  value: TomlValue | undefined,
  inForce: TomlTable = {},
): TomlTable {
  const rows = rowsAt(settings, list.path);
  const row = { ...rows[index], [column.key]: value };
  const withRow = () => withValue(settings, list.path, rows.with(index, row));
  const idKey = columnOf(list, SettingRole.ID)?.key;
  if (!idKey) return withRow();

  const from = textOf(rows[index]?.[idKey]);
  const isId = column.key === idKey && listsOf(schema, column).length === 0;
  const renames =
    isId ||
    (column.role === SettingRole.NAME &&
      !rowInForce(inForce, settings, [...list.path, index], idKey) &&
      !isNamedInRules(schema, settings, [from]));
  if (!renames) return withRow();
  const name = textOf(value);
  const to = name ? rowId(name, idsOf(settings, list).toSpliced(index, 1)) : from;
  row[idKey] = to;
  const next = withRow();
  const offered = idsOnOffer(schema, next);
  const follows = (setting: Setting) =>
    listsNamedBy(setting).includes(list.path.join(".")) && !offered(setting).includes(from);
  const replace: Replace = (id, setting) => (id === from && follows(setting) ? to : id);
  return withEachReference(schema, next, replace) ?? next;
}

/** Makes each reference that a new row needs name something. A seat that has no row yet is preferred. */
export function withUsableReferences(
  schema: Setting[],
  settings: TomlTable,
  list: Located,
  index: number,
): TomlTable {
  const rows = rowsAt(settings, list.path);
  const offered = idsOnOffer(schema, settings);
  const row = { ...rows[index] };
  for (const column of list.setting.settings) {
    const isSubject = column === list.setting.settings[0];
    if (listsOf(schema, column).length === 0 || !(column.required || isSubject)) continue;
    const ids = offered(column);
    const others = rows.toSpliced(index, 1).map((other) => other[column.key]);
    const unused = ids.find((id) => !others.includes(id));
    const given = ids.find((id) => id === row[column.key]);
    row[column.key] = given ?? unused ?? (column.required ? ids[0] : undefined);
  }
  return withValue(settings, list.path, rows.with(index, row));
}
