// How roads and water are drawn, on the map's canvas and in its key alike.
import type { Palette } from "./palette";

/** One stroke of several, which lie one on another. */
export interface Stroke {
  colour: string;
  width: number;
  dashes?: number[];
}

/** The kinds of link that run along a hex side, in the order that they are painted. */
export const WATERS = ["stream", "river", "ice"];

export function strokesOf(kind: string, { ways }: Palette): Stroke[] {
  switch (kind) {
    case "stream":
      return [
        { colour: ways.bank, width: 3.2 },
        { colour: ways.water, width: 1.7 },
      ];
    case "river":
      return [
        { colour: ways.bank, width: 8 },
        { colour: ways.water, width: 6 },
        { colour: ways.ice, width: 0.7, dashes: [4, 9] },
      ];
    case "ice":
      return [
        { colour: ways.bank, width: 6.2 },
        { colour: ways.ice, width: 4.8 },
        { colour: ways.bank, width: 1.2, dashes: [0.1, 4.5] },
      ];
    default:
      return [
        { colour: ways.verge, width: 4.6 },
        { colour: ways.road, width: 2.8 },
      ];
  }
}

/** Seen from above, with the way across it running from left to right. */
export const BRIDGE = {
  deck: "M-7.5-3.2h15v6.4h-15z",
  parapets: "M-9.5-5.2l2 2h15l2-2M-9.5 5.2l2-2h15l2 2",
};
