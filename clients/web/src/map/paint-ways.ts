// The water that runs along hex sides, and the roads and bridges that cross them.
import type { Link } from "@muster/view_pb";
import { BRIDGE, strokesOf, WATERS } from "../art/ways";
import { type Brush, chance, fill, stroke } from "./brush";
import { type Layout, midway, type Point, sideBetween, type Spot } from "./layout";

/** How far a watercourse may stray from the straight, in map units. */
const MEANDER = 5;

type Pair = [Spot, Spot];

/** It swings to one hand and then the other, so it still passes under a bridge at the middle. */
function watercourse(sides: Pair[]): Path2D {
  const path = new Path2D();
  for (const [a, b] of sides) {
    const [from, to] = sideBetween(a, b);
    const swing =
      ((chance(from.x, to.y) < 0.5 ? -1 : 1) * MEANDER) / Math.hypot(b.x - a.x, b.y - a.y);
    const bend = (along: number, hand: number): [number, number] => [
      from.x + (to.x - from.x) * along + (b.x - a.x) * swing * hand,
      from.y + (to.y - from.y) * along + (b.y - a.y) * swing * hand,
    ];
    path.moveTo(from.x, from.y);
    path.bezierCurveTo(...bend(1 / 3, 1), ...bend(2 / 3, -1), to.x, to.y);
  }
  return path;
}

/** A road bends through a hex, and runs straight to the middle of a junction or an end. */
function roadway(sides: Pair[]): Path2D {
  const gates = new Map<Spot, Point[]>();
  for (const [a, b] of sides) {
    for (const site of [a, b]) gates.set(site, [...(gates.get(site) ?? []), midway(a, b)]);
  }
  const path = new Path2D();
  for (const [site, ends] of gates) {
    const through = ends.length === 2 && !site.place.site ? ends.pop() : undefined;
    for (const end of ends) {
      path.moveTo(end.x, end.y);
      path.quadraticCurveTo(site.x, site.y, (through ?? site).x, (through ?? site).y);
    }
  }
  return path;
}

function paintBridges(brush: Brush, sides: Pair[]) {
  const [decks, parapets] = [new Path2D(), new Path2D()];
  for (const [a, b] of sides) {
    const { x, y } = midway(a, b);
    const across = new DOMMatrix().translate(x, y).rotateFromVector(b.x - a.x, b.y - a.y);
    decks.addPath(new Path2D(BRIDGE.deck), across);
    parapets.addPath(new Path2D(BRIDGE.parapets), across);
  }
  fill(brush, decks, brush.palette.ways.road);
  stroke(brush, parapets, brush.palette.ink, 1.4);
}

export function paintWays(brush: Brush, { spots }: Layout, links: Link[]) {
  const sidesWith = (kind: string) =>
    links.flatMap((link): Pair[] => {
      const [a, b] = [spots.get(link.from), spots.get(link.to)];
      return link.kind === kind && a && b ? [[a, b]] : [];
    });
  const draw = (kind: string, path: Path2D) => {
    for (const { colour, width, dashes } of strokesOf(kind, brush.palette))
      stroke(brush, path, colour, width, 1, dashes);
  };
  brush.pen.lineJoin = brush.pen.lineCap = "round";
  for (const kind of WATERS) draw(kind, watercourse(sidesWith(kind)));
  draw("road", roadway(sidesWith("road")));
  paintBridges(brush, sidesWith("bridge"));
}
