// A map of territories. The server gives only points and routes; the coast, borders and scenery
// are drawn round them and mean nothing to the rules.
import { Delaunay } from "d3-delaunay";
import type { Link } from "@muster/view_pb";
import { SCENERY } from "../art/glyphs";
import { type Brush, chance, claim, drawGlyph, fill, inkOf, outline, stroke } from "./brush";
import { distance, type Layout, type Point, SHORE, type Spot } from "./layout";

/** How far land reaches from a territory, times two. */
const REACH = 205;

/** Bends the plane, so that two provinces bend their shared border alike. */
function roughen({ x, y }: Point): Point {
  const wave = (a: number, b: number) =>
    11 * Math.sin(a / 47 + b / 83) +
    5 * Math.sin(a / 17 - b / 29 + 1) +
    2.2 * Math.sin(a / 6.1 + b / 9.7) +
    Math.sin(a / 2.9 - b / 3.7);
  return { x: x + wave(y, x), y: y + wave(x + 300, y) };
}

function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

function along(a: Point, b: Point, step: number): Point[] {
  const steps = Math.ceil(distance(a, b) / step);
  return Array.from({ length: steps }, (_, index) => between(a, b, index / steps));
}

/** Each territory's land: its Voronoi cell among the others and a ring of points out at sea. */
function provincesOf(layout: Layout, roads: Point[]): { spot: Spot; land: Path2D }[] {
  const spots = [...layout.spots.values()];
  const sea: Point[] = [];
  for (let x = -REACH; x < layout.width + REACH; x += 45) {
    for (let y = -REACH; y < layout.height + REACH; y += 45) {
      const point = { x, y };
      const offshore = spots.every(
        (spot) => distance(spot, point) > REACH * (0.85 + 0.3 * chance(x, y)),
      );
      if (offshore && roads.every((road) => distance(road, point) > REACH * 0.7)) sea.push(point);
    }
  }
  const cells = Delaunay.from(
    [...spots, ...sea],
    ({ x }) => x,
    ({ y }) => y,
  ).voronoi([22, 22, layout.width - 22, layout.height - 26]);
  return spots.map((spot, index) => {
    // Two territories on one spot leave the second without a cell.
    const corners = ((cells.cellPolygon(index) as [number, number][] | null) ?? []).map(
      ([x, y]) => ({ x, y }),
    );
    return {
      spot,
      land: outline(
        corners.flatMap((from, at) => along(from, corners[at + 1] ?? from, 3)).map(roughen),
      ),
    };
  });
}

function paintScenery(brush: Brush, layout: Layout, isOpenLand: (point: Point) => boolean) {
  for (let row = 0; row * 21 < layout.height; row++) {
    for (let column = 0; column * 25 < layout.width; column++) {
      const x = (column + chance(column, row)) * 25;
      const y = (row + 0.6 * chance(row, column)) * 21;
      const lie = Math.sin(x / 95 + 2 * Math.sin(y / 130)) + Math.sin(y / 80 + x / 210 + 1);
      const luck = chance(x, y);
      let glyph;
      if (lie > 0.75)
        glyph = luck < 0.85 && (y < layout.height * 0.45 ? SCENERY.pine : SCENERY.tree);
      else if (lie < -1.25) glyph = luck < 0.55 && SCENERY.peak;
      else if (lie < -0.8) glyph = luck < 0.3 && SCENERY.hill;
      else glyph = luck < 0.1 && SCENERY.tuft;
      if (!glyph || !isOpenLand({ x, y })) continue;
      brush.pen.globalAlpha = brush.palette.dark ? 0.55 : 0.72;
      drawGlyph(brush, glyph, { x, y }, 0.72 + 0.3 * chance(y, x));
    }
  }
  brush.pen.globalAlpha = 1;
}

function paintCompass(brush: Brush, { x, y }: Point) {
  const { ink, land } = brush.palette;
  stroke(
    brush,
    new Path2D(`M${x - 30} ${y}a30 30 0 1 0 60 0a30 30 0 1 0-60 0`),
    ink,
    4,
    0.45,
    [1, 4.9],
  );
  for (const angle of [45, 135, 225, 315, 0, 90, 180, 270]) {
    const turn = new DOMMatrix()
      .translate(x, y)
      .rotate(angle)
      .scale(angle % 90 ? 0.6 : 1);
    for (const [d, paint] of [
      ["M0 0V-46L7-7z", ink],
      ["M0 0V-46L-7-7z", land],
    ] as const) {
      const half = new Path2D();
      half.addPath(new Path2D(d), turn);
      fill(brush, half, paint, 0.85);
      stroke(brush, half, ink, 0.8);
    }
  }
}

