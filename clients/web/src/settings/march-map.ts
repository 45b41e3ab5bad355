// A map that is known whole from the start, as settings: reading it, and each way to change it.
import { create } from "@bufbuild/protobuf";
import { SettingRole } from "@muster/settings_schema_pb";
import { type Map as GameMap, MapSchema } from "@muster/view_pb";
import { distance, HEX_HEIGHT, type Layout, spotAt } from "../map/layout";
import { gridOf, type HexSettings } from "./hex-settings";
import { columnOf, type Located, readRows, type RoleRow, withRows } from "./schema";
import { textOf, type TomlTable, valueAt } from "./toml";

export type MarchMap = HexSettings & { sides: Located };

export const isMarchMap = (lists: HexSettings): lists is MarchMap => !!lists.sides;

export const usualTerrain = (settings: TomlTable, lists: MarchMap) =>
  textOf(lists.usualTerrain && valueAt(settings, lists.usualTerrain.path));

/** What can be built on a hex. A home is the first. */
export const sitesOf = ({ hexes }: MarchMap) => columnOf(hexes, SettingRole.SITE)?.choices ?? [];
export const watersOf = ({ sides }: MarchMap) => columnOf(sides, SettingRole.WATER)?.choices ?? [];

/** The map as drawn so far, whether or not the server would yet accept it. */
export function mapOf(settings: TomlTable, lists: MarchMap): GameMap {
  const given = new Map(readRows(settings, lists.hexes).map((row) => [row.hex, row]));
  const homes = new Map(readRows(settings, lists.homes).map((row) => [row.hex, textOf(row.seat)]));
  const armies = readRows(settings, lists.armies);
  const places = gridOf(settings, lists).map(({ id, hex }) => {
    const { kind, site, seat, name } = given.get(id) ?? {};
    const flags = armies.filter((army) => army.hex === id).map(() => "▲");
    return {
      id,
      hex,
      kind: textOf(kind) || usualTerrain(settings, lists),
      site: homes.has(id) ? sitesOf(lists)[0] : textOf(site),
      owner: homes.get(id) ?? textOf(seat),
      badge: flags.join("") + textOf(name),
    };
  });
  const links = readRows(settings, lists.sides).flatMap(({ from, to, road, water, bridge }) =>
    [textOf(water), road && "road", water && (road || bridge) && "bridge"].flatMap((kind) =>
      kind ? [{ from: textOf(from), to: textOf(to), kind: textOf(kind) }] : [],
    ),
  );
  return create(MapSchema, { places, links });
}

/** Changes the row that `is` picks, or adds one. A row that is left with only its `keys` is removed. */
function withRow(
  settings: TomlTable,
  list: Located,
  is: (row: RoleRow) => boolean,
  keys: RoleRow,
  change: RoleRow,
): TomlTable {
  const rows = readRows(settings, list);
  const index = rows.findIndex(is);
  const row: RoleRow = Object.fromEntries(
    Object.entries({ ...keys, ...rows[index], ...change }).filter(([, value]) => value),
  );
  const kept = Object.keys(row).length > Object.keys(keys).length ? [row] : [];
  return withRows(
    settings,
    list,
    index < 0 ? [...rows, ...kept] : rows.toSpliced(index, 1, ...kept),
  );
}

export function withHex(
  settings: TomlTable,
  { hexes }: MarchMap,
  hex: string,
  change: RoleRow,
): TomlTable {
  return withRow(settings, hexes, (row) => row.hex === hex, { hex }, change);
}

export function withSide(
  settings: TomlTable,
  { sides }: MarchMap,
  [from, to]: [string, string],
  change: RoleRow,
): TomlTable {
  return withRow(
    settings,
    sides,
    (row) => (row.from === from && row.to === to) || (row.from === to && row.to === from),
    { from, to },
    change,
  );
}

export function withStart(
  settings: TomlTable,
  { armies }: MarchMap,
  index: number,
  hex: string,
): TomlTable {
  return armies
    ? withRows(
        settings,
        armies,
        readRows(settings, armies).map((row, other) => (other === index ? { ...row, hex } : row)),
      )
    : settings;
}

export function areNeighbours({ spots }: Layout, from: string, to: string): boolean {
  const [a, b] = [spots.get(from), spots.get(to)];
  return !!a && !!b && Math.abs(distance(a, b) - HEX_HEIGHT) < 1;
}

/** The castle's name goes with it, and the seat's armies keep their places round it as far as the map allows. */
export function withHome(
  settings: TomlTable,
  lists: MarchMap,
  layout: Layout,
  seat: string,
  home: string,
): TomlTable {
  const left = textOf(readRows(settings, lists.homes).find((row) => row.seat === seat)?.hex);
  if (!lists.homes || left === home) return settings;
  const name = readRows(settings, lists.hexes).find(({ hex }) => hex === left)?.name;
  let next = withRow(settings, lists.homes, (row) => row.seat === seat, { seat }, { hex: home });
  next = withHex(withHex(next, lists, left, { name: undefined }), lists, home, {
    site: undefined,
    seat: undefined,
    ...(name && { name }),
  });
  const [from, to] = [layout.spots.get(left), layout.spots.get(home)];
  const beside = [...layout.spots.keys()].find((id) => areNeighbours(layout, home, id)) ?? home;
  return readRows(settings, lists.armies).reduce((moved: TomlTable, army, index) => {
    if (army.seat !== seat || !army.hex) return moved;
    const stood = layout.spots.get(textOf(army.hex));
    const spot =
      from &&
      to &&
      stood &&
      spotAt(layout, { x: stood.x + to.x - from.x, y: stood.y + to.y - from.y });
    return withStart(moved, lists, index, spot?.place.id ?? beside);
  }, next);
}

/** Only the hexes and sides that lie wholly in the places that `keep` accepts. */
export function cropped(
  settings: TomlTable,
  { hexes, sides }: MarchMap,
  keep: (id: string) => boolean,
): TomlTable {
  const keptHexes = readRows(settings, hexes).filter(({ hex }) => keep(textOf(hex)));
  const keptSides = readRows(settings, sides).filter(
    ({ from, to }) => keep(textOf(from)) && keep(textOf(to)),
  );
  return withRows(withRows(settings, hexes, keptHexes), sides, keptSides);
}
