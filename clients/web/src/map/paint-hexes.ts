// A hex map's ground: terrain, owners and their frontiers, roads and water, castles and cities.
import type { Link } from "@muster/view_pb";
import { glyphOf } from "../art/glyphs";
import { groundOf } from "../art/palette";
import { groupBy } from "../view/rows";
import { type Brush, claim, drawGlyph, inkOf, outline, stamp, stroke } from "./brush";
import { corner, HEX_RADIUS, type Layout, neighbours, type Point, type Spot } from "./layout";
import { paintWays } from "./paint-ways";

const TILE = HEX_RADIUS * 2 + 2;
/** Below this many device pixels to a unit, a hex's number is too small to read. */
const NUMBERS_FROM = 0.95;

const hexAt = (centre: Point) => outline([0, 1, 2, 3, 4, 5].map((index) => corner(centre, index)));

/** Each terrain is painted once and stamped, which is what keeps thousands of hexes quick. */
function paintTerrain(brush: Brush, spots: Spot[], sketched: boolean) {
  const { palette } = brush;
  const middle = { x: TILE / 2, y: TILE / 2 };
  for (const [kind, alike] of groupBy(spots, (spot) => spot.place.kind)) {
    const tile = stamp(TILE * brush.scale, TILE, (pen) => {
      pen.fillStyle = groundOf(kind, palette);
      pen.fill(hexAt(middle));
      stroke(
        { ...brush, pen },
        hexAt(middle),
        palette.ink,
        0.7,
        kind === "unexplored" ? 0.16 : 0.4,
      );
      if (sketched && kind)
        drawGlyph({ pen, palette }, glyphOf(kind), { x: middle.x, y: middle.y + 2 }, 0.88);
    });
    for (const { x, y } of alike) brush.pen.drawImage(tile, x - TILE / 2, y - TILE / 2, TILE, TILE);
  }
}

function paintRealms(brush: Brush, layout: Layout, spots: Spot[]) {
  const owners = new Map<string, string>();
  for (const { place } of layout.spots.values()) {
    if (place.owner) owners.set(`${place.hex?.column},${place.hex?.row}`, place.owner);
  }
  for (const [seat, held] of groupBy(spots, (spot) => spot.place.owner)) {
    if (!seat) continue;
    const land = new Path2D();
    const frontier = new Path2D();
    for (const spot of held) {
      land.addPath(hexAt(spot));
      neighbours(spot.place.hex?.column ?? 0, spot.place.hex?.row ?? 0).forEach((across, side) => {
        if (owners.get(across.join()) === seat) return;
        const [from, to] = [
          corner(spot, side, HEX_RADIUS - 1.4),
          corner(spot, side + 1, HEX_RADIUS - 1.4),
        ];
        frontier.moveTo(from.x, from.y);
        frontier.lineTo(to.x, to.y);
      });
    }
    const { ink, device } = inkOf(brush, seat);
    claim(brush, land, seat, 10);
    stroke(brush, frontier, ink, 2.6);
    const devices = new Path2D();
    for (const { x, y } of held)
      devices.addPath(new Path2D(device), { a: 0.36, d: 0.36, e: x - 21.5, f: y });
    brush.pen.fillStyle = ink;
    brush.pen.fill(devices);
  }
}

function paintNumbers({ pen, palette }: Brush, spots: Spot[]) {
  pen.font = "7px Georgia, serif";
  pen.textAlign = "center";
  pen.fillStyle = palette.ink;
  for (const { x, y, place } of spots) {
    pen.globalAlpha = place.kind === "unexplored" ? 0.45 : 0.8;
    pen.fillText(place.id, x, y - (place.site ? 19.5 : 17.5), 28);
    if (place.badge) pen.fillText(place.badge, x, y + 22.5, 28);
  }
  pen.globalAlpha = 1;
}

export function paintHexes(brush: Brush, layout: Layout, links: Link[] = []) {
  const { area } = brush;
  const spots = [...layout.spots.values()].filter(
    ({ x, y }) =>
      x > area.x - TILE &&
      x < area.x + area.width + TILE &&
      y > area.y - TILE &&
      y < area.y + area.height + TILE,
  );
  const neatline = (inset: number) =>
    new Path2D(`M${inset} ${inset}H${layout.width - inset}V${layout.height - inset}H${inset}z`);
  stroke(brush, neatline(10), brush.palette.ink, 2, 0.7);
  stroke(brush, neatline(14), brush.palette.ink, 0.6, 0.7);
  const built = spots.filter(({ place }) => place.site);
  paintTerrain(
    brush,
    spots.filter(({ place }) => !place.site),
    true,
  );
  paintTerrain(brush, built, false);
  paintRealms(brush, layout, spots);
  paintWays(brush, layout, links);
  for (const { x, y, place } of built) drawGlyph(brush, glyphOf(place.site), { x, y: y + 1 }, 0.95);
  if (brush.scale >= NUMBERS_FROM) paintNumbers(brush, spots);
}
