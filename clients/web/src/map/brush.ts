// What both kinds of map are painted with.
import type { Seat } from "@muster/member_pb";
import type { Glyph } from "../art/glyphs";
import { type Arms, armsOf } from "../art/heraldry";
import type { Palette } from "../art/palette";
import type { Point, Size } from "./layout";

export type Area = Point & Size;

export interface Brush {
  pen: CanvasRenderingContext2D;
  palette: Palette;
  seats: Seat[];
  /** The part of the map to paint. */
  area: Area;
  /** Device pixels to a map unit. */
  scale: number;
  /** Owners are washed in strongly, for a map that shows little else. */
  bold?: boolean;
}

/** A repeatable number from 0 to 1 for a point, so that scenery stays put between paintings. */
export function chance(x: number, y: number): number {
  const wave = Math.sin(x * 127.1 + y * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}

export function outline(points: Point[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  path.closePath();
  return path;
}

export function stroke(
  { pen }: Brush,
  path: Path2D,
  colour: string,
  width: number,
  alpha = 1,
  dashes: number[] = [],
) {
  pen.save();
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.globalAlpha = alpha;
  pen.setLineDash(dashes);
  pen.stroke(path);
  pen.restore();
}

export function fill({ pen }: Brush, path: Path2D, paint: string | CanvasPattern, alpha = 1) {
  pen.fillStyle = paint;
  pen.globalAlpha = alpha;
  pen.fill(path);
  pen.globalAlpha = 1;
}

export function drawGlyph(
  { pen, palette }: Pick<Brush, "pen" | "palette">,
  glyph: Glyph,
  at: Point,
  size: number,
) {
  pen.save();
  pen.translate(at.x, at.y);
  pen.scale(size, size);
  pen.strokeStyle = palette.ink;
  pen.lineWidth = 1.15;
  pen.lineJoin = pen.lineCap = "round";
  for (const [paint, d] of glyph) {
    const path = new Path2D(d);
    if (paint !== "line") {
      pen.fillStyle = palette.paints[paint];
      pen.fill(path);
    }
    if (paint !== "shade") pen.stroke(path);
  }
  pen.restore();
}

/** A square canvas for something that is painted once and used many times. */
export function stamp(
  pixels: number,
  units: number,
  paint: (pen: CanvasRenderingContext2D) => void,
): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.max(1, Math.round(pixels));
  const pen = canvas.getContext("2d");
  pen?.scale(canvas.width / units, canvas.width / units);
  if (pen) paint(pen);
  return canvas;
}

export function inkOf({ palette, seats }: Brush, seat: string): Arms & { ink: string } {
  const arms = armsOf(seats, seat);
  return { ...arms, ink: palette.dark ? arms.bright : arms.colour };
}

/** Washes and hatches some land as a seat's. `pitch` is the hatching's repeat, in map units. */
export function claim(brush: Brush, land: Path2D, seat: string, pitch: number) {
  const { ink, hatching } = inkOf(brush, seat);
  const tile = stamp(pitch * brush.scale, 12, (pen) => {
    pen.strokeStyle = ink;
    pen.lineCap = "square";
    pen.lineWidth = 0.9;
    pen.stroke(new Path2D(hatching));
  });
  const pattern = brush.pen.createPattern(tile, "repeat");
  pattern?.setTransform(new DOMMatrix().scale(pitch / tile.width));
  fill(brush, land, ink, brush.bold ? 0.32 : 0.13);
  if (pattern) fill(brush, land, pattern, 0.3);
}
