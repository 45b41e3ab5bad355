// Finding each label a place beside what it names, where it covers nothing and nothing covers it.
import type { Point, Size } from "./layout";

export type Box = Point & Size;

export interface Label extends Size {
  /** What it names. */
  anchor: Box;
  /** The side to try first. With `on`, it lies over its anchor or is not shown. */
  side: "below" | "above" | "on";
}

/** Boxes that share less than this many pixels are only touching. */
const TOUCH = 0.5;

export function overlap(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return across > TOUCH && down > TOUCH ? across * down : 0;
}

/** The smallest box that holds them all. */
export function around(boxes: Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) - y;
  return { x, y, width, height };
}

const clamp = (value: number, least: number, most: number) =>
  Math.max(least, Math.min(value, most));

/** Where a label may lie, best first. Each touches its anchor, and is within `bounds`. */
function candidatesFor({ anchor, width, height, side }: Label, bounds: Box): Box[] {
  const x = anchor.x + (anchor.width - width) / 2;
  const y = anchor.y + (anchor.height - height) / 2;
  const [below, above] = [anchor.y + anchor.height, anchor.y - height];
  const rows = side === "above" ? [above, below] : [below, above];
  const columns = [anchor.x + anchor.width + 1, anchor.x - width - 1];
  const slid = (by: number) =>
    rows.flatMap((row) => [by, -by].map((share) => ({ x: x + share * width, y: row })));
  const beside = (by: number) => columns.map((column) => ({ x: column, y: y + by * height }));
  const points =
    side === "on"
      ? [{ x, y }]
      : [
          ...rows.map((row) => ({ x, y: row })),
          ...[0.12, 0.25].flatMap(slid),
          ...[0, 0.4, -0.4].flatMap(beside),
          ...[0.38, 0.5].flatMap(slid),
          ...[0.8, -0.8].flatMap(beside),
        ];
  return points.map((point) => ({
    x: clamp(point.x, bounds.x, bounds.x + bounds.width - width),
    y: clamp(point.y, bounds.y, bounds.y + bounds.height - height),
    width,
    height,
  }));
}

/** How many labels in a row may be moved to make room for one. */
const MOST_MOVED = 2;

/** A box for each label, or none where there is no room. Earlier labels are served first. */
export function layOutLabels(labels: Label[], obstacles: Box[], bounds: Box): (Box | undefined)[] {
  const candidates = labels.map((label) =>
    candidatesFor(label, bounds).filter((box) => !obstacles.some((other) => overlap(box, other))),
  );
  const placed: (Box | undefined)[] = labels.map(() => undefined);
  const inTheWayOf = (box: Box, index: number) => {
    const found: number[] = [];
    placed.forEach((other, at) => other && at !== index && overlap(box, other) && found.push(at));
    return found;
  };
  const place = (index: number, moving: number[]): boolean => {
    const before = placed[index];
    const options = (candidates[index] ?? []).map((box) => ({ box, in: inTheWayOf(box, index) }));
    placed[index] = options.find((option) => option.in.length === 0)?.box;
    if (placed[index]) return true;
    const mayMove = moving.length < MOST_MOVED && labels[index]?.side !== "on";
    for (const {
      box,
      in: [other, another],
    } of mayMove ? options : []) {
      if (other === undefined || another !== undefined || moving.includes(other)) continue;
      placed[index] = box;
      if (place(other, [...moving, index])) return true;
    }
    placed[index] = before;
    return false;
  };
  labels.forEach((_, index) => place(index, []));
  return placed;
}
