// Reading and changing settings by the schema that the server gives with a preset. Nothing here
// knows a rule system's keys: the schema says what each is for, and the server what is allowed.
import { type Setting, SettingRole, SettingType } from "@muster/settings_schema_pb";
import {
  isTable,
  type Path,
  rowsAt,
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

/** Nobody is shown an id as such: it is the row's seat, its hex, or else its name. */
function asShown(setting: Setting): Setting {
  if (setting.key !== "id") return setting;
  if (setting.role === SettingRole.SEAT) return { ...setting, title: "Seat" };
  if (setting.role === SettingRole.HEX) return { ...setting, title: "Hex" };
  const isOwn = setting.role === SettingRole.ID && !setting.refersTo;
  return { ...setting, title: "Name", help: isOwn ? "What it is called." : setting.help };
}

/** The cells of a row that a person edits. An id follows its row's name. */
export function shownCells(list: Located, index: number): Located[] {
  const named = !!columnOf(list, SettingRole.NAME);
  return list.setting.settings
    .filter((setting) => !(named && setting.role === SettingRole.ID) && !isRules(setting))
    .map((setting) => ({
      path: [...list.path, index, setting.key],
      setting: asShown(setting),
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
