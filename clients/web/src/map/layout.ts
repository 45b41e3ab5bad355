// Where each place lies, in the map's own units.
import type { Map as GameMap, Place } from "@muster/view_pb";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Spot = Point & { place: Place };

export interface Layout extends Size {
  hexes: boolean;
  spots: Map<string, Spot>;
}

/** From a hex's centre to a corner. */
export const HEX_RADIUS = 30;
export const HEX_HEIGHT = Math.sqrt(3) * HEX_RADIUS;
const HEX_MARGIN = 26;

/** The area of a map of territories, whatever its shape. */
const AREA = 1_000_000;
/** The share of it, on each side, that lies beyond the outermost territory possible. */
export const SHORE = 0.075;

export function hexCentre(column: number, row: number): Point {
  return {
    x: HEX_MARGIN + HEX_RADIUS * (1 + 1.5 * (column - 1)),
    y: HEX_MARGIN + HEX_HEIGHT * (row - (column % 2 === 0 ? 0 : 0.5)),
  };
}

/** Territories are placed in percent, so their map can take the frame's shape, within reason. */
export function aspectFor({ width, height }: Size): number {
  return Math.min(1.6, Math.max(0.8, Math.round((width / height) * 10) / 10));
}

/** Stretches percentages to use the room that the outermost of them leave. */
function stretch(percents: number[]): (percent: number) => number {
  const [least, most] = [Math.min(...percents), Math.max(...percents)];
  return (percent) => (most - least < 40 ? percent : 6 + (88 * (percent - least)) / (most - least));
}

/** With `exact`, territories keep to their percentages, as they must over a picture. */
export function layOut(map: GameMap, aspect: number, exact = false): Layout {
  const hexes = map.places.some((place) => place.hex);
  const size = hexes
    ? { width: 0, height: 0 }
    : { width: Math.sqrt(AREA * aspect), height: Math.sqrt(AREA / aspect) };
  const along = (percent: number, length: number) =>
    length * (SHORE + (percent / 100) * (1 - 2 * SHORE));
  const [across, down] = [
    stretch(exact || hexes ? [] : map.places.map(({ x }) => x)),
    stretch(exact || hexes ? [] : map.places.map(({ y }) => y)),
  ];
  const spots = new Map<string, Spot>();
  for (const place of map.places) {
    const point = place.hex
      ? hexCentre(place.hex.column, place.hex.row)
      : { x: along(across(place.x), size.width), y: along(down(place.y), size.height) };
    spots.set(place.id, { ...point, place });
    if (!hexes) continue;
    size.width = Math.max(size.width, point.x + HEX_RADIUS + HEX_MARGIN);
    size.height = Math.max(size.height, point.y + HEX_HEIGHT / 2 + HEX_MARGIN);
  }
  return { ...size, hexes, spots };
}

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** The place that a point falls in: the nearest, if it is near enough. */
export function spotAt(layout: Layout, point: Point): Spot | undefined {
  let reach = layout.hexes ? HEX_RADIUS : 90;
  let nearest: Spot | undefined;
  for (const spot of layout.spots.values()) {
    if (distance(spot, point) >= reach) continue;
    reach = distance(spot, point);
    nearest = spot;
  }
  return nearest;
}

/** The hex across each side, clockwise from the lower right. */
export function neighbours(column: number, row: number): [column: number, row: number][] {
  const lower = column % 2 === 0 ? row + 1 : row;
  return [
    [column + 1, lower],
    [column, row + 1],
    [column - 1, lower],
    [column - 1, lower - 1],
    [column, row - 1],
    [column + 1, lower - 1],
  ];
}

/** Corner 0 is the rightmost. Side n of `neighbours` runs from corner n to the next. */
export function corner(centre: Point, index: number, radius = HEX_RADIUS): Point {
  const angle = (Math.PI / 3) * index;
  return { x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) };
}

export const midway = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** The ends of the side that two neighbouring hexes share. */
export function sideBetween(a: Point, b: Point): [Point, Point] {
  const side = Math.floor(Math.atan2(b.y - a.y, b.x - a.x) / (Math.PI / 3));
  return [corner(a, side), corner(a, side + 1)];
}

/** The hexes on either side of the side whose middle is by a point. Near a corner, none is meant. */
export function sideAt(layout: Layout, point: Point): [string, string] | undefined {
  const here = spotAt(layout, point);
  if (!here) return undefined;
  const isNear = (other: Spot) =>
    other !== here &&
    distance(midway(here, other), point) < HEX_RADIUS * 0.36 &&
    distance(here, other) < HEX_HEIGHT + 1;
  const across = [...layout.spots.values()].find(isNear);
  return across && [here.place.id, across.place.id];
}
