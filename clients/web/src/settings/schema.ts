// Reading and changing settings by the schema that the server gives with a preset. Nothing here
// knows a rule system's keys: the schema says what each is for, and the server what is allowed.
import { type Setting, SettingRole, SettingType } from "@muster/settings_schema_pb";
import {
  isTable,
  type Path,
  rowsAt,
  rowsOf,
  tableOf,
  valueAt,
  textOf,
  type TomlTable,
  type TomlValue,
  withValue,
} from "./toml";
import { idFor } from "../ui/text";

/** A setting, and where the file has it. */
export interface Located {
  path: Path;
  setting: Setting;
  /** For a cell: its list, and the number of its row. */
  row?: { list: Located; index: number };
}

export const isGroup = ({ type, repeated }: Setting) => type === SettingType.GROUP && !repeated;
export const isList = ({ type, repeated }: Setting) => type === SettingType.GROUP && repeated;
/** One control can hold it. */
export const isPlain = ({ type }: Setting) => type !== SettingType.GROUP;

/** It is written in the rules editor. Forms do not show it, and leave it as it is. */
export const isRules = ({ role }: Setting) =>
  role === SettingRole.RULES || role === SettingRole.SCRIPT;

/** Whether any of `settings`, at any depth, has rules in `table`. */
export function holdsRules(settings: Setting[], table: TomlTable): boolean {
  return settings.some((setting) => {
    const value = table[setting.key];
    if (isRules(setting)) return Object.keys(value ?? {}).length > 0;
    return [value].flat().some((inner) => isTable(inner) && holdsRules(setting.settings, inner));
  });
}

export const settingsInGroup = ({ path, setting: group }: Located): Located[] =>
  group.settings.map((setting) => ({ path: [...path, setting.key], setting }));

export const settingsIn = (section: Setting) =>
  settingsInGroup({ path: [section.key], setting: section });

/** Those that are in no section. */
export const commonSettings = (schema: Setting[]): Located[] =>
  schema
    .filter((setting) => !isGroup(setting))
    .map((setting) => ({ path: [setting.key], setting }));

export const everySetting = (schema: Setting[]) => [
  ...commonSettings(schema),
  ...schema.filter(isGroup).flatMap(settingsIn),
];

export const findByRole = (schema: Setting[], role: SettingRole) =>
  everySetting(schema).find(({ setting }) => setting.role === role);

/** `path` is as in `refers_to`. */
export const findByPath = (schema: Setting[], path: string | undefined) =>
  everySetting(schema).find((each) => each.path.join(".") === path);

export const columnOf = (list: Located, role: SettingRole) =>
  list.setting.settings.find((column) => column.role === role);

/** The lists whose ids a setting can hold. */
export const listsNamedBy = ({ refersTo }: Setting) => refersTo.split(",").filter(Boolean);

/** The cells of a row that a person edits. An id follows its row's name. */
export function shownCells(list: Located, index: number): Located[] {
  const named = !!columnOf(list, SettingRole.NAME);
  return list.setting.settings
    .filter((setting) => !(named && setting.role === SettingRole.ID) && !isRules(setting))
    .map((setting) => ({
      path: [...list.path, index, setting.key],
      setting,
      row: { list, index },
    }));
}

const CELL_ROLES = {
  id: SettingRole.ID,
  name: SettingRole.NAME,
  seat: SettingRole.SEAT,
  kind: SettingRole.KIND,
  x: SettingRole.X,
  y: SettingRole.Y,
  from: SettingRole.FROM,
  to: SettingRole.TO,
  difficulty: SettingRole.DIFFICULTY,
  hex: SettingRole.HEX,
  site: SettingRole.SITE,
  road: SettingRole.ROAD,
  water: SettingRole.WATER,
  bridge: SettingRole.BRIDGE,
};
type CellName = keyof typeof CELL_ROLES;

/** A row of a list, with its cells named by their roles. `others` has the rest, by their keys. */
export type RoleRow = Partial<Record<CellName, TomlValue>> & { others?: TomlTable };

/** The key of each role that a list has. */
function keysOf(list: Located): [CellName, string][] {
  return (Object.keys(CELL_ROLES) as CellName[]).flatMap((name) => {
    const column = columnOf(list, CELL_ROLES[name]);
    return column ? [[name, column.key] as [CellName, string]] : [];
  });
}

function byRole(keys: [CellName, string][], cells: TomlTable): RoleRow {
  const row: RoleRow = {};
  for (const [key, value] of Object.entries(cells)) {
    const name = keys.find(([, known]) => known === key)?.[0];
    if (name) row[name] = value;
    else (row.others ??= {})[key] = value;
  }
  return row;
}

export function readRows(settings: TomlTable, list: Located | undefined): RoleRow[] {
  if (!list) return [];
  const keys = keysOf(list);
  return rowsAt(settings, list.path).map((cells) => byRole(keys, cells));
}

export function withRows(settings: TomlTable, list: Located, rows: RoleRow[]): TomlTable {
  const keys = keysOf(list);
  const byKey = (row: RoleRow) => ({
    ...Object.fromEntries(keys.map(([name, key]) => [key, row[name]])),
    ...row.others,
  });
  return withValue(settings, list.path, rows.map(byKey));
}

export const idsOf = (settings: TomlTable, list: Located | undefined) =>
  readRows(settings, list).map(({ id }) => textOf(id));

/** The seats are the API's own setting, so every schema has them at this path. */
export const seatsOf = (schema: Setting[], settings: TomlTable) =>
  readRows(settings, findByPath(schema, "seats"));

/** A row to add to a list. Its required cells start as those of the last row, here or else in `preset`. */
export function newRow(
  settings: TomlTable,
  preset: TomlTable,
  list: Located,
  name: string,
): RoleRow {
  const last = rowsAt(settings, list.path).at(-1) ?? rowsAt(preset, list.path).at(-1) ?? {};
  const required = list.setting.settings.filter((column) => column.required);
  const row = byRole(keysOf(list), Object.fromEntries(required.map(({ key }) => [key, last[key]])));
  const id = idFor(name, idsOf(settings, list));
  // "New 2" for `new-2`.
  return { ...row, id, name: name + id.slice(idFor(name, []).length).replace("-", " ") };
}

/** Replaces `from` with `to` in every setting, at any depth, that refers to the list at `path`. */
function withReference(
  schema: Setting[],
  table: TomlTable,
  path: string,
  from: TomlValue,
  to: TomlValue,
): TomlTable {
  const changed = { ...table };
  for (const setting of schema) {
    const { key, settings } = setting;
    const follow = (value: TomlValue): TomlValue => {
      if (Array.isArray(value)) return value.map(follow);
      if (isTable(value)) return withReference(settings, value, path, from, to);
      return value === from && listsNamedBy(setting).includes(path) ? to : value;
    };
    const value = table[key];
    if (value !== undefined) changed[key] = follow(value);
  }
  return changed;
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
  const idKey = columnOf(list, SettingRole.ID)?.key;
  const renamed = idKey && column.role === SettingRole.NAME && textOf(value);
  if (renamed && !rowInForce(inForce, settings, [...list.path, index], idKey))
    row[idKey] = idFor(textOf(value), idsOf(settings, list).toSpliced(index, 1));
  const next = withValue(settings, list.path, rows.with(index, row));
  const [from, to] = idKey ? [rows[index]?.[idKey], row[idKey]] : [];
  return from && to && from !== to
    ? withReference(schema, next, list.path.join("."), from, to)
    : next;
}
