// Where the pieces in one hex stand, so that each is seen to be in it at any zoom.
import type { Point } from "./layout";

/** The foot of a piece, in pixels from the middle of its hex. */
export interface Stand extends Point {
  /** How wide it is drawn. */
  width: number;
  /** How wide its button is. Pieces may overlap, and their buttons may not. */
  room: number;
}

/** In pixels. On a very large map a banner flies above its hex, with its foot still in it. */
const SMALLEST = 12;
const LARGEST = 46;
/** The share of a hex's width that it still has where the pieces stand. */
const FOOT = 0.58;

/**
 * The seats' pieces side by side, and then those of no seat, such as a battle, above them. One piece
 * alone stands aside from what is `built` there.
 */
export function standsIn(hex: number, sided: number, unsided: number, built: boolean): Stand[] {
  const row = (count: number, share: number, span: number, y: number, aside = 0) => {
    const width = Math.min(LARGEST, Math.max(SMALLEST, hex * share));
    const step = Math.min(width, (hex * span) / count, (hex * FOOT) / (count - 1));
    return Array.from({ length: count }, (_, index) => ({
      x: (index - (count - 1) / 2) * step + aside * hex,
      y: y * hex,
      width,
      room: count > 1 ? step : width,
    }));
  };
  const alone = sided === 1 && unsided === 0;
  return [
    ...(alone ? row(1, 0.52, 1, 0.36, built ? 0.16 : 0) : row(sided, 0.42, 0.8, 0.34)),
    ...(sided > 0 ? row(unsided, 0.36, 0.5, -0.1) : row(unsided, 0.6, 0.8, 0.3)),
  ];
}
