// The map's drawings. Each is layers of paths in a box from -20 to 20, for SVG and canvas alike.

/** What a layer is filled with. `line` is ink alone, and `shade` has no outline. */
export type Paint =
  "stone" | "roof" | "leaf" | "pine" | "rock" | "gold" | "dark" | "shade" | "line";
export type Glyph = [Paint, string][];

const tree = (x: number, y: number, r: number): Glyph => [
  ["line", `M${x} ${y}v${r * 1.5}`],
  [
    "leaf",
    `M${x - r * 0.6} ${y + r * 0.7}a${r * 0.6} ${r * 0.6} 0 0 1 0 ${-r * 1.2}a${r * 0.6} ${r * 0.65} 0 0 1 ${r * 1.2} 0a${r * 0.6} ${r * 0.6} 0 0 1 0 ${r * 1.2}z`,
  ],
];

const pine = (x: number, y: number, r: number): Glyph => [
  ["line", `M${x} ${y}v${r * 1.4}`],
  [
    "pine",
    `M${x} ${y - r * 1.4}l${r * 0.65} ${r * 1.2}h${-r * 0.3}l${r * 0.55} ${r * 1.1}h${-r * 1.8}l${r * 0.55} ${-r * 1.1}h${-r * 0.3}z`,
  ],
];

const peak = (x: number, y: number, r: number): Glyph => [
  ["rock", `M${x - r} ${y}l${r * 0.55} ${-r * 0.8}l${r * 0.45} ${-r * 0.65}l${r} ${r * 1.45}`],
  [
    "shade",
    `M${x} ${y - r * 1.45}l${r} ${r * 1.45}h${-r * 0.7}l${-r * 0.35} ${-r * 0.55}l${r * 0.2} ${-r * 0.35}z`,
  ],
];

const hill = (x: number, y: number, r: number): Glyph => [
  ["rock", `M${x - r} ${y}q${r} ${-r * 1.5} ${r * 2} 0`],
  [
    "line",
    `M${x + r * 0.2} ${y - r * 0.45}l${r * 0.15} ${r * 0.3}M${x + r * 0.5} ${y - r * 0.3}l${r * 0.1} ${r * 0.2}`,
  ],
];

const house = (x: number, y: number, r: number): Glyph => [
  ["stone", `M${x - r} ${y}v${-r * 1.2}h${r * 2}v${r * 1.2}z`],
  ["roof", `M${x - r * 1.25} ${y - r * 1.2}l${r * 1.25} ${-r * 1.2}l${r * 1.25} ${r * 1.2}z`],
  ["dark", `M${x - r * 0.2} ${y}v${-r * 0.6}h${r * 0.4}v${r * 0.6}z`],
];

const tuft = (x: number, y: number): Glyph => [
  ["line", `M${x} ${y}v-4M${x - 2} ${y}l-1.5-3M${x + 2} ${y}l1.5-3`],
];

const spire: Glyph = [
  ["stone", "M-4 10V-7h8v17z"],
  ["roof", "M-5-7L0-19 5-7z"],
  ["dark", "M-.7 0v-3.5h1.4V0z"],
];

const woods = [...tree(1, -9, 6), ...pine(-9, -1, 7), ...tree(10, 1, 6), ...tree(-1, 6, 6.5)];
const hills = [...hill(5, 0, 11), ...hill(-6, 9, 11)];
const mountains = [...peak(9, 7, 10), ...peak(-2, 10, 16), ...peak(-12, 13, 7)];
const plains = [...tuft(-8, -2), ...tuft(8, 1), ...tuft(-1, 10)];
const town = [...spire, ...house(-10, 13, 5.5), ...house(10, 13, 5.5)];

