// The map's colours. They are here and not in the style sheet because a canvas needs them.
import type { Theme } from "../shell/theme";
import type { Paint } from "./glyphs";

export interface Palette {
  dark: boolean;
  ink: string;
  land: string;
  sea: string;
  /** Round a hex map, and under what is unexplored. */
  blank: string;
  paints: Record<Paint, string>;
  ways: Record<"water" | "bank" | "ice" | "road" | "verge", string>;
}

export const PALETTES: Record<Theme, Palette> = {
  light: {
    dark: false,
    ink: "#3d2c1b",
    land: "#f0e2bd",
    sea: "#b3c6bd",
    blank: "#e4d6b3",
    paints: {
      stone: "#faf3df",
      roof: "#b8573a",
      leaf: "#9bae6a",
      pine: "#6c8f62",
      rock: "#dbc9a2",
      gold: "#e8bb4d",
      dark: "#3d2c1b",
      shade: "#3d2c1b44",
      line: "none",
    },
    ways: { water: "#7db4d2", bank: "#2f6688", ice: "#f6fcff", road: "#ecc88c", verge: "#7d5528" },
  },
  dark: {
    dark: true,
    ink: "#d9c7a0",
    land: "#38342b",
    sea: "#16232a",
    blank: "#211e1a",
    paints: {
      stone: "#5f584a",
      roof: "#9c4a33",
      leaf: "#4a6139",
      pine: "#33523c",
      rock: "#4d4638",
      gold: "#b08a2e",
      dark: "#15120e",
      shade: "#00000055",
      line: "none",
    },
    ways: { water: "#2f6b94", bank: "#7fb2d1", ice: "#dcecf5", road: "#b08d55", verge: "#1a150e" },
  },
};

const GREEN: [string, string] = ["#dfe0a8", "#3d432b"];
const WOODED: [string, string] = ["#b9cb92", "#2a3d2a"];
const HILLY: [string, string] = ["#e0cb96", "#4a402a"];
const ROCKY: [string, string] = ["#c9bfae", "#3f3c39"];

const GROUNDS = new Map<string, [light: string, dark: string]>([
  ["plains", GREEN],
  ["clear", GREEN],
  ["farmland", ["#ebdf9c", "#4a472a"]],
  ["woods", WOODED],
  ["forest", WOODED],
  ["ancient-woodlands", ["#9fbd8c", "#213a2b"]],
  ["hills", HILLY],
  ["hill", HILLY],
  ["mountains", ROCKY],
  ["mountain", ROCKY],
  ["ancient-mine", ROCKY],
  ["swamp", ["#b5c2a5", "#2c3933"]],
  ["desert", ["#f5dc9f", "#574628"]],
  ["lake", ["#9fc3cb", "#1d3a4a"]],
  ["forsaken-area", ["#bdb5b0", "#302c30"]],
  ["holy-land", ["#fbf1c9", "#57502f"]],
  ["unholy-land", ["#c4aebb", "#3d2a38"]],
]);

/** The background colour of a hex of some terrain. */
export function groundOf(kind: string, palette: Palette): string {
  if (kind === "unexplored") return palette.blank;
  return GROUNDS.get(kind)?.[palette.dark ? 1 : 0] ?? palette.land;
}
