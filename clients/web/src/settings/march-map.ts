// A map that is known whole from the start, as settings: reading it, and each way to change it.
import { create } from "@bufbuild/protobuf";
import { type Map as GameMap, MapSchema } from "@muster/view_pb";
import { distance, HEX_HEIGHT, type Layout, spotAt } from "../map/layout";
import { gridOf, type HexSettings } from "./hex-settings";
import { type Path, rowsAt, type TomlTable, textOf, valueAt, withValue } from "./toml";

export type MarchMap = HexSettings & { sides: Path };

export const isMarchMap = (lists: HexSettings): lists is MarchMap => !!lists.sides;

export const usualTerrain = (settings: TomlTable, { hexes }: MarchMap) => textOf(valueAt(settings, [hexes[0], "usual_terrain"]));
const rowsOf = (settings: TomlTable, path: Path | undefined) => (path ? rowsAt(settings, path) : []);

/** The map as drawn so far, whether or not the server would yet accept it. */
export function mapOf(settings: TomlTable, marchMap: MarchMap): GameMap {
  const given = new Map(rowsAt(settings, marchMap.hexes).map((row) => [row.id, row]));
  const homes = new Map(rowsOf(settings, marchMap.homes).map((row) => [row.home, textOf(row.id)]));
  const starts = rowsOf(settings, marchMap.starts);
  const places = gridOf(settings, marchMap).map(({ id, hex }) => {
    const { terrain, site, owner, name } = given.get(id) ?? {};
    const flags = starts.filter(({ at }) => at === id).map(() => "▲");
    return {
      id,
      hex,
      kind: textOf(terrain) || usualTerrain(settings, marchMap),
      site: homes.has(id) ? "castle" : textOf(site),
      owner: homes.get(id) ?? textOf(owner),
      badge: flags.join("") + textOf(name),
    };
  });
  const links = rowsAt(settings, marchMap.sides).flatMap(({ from, to, road, water, bridge }) =>
    [textOf(water), road && "road", water && (road || bridge) && "bridge"].flatMap((kind) => (kind ? [{ from: textOf(from), to: textOf(to), kind: textOf(kind) }] : [])),
  );
  return create(MapSchema, { places, links });
}

/** Changes the row that `is` picks, or adds one. A row that then says no more than its `keys` goes. */
function withRow(settings: TomlTable, path: Path, is: (row: TomlTable) => boolean, keys: TomlTable, change: TomlTable): TomlTable {
  const rows = rowsAt(settings, path);
  const index = rows.findIndex(is);
  const row = Object.fromEntries(Object.entries({ ...keys, ...rows[index], ...change }).filter(([, value]) => value));
  const kept = Object.keys(row).length > Object.keys(keys).length ? [row] : [];
  return withValue(settings, path, index < 0 ? [...rows, ...kept] : rows.toSpliced(index, 1, ...kept));
}

export function withHex(settings: TomlTable, { hexes }: MarchMap, id: string, change: TomlTable): TomlTable {
  return withRow(settings, hexes, (row) => row.id === id, { id }, change);
}

export function withSide(settings: TomlTable, { sides }: MarchMap, [from, to]: [string, string], change: TomlTable): TomlTable {
  return withRow(settings, sides, (row) => (row.from === from && row.to === to) || (row.from === to && row.to === from), { from, to }, change);
}

export function withStart(settings: TomlTable, { starts }: MarchMap, index: number, at: string): TomlTable {
  return starts ? withValue(settings, starts, rowsAt(settings, starts).map((row, other) => (other === index ? { ...row, at } : row))) : settings;
}

export function areNeighbours({ spots }: Layout, from: string, to: string): boolean {
  const [a, b] = [spots.get(from), spots.get(to)];
  return !!a && !!b && Math.abs(distance(a, b) - HEX_HEIGHT) < 1;
}

/** The castle's name goes with it, and the seat's forces keep their places round it as far as the map allows. */
export function withHome(settings: TomlTable, marchMap: MarchMap, layout: Layout, seat: string, home: string): TomlTable {
  const realm = rowsOf(settings, marchMap.homes).find(({ id }) => id === seat);
  const left = textOf(realm?.home);
  if (!marchMap.homes || left === home) return settings;
  const name = rowsAt(settings, marchMap.hexes).find(({ id }) => id === left)?.name;
  let next = withRow(settings, marchMap.homes, ({ id }) => id === seat, { id: seat }, { home });
  next = withHex(withHex(next, marchMap, left, { name: undefined }), marchMap, home, { site: undefined, owner: undefined, ...(name && { name }) });
  const [from, to] = [layout.spots.get(left), layout.spots.get(home)];
  const beside = [...layout.spots.keys()].find((id) => areNeighbours(layout, home, id)) ?? home;
  return rowsOf(settings, marchMap.starts).reduce((moved: TomlTable, row, index) => {
    if (row.seat !== seat || !row.at) return moved;
    const stood = layout.spots.get(textOf(row.at));
    const site = from && to && stood && spotAt(layout, { x: stood.x + to.x - from.x, y: stood.y + to.y - from.y });
    return withStart(moved, marchMap, index, site?.place.id ?? beside);
  }, next);
}

/** Only the hexes and sides that lie wholly in the places that `keep` accepts. */
export function cropped(settings: TomlTable, { hexes, sides }: MarchMap, keep: (id: string) => boolean): TomlTable {
  const within = (path: Path, ...keys: string[]) => rowsAt(settings, path).filter((row) => keys.every((key) => keep(textOf(row[key]))));
  return withValue(withValue(settings, hexes, within(hexes, "id")), sides, within(sides, "from", "to"));
}