/** The routes as one path, and as points along them. */
function routesOf(layout: Layout, links: Link[]): { routes: Path2D; roads: Point[] } {
  const routes = new Path2D();
  const roads: Point[] = [];
  for (const link of links) {
    const [from, to] = [layout.spots.get(link.from), layout.spots.get(link.to)];
    if (!from || !to) continue;
    roads.push(...along(from, to, 14));
    // An S-bend passes through the middle, where the route's badge is.
    const [dx, dy] = [(to.y - from.y) * 0.12, (from.x - to.x) * 0.12];
    const [near, far] = [between(from, to, 1 / 3), between(from, to, 2 / 3)];
    routes.moveTo(from.x, from.y);
    routes.bezierCurveTo(near.x + dx, near.y + dy, far.x - dx, far.y - dy, to.x, to.y);
  }
  return { routes, roads };
}

function paintProvince(brush: Brush, { owner, x, y }: Spot["place"], land: Path2D) {
  const { pen, palette } = brush;
  pen.save();
  pen.clip(land);
  if (owner) claim(brush, land, owner, 17);
  else fill(brush, land, palette.paints.leaf, 0.2 * chance(x, y));
  const ink = owner ? inkOf(brush, owner).ink : palette.ink;
  stroke(brush, land, ink, 24, owner ? 0.14 : 0.04);
  stroke(brush, land, ink, owner ? 4.5 : 1.4, owner ? 0.7 : 0.4);
  pen.restore();
}

function paintContinent(brush: Brush, layout: Layout, roads: Point[]) {
  const { pen, palette, area, scale } = brush;
  const spots = [...layout.spots.values()];
  const provinces = provincesOf(layout, roads);
  const continent = new Path2D();
  for (const { land } of provinces) continent.addPath(land);

  for (const [width, alpha] of [
    [40, 0.12],
    [26, 0.2],
    [13, 0.32],
  ] as const) {
    stroke(brush, continent, palette.ink, width, alpha);
    stroke(brush, continent, palette.sea, width - 2);
  }
  stroke(brush, continent, palette.ink, 3.6, 0.85);
  fill(brush, continent, palette.land);
  for (const { spot, land } of provinces) paintProvince(brush, spot.place, land);

  const isLand = (x: number, y: number) =>
    pen.isPointInPath(continent, (x - area.x) * scale, (y - area.y) * scale);
  paintScenery(
    brush,
    layout,
    (point) =>
      spots.every((spot) => distance({ x: spot.x, y: spot.y + 12 }, point) > 68) &&
      roads.every((road) => distance(road, point) > 22) &&
      [-16, 16].every(
        (step) => isLand(point.x + step, point.y + step) && isLand(point.x + step, point.y - step),
      ),
  );

  const corners = [70, layout.width - 70].flatMap((x) =>
    [70, layout.height - 70].map((y) => ({ x, y })),
  );
  const atSea = corners.find((point) => spots.every((spot) => distance(spot, point) > REACH * 0.9));
  if (atSea) paintCompass(brush, atSea);
}

/** A picture has borders of its own, so an owner's hatching is a disc round the territory. */
function paintPicture(brush: Brush, { width, height, spots }: Layout, picture: HTMLImageElement) {
  brush.pen.drawImage(
    picture,
    width * SHORE,
    height * SHORE,
    width * (1 - 2 * SHORE),
    height * (1 - 2 * SHORE),
  );
  for (const { x, y, place } of spots.values()) {
    const disc = new Path2D();
    disc.arc(x, y, 48, 0, 2 * Math.PI);
    fill(brush, disc, brush.palette.land, 0.7);
    paintProvince(brush, place, disc);
  }
}

export function paintTerritories(
  brush: Brush,
  layout: Layout,
  links: Link[],
  picture?: HTMLImageElement,
) {
  const { routes, roads } = routesOf(layout, links);
  if (picture) paintPicture(brush, layout, picture);
  else paintContinent(brush, layout, roads);
  stroke(brush, routes, brush.palette.land, 7, 0.8);
  stroke(brush, routes, brush.palette.ink, 2.4, 0.85, [7, 6]);
}
