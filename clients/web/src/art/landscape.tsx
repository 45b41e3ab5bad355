// Country seen from the side, made of the map's own drawings. It is cropped to fill its box.
import { type Glyph, glyphOf, SCENERY } from "./glyphs";
import { groundOf, type Palette } from "./palette";

type Placed = [glyph: Glyph, x: number, y: number, size: number];

const { peak, pine, tree, hill, tuft } = SCENERY;

/** A phone shows only the middle third. */
const RIDGES: { ground: string; line: string; behind: Placed[] }[] = [
  {
    ground: "hills",
    line: "M0 122Q120 104 260 120T520 118 800 116 1200 120",
    behind: [
      ...[30, 95, 170, 345, 415, 520, 668, 770, 835, 1010, 1085, 1160].map((x, index): Placed => [
        peak,
        x,
        104,
        1.9 + ((index * 7) % 5) * 0.28,
      ]),
      [glyphOf("castle"), 262, 98, 1.7],
      [glyphOf("town"), 925, 104, 1.5],
    ],
  },
  {
    ground: "woods",
    line: "M0 150Q150 128 300 150T600 132 900 152 1200 142",
    behind: [
      ...[20, 42, 66, 205, 226, 425, 446, 760, 782, 804, 1050, 1074, 1180].map(
        (x, index): Placed => [index % 3 ? pine : tree, x, 128 + (index % 2) * 6, 1.3],
      ),
      [hill, 130, 136, 1.6],
      [glyphOf("village"), 345, 140, 1.2],
      [hill, 960, 150, 1.8],
    ],
  },
  {
    ground: "plains",
    line: "M0 186Q220 168 400 178Q500 176 550 150Q600 128 650 150Q700 176 800 178Q1000 168 1200 188",
    behind: [
      [tree, 110, 162, 1.7],
      [tree, 290, 158, 1.5],
      [pine, 880, 158, 1.6],
      [tree, 1120, 164, 1.8],
    ],
  },
];
const GRASS = [60, 170, 250, 370, 540, 665, 830, 950, 1040, 1150].map((x, index): Placed => [
  tuft,
  x,
  200 + (index % 3) * 6,
  1.3,
]);

export function Landscape({ palette }: { palette: Palette }) {
  const draw = ([glyph, x, y, size]: Placed) => (
    <g key={x} transform={`translate(${x} ${y}) scale(${size})`} stroke-width={1.1 / size}>
      {glyph.map(([paint, d]) => (
        <path
          key={d}
          d={d}
          fill={palette.paints[paint]}
          stroke={paint === "shade" ? "none" : undefined}
        />
      ))}
    </g>
  );
  return (
    <svg
      class="landscape"
      viewBox="0 0 1200 220"
      preserveAspectRatio="xMidYMax slice"
      aria-hidden="true"
      stroke={palette.ink}
      stroke-opacity={palette.dark ? 0.45 : 0.7}
      stroke-linejoin="round"
      stroke-linecap="round"
    >
      <path d="M0 0h1200v220H0z" fill={palette.sea} stroke="none" />
      <circle cx="742" cy="44" r="17" fill={palette.paints.gold} />
      {RIDGES.map(({ ground, line, behind }) => (
        <g key={ground}>
          {behind.map(draw)}
          <path d={`${line}h9V230H-9z`} fill={groundOf(ground, palette)} />
        </g>
      ))}
      {GRASS.map(draw)}
    </svg>
  );
}
