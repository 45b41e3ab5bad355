// Where a preset keeps its hex map.
import { type Path, type TomlTable, valueAt } from "./toml";
import { columnsAt, listHaving, type Shape } from "./schema";

export interface HexSettings {
  /** The hexes that are given, each with an `id` and a `terrain`. */
  hexes: Path;
  terrains: Path;
  /** Rows with a seat's `id` and its `home`. */
  homes?: Path;
  /** Rows with `from`, `to`, `road`, `water` and `bridge`. A map that has them is known whole from the start. */
  sides?: Path;
  /** Rows with a `seat`, a `name` and the hex that it starts `at`. */
  starts?: Path;
  size: [columns: Path, rows: Path];
}

export function hexSettingsOf(shape: Shape): HexSettings | undefined {
  const hexes = listHaving(shape, "id", "terrain");
  const terrains = hexes && columnsAt(shape, hexes).find(({ key }) => key === "terrain")?.refers;
  if (!terrains) return undefined;
  return {
    hexes,
    terrains,
    homes: listHaving(shape, "id", "home"),
    sides: listHaving(shape, "from", "to", "water"),
    starts: listHaving(shape, "seat", "name", "at"),
    size: [[hexes[0], "columns"], [hexes[0], "rows"]],
  };
}

/** A hex's id has two digits for each. */
const MOST_ACROSS = 99;

export const hexId = (column: number, row: number) => [column, row].map((part) => String(part).padStart(2, "0")).join("");

/** Every hex of a map of the size that is set. */
export function gridOf(settings: TomlTable, { size }: HexSettings) {
  const [columns = 1, rows = 1] = size.map((path) => Math.min(MOST_ACROSS, Math.max(1, Number(valueAt(settings, path)) || 1)));
  return Array.from({ length: columns * rows }, (_, index) => {
    const hex = { column: 1 + (index % columns), row: 1 + Math.floor(index / columns) };
    return { id: hexId(hex.column, hex.row), hex };
  });
}