const GLYPHS: Record<string, Glyph> = {
  plains,
  clear: plains,
  woods,
  forest: woods,
  hills,
  hill: hills,
  mountains,
  mountain: mountains,
  town,
  settlement: town,
  wild: [...peak(4, 9, 15), ...pine(-11, 4, 7), ...pine(13, 8, 5), ...pine(-3, 9, 5)],
  village: [...house(6, 4, 5), ...house(-6, 11, 6)],
  farmland: [
    ["gold", "M-16 2l6-11H4L0 2z"],
    ["leaf", "M-6 13l4-9h18l-3 9z"],
    ["line", "M-12 2l5.5-11M-8 2l5-11M-4 2L.5-9M-3 7h18M-4.5 10H14"],
  ],
  swamp: [
    [
      "line",
      "M-15 4h12M1 11h14M-11 12h7M4-1h10M-9 4v-11M-9 4l-4-7M-9 4l4-7M8 11V3M8 11l-3-5M8 11l4-5",
    ],
    ["dark", "M-10-6v-5h2v5zM7 4V0h2v4z"],
  ],
  desert: [
    ["line", "M-16 1q9-11 17-3t14 0M-5-5q0 5-4 7M-12 11q10-8 16-3t10 2M6-10h.5M11-7h.5M-2 14h.5"],
  ],
  lake: [
    ["line", "M-11-6q3 3 6 0 3 3 6 0 3 3 6 0M-6 2q3 3 6 0 3 3 6 0 3 3 6 0M-12 9q3 3 6 0 3 3 6 0"],
  ],
  castle: [
    ["line", "M0-11v-9"],
    ["roof", "M0-20l7 2-7 2z"],
    ["stone", "M-6 4v-17h3v2.5h1.5v-2.5h3v2.5H3v-2.5h3V4z"],
    ["stone", "M-10 14V1h3v2h3V1h3v2h2V1h3v2h3V1h3v13z"],
    [
      "stone",
      "M-18 14l1-14-1-2v-5h2.5v2h3.5v-2h2.5v5l-.5 2v14zM18 14L17 0l1-2v-5h-2.5v2H12v-2H9.5v5l.5 2v14z",
    ],
    ["dark", "M-3 14v-4a3 3 0 0 1 6 0v4zM-.5-3v-3.5h1V-3zM-14 5V2h.8v3zM14 5V2h-.8v3z"],
  ],
  city: [
    ...house(-9, 5, 5),
    ...house(9, 4, 5.5),
    ...spire,
    ["stone", "M-17 15V3h3v2h3V3h3v3H8V3h3v2h3V3h3v12z"],
    ["dark", "M-2.5 15v-3a2.5 2.5 0 0 1 5 0v3z"],
  ],
  "ancient-ruins": [
    ["stone", "M-12 10V-8h4v18zM-3 10V-8h4v18zM7 10V1l2-3 2 2v10z"],
    ["stone", "M-14-8v-4H0l4 4zM-15 13v-3h30v3z"],
  ],
  "ancient-altar": [
    ["stone", "M-9 12V3h5v9zM4 12V3h5v9zM-13 3v-4h26v4z"],
    ["gold", "M0-1c-8-3-3-8-1-14 2 4 4 4 4 7l2-2C7-5 4-2 0-1z"],
  ],
  "ancient-mine": [
    ["rock", "M-17 12L-8-6l7-5 9 6 9 17z"],
    ["dark", "M-5 12V1H5v11z"],
    ["gold", "M-7 12V1h-1v-3H8v3H7v11H5V1H-5v11z"],
  ],
  "forsaken-area": [
    ["stone", "M-5 11V5c-9-4-6-17 5-17S14 1 5 5v6z"],
    ["dark", "M-6-2a2 2 0 1 0 4 0 2 2 0 1 0-4 0M2-2a2 2 0 1 0 4 0 2 2 0 1 0-4 0M0 2l1 2h-2z"],
    ["line", "M-1.7 11V8M1.7 11V8"],
  ],
  "ancient-woodlands": [
    ...pine(-13, 7, 5),
    ...pine(13, 7, 5),
    ["rock", "M-5 15l3-5V0h4v10l3 5z"],
    ...tree(0, -4, 12).slice(1),
    ["gold", "M-6-4l1.5 2L-3-4l-1.5-2zM3-8l1.5 2L6-8l-1.5-2zM3 0l1.5 2L6 0 4.5-2z"],
  ],
  "holy-land": [
    [
      "line",
      "M0-15v4M0 11v4M-15 0h4M11 0h4M-10.5-10.5l3 3M7.5 7.5l3 3M10.5-10.5l-3 3M-7.5 7.5l-3 3",
    ],
    ["gold", "M-7 0A7 7 0 1 0 7 0 7 7 0 1 0-7 0"],
  ],
  "unholy-land": [
    [
      "dark",
      "M-4 13L-3-9l3-6 3 6 1 22zM-8 13c-6-5-6-11-3-16 0 6 2 10 6 16zM8 13c6-5 6-11 3-16 0 6-2 10-6 16z",
    ],
    ["roof", "M-3-2l3-3 3 3-3 3z"],
  ],
  unexplored: [],
};

/** A waymark, for a kind of place that has no drawing of its own. */
const WAYMARK: Glyph = [
  ["stone", "M-6 12l1-17 5-6 5 6 1 17z"],
  ["line", "M-13 12h26M-2-2h4M-2 2h4"],
];

export const glyphOf = (kind: string): Glyph =>
  (Object.hasOwn(GLYPHS, kind) && GLYPHS[kind]) || WAYMARK;

/** Scenery for the land between territories. */
export const SCENERY = {
  tree: tree(0, 0, 9),
  pine: pine(0, 0, 10),
  peak: peak(0, 10, 20),
  hill: hill(0, 5, 16),
  tuft: tuft(0, 0),
};
