// Where a preset keeps its hex map.
import { type Setting, SettingRole } from "@muster/settings_schema_pb";
import { columnOf, findByPath, findByRole, type Located } from "./schema";
import { type TomlTable, valueAt } from "./toml";

export interface HexSettings {
  hexes: Located;
  terrains: Located;
  size: [columns: Located, rows: Located];
  homes?: Located;
  /** A map that has hex sides is known whole from the start. */
  sides?: Located;
  armies?: Located;
  usualTerrain?: Located;
}

export function hexSettingsOf(schema: Setting[]): HexSettings | undefined {
  const find = (role: SettingRole) => findByRole(schema, role);
  const [hexes, columns, rows] = [
    SettingRole.HEXES,
    SettingRole.MAP_COLUMNS,
    SettingRole.MAP_ROWS,
  ].map(find);
  const terrains = hexes && findByPath(schema, columnOf(hexes, SettingRole.KIND)?.refersTo);
  if (!hexes || !terrains || !columns || !rows) return undefined;
  return {
    hexes,
    terrains,
    size: [columns, rows],
    homes: find(SettingRole.HOMES),
    sides: find(SettingRole.HEX_SIDES),
    armies: find(SettingRole.ARMIES),
    usualTerrain: find(SettingRole.USUAL_KIND),
  };
}

/** A hex's id has two digits for each. */
const MOST_ACROSS = 99;

export const hexId = (column: number, row: number) =>
  [column, row].map((part) => String(part).padStart(2, "0")).join("");

/** Every hex of a map of the size that is set. */
export function gridOf(settings: TomlTable, { size }: HexSettings) {
  const [columns = 1, rows = 1] = size.map(({ path }) =>
    Math.min(MOST_ACROSS, Math.max(1, Number(valueAt(settings, path)) || 1)),
  );
  return Array.from({ length: columns * rows }, (_, index) => {
    const hex = { column: 1 + (index % columns), row: 1 + Math.floor(index / columns) };
    return { id: hexId(hex.column, hex.row), hex };
  });
}
