// A map that is known whole from the start, as settings: reading it, and each way to change it.
import { create } from "@bufbuild/protobuf";
import { type Map as GameMap, MapSchema } from "@muster/view_pb";
import { distance, HEX_HEIGHT, type Layout, siteAt } from "../map/layout";
import { gridOf, type HexSettings } from "./hex-settings";
import { type Path, rowsAt, type Table, textOf, valueAt, withValue } from "./toml";

export type Survey = HexSettings & { sides: Path };

export const isSurvey = (lists: HexSettings): lists is Survey => !!lists.sides;

export const usualTerrain = (settings: Table, { hexes }: Survey) => textOf(valueAt(settings, [hexes[0], "usual_terrain"]));
const rowsOf = (settings: Table, path: Path | undefined) => (path ? rowsAt(settings, path) : []);

/** The map as drawn so far, whether or not the server would yet accept it. */
export function mapOf(settings: Table, survey: Survey): GameMap {
  const given = new Map(rowsAt(settings, survey.hexes).map((row) => [row.id, row]));
  const homes = new Map(rowsOf(settings, survey.homes).map((row) => [row.home, textOf(row.id)]));
  const starts = rowsOf(settings, survey.starts);
  const places = gridOf(settings, survey).map(({ id, hex }) => {
    const { terrain, site, owner, name } = given.get(id) ?? {};
    const flags = starts.filter(({ at }) => at === id).map(() => "▲");
    return {
      id,
      hex,
      kind: textOf(terrain) || usualTerrain(settings, survey),
      site: homes.has(id) ? "castle" : textOf(site),
      owner: homes.get(id) ?? textOf(owner),
      badge: flags.join("") + textOf(name),
    };
  });
  const links = rowsAt(settings, survey.sides).flatMap(({ from, to, road, water, bridge }) =>
    [textOf(water), road && "road", water && (road || bridge) && "bridge"].flatMap((kind) => (kind ? [{ from: textOf(from), to: textOf(to), kind: textOf(kind) }] : [])),
  );
  return create(MapSchema, { places, links });
}

/** Changes the row that `is` picks, or adds one. A row that then says no more than its `keys` goes. */
function withRow(settings: Table, path: Path, is: (row: Table) => boolean, keys: Table, change: Table): Table {
  const rows = rowsAt(settings, path);
  const index = rows.findIndex(is);
  const row = Object.fromEntries(Object.entries({ ...keys, ...rows[index], ...change }).filter(([, value]) => value));
  const kept = Object.keys(row).length > Object.keys(keys).length ? [row] : [];
  return withValue(settings, path, index < 0 ? [...rows, ...kept] : rows.toSpliced(index, 1, ...kept));
}

export function withHex(settings: Table, { hexes }: Survey, id: string, change: Table): Table {
  return withRow(settings, hexes, (row) => row.id === id, { id }, change);
}

export function withSide(settings: Table, { sides }: Survey, [from, to]: [string, string], change: Table): Table {
  return withRow(settings, sides, (row) => (row.from === from && row.to === to) || (row.from === to && row.to === from), { from, to }, change);
}

export function withStart(settings: Table, { starts }: Survey, index: number, at: string): Table {
  return starts ? withValue(settings, starts, rowsAt(settings, starts).map((row, other) => (other === index ? { ...row, at } : row))) : settings;
}

export function areNeighbours({ sites }: Layout, from: string, to: string): boolean {
  const [a, b] = [sites.get(from), sites.get(to)];
  return !!a && !!b && Math.abs(distance(a, b) - HEX_HEIGHT) < 1;
}

/** The castle's name goes with it, and the seat's forces keep their places round it as far as the map allows. */
export function withHome(settings: Table, survey: Survey, layout: Layout, seat: string, home: string): Table {
  const realm = rowsOf(settings, survey.homes).find(({ id }) => id === seat);
  const left = textOf(realm?.home);
  if (!survey.homes || left === home) return settings;
  const name = rowsAt(settings, survey.hexes).find(({ id }) => id === left)?.name;
  let next = withRow(settings, survey.homes, ({ id }) => id === seat, { id: seat }, { home });
  next = withHex(withHex(next, survey, left, { name: undefined }), survey, home, { site: undefined, owner: undefined, ...(name && { name }) });
  const [from, to] = [layout.sites.get(left), layout.sites.get(home)];
  const beside = [...layout.sites.keys()].find((id) => areNeighbours(layout, home, id)) ?? home;
  return rowsOf(settings, survey.starts).reduce((moved: Table, row, index) => {
    if (row.seat !== seat || !row.at) return moved;
    const stood = layout.sites.get(textOf(row.at));
    const site = from && to && stood && siteAt(layout, { x: stood.x + to.x - from.x, y: stood.y + to.y - from.y });
    return withStart(moved, survey, index, site?.place.id ?? beside);
  }, next);
}

/** Only the hexes and sides that lie wholly in the places that `keep` accepts. */
export function cropped(settings: Table, { hexes, sides }: Survey, keep: (id: string) => boolean): Table {
  const within = (path: Path, ...keys: string[]) => rowsAt(settings, path).filter((row) => keys.every((key) => keep(textOf(row[key]))));
  return withValue(withValue(settings, hexes, within(hexes, "id")), sides, within(sides, "from", "to"));
}
