// Lines from place to place: supply, sealed plans, and the way to a destination being chosen.
import type { Trail } from "@muster/view_pb";
import { armsOf } from "../art/heraldry";
import type { Palette } from "../art/palette";
import { distance, midway, type Point } from "./layout";
import type { Pinned } from "./pins";

export type Line = Pick<Trail, "id" | "kind" | "seat" | "places">;

/** A line stops this far from the middle of its last hex, where a piece may stand. */
const SHORT_BY = 13;
/** Supply lines often share a road, so each seat's lies a little to one side. */
const LANE = 2.6;

/** A smooth path through the points, and the transform that puts an arrowhead at its end. */
function courseOf(points: Point[]): { d: string; tip: string } | undefined {
  const [first, before, last] = [points[0], points.at(-2), points.at(-1)];
  if (!first || !before || !last || before === last) return undefined;
  const back = SHORT_BY / distance(before, last);
  const end = { x: last.x + (before.x - last.x) * back, y: last.y + (before.y - last.y) * back };
  const bends = points.slice(1, -1).map((point, index) => {
    const [from, to] = [
      midway(points[index] ?? point, point),
      midway(point, points[index + 2] ?? point),
    ];
    return `L${from.x} ${from.y}Q${point.x} ${point.y} ${to.x} ${to.y}`;
  });
  return {
    d: `M${first.x} ${first.y}${bends.join("")}L${end.x} ${end.y}`,
    tip: `translate(${end.x} ${end.y}) rotate(${(180 / Math.PI) * Math.atan2(last.y - before.y, last.x - before.x)})`,
  };
}

export function TrailArt({
  kind,
  points,
  ink,
  palette,
}: {
  kind: string;
  points: Point[];
  ink: string;
  palette: Palette;
}) {
  const course = courseOf(points);
  if (!course) return null;
  const casing = palette.dark ? palette.blank : palette.paints.stone;
  return (
    <g class={`trail trail-${kind}`}>
      <path class="trail-casing" d={course.d} stroke={casing} />
      <path d={course.d} stroke={ink} />
      {kind !== "supply" && (
        <path
          class="trail-tip"
          d="M-5-7L8 0-5 7-2 0z"
          transform={course.tip}
          fill={ink}
          stroke={casing}
        />
      )}
    </g>
  );
}

export function Trails({
  layout,
  seats,
  picked,
  lines,
  palette,
}: Pinned & { lines: Line[]; palette: Palette }) {
  if (lines.length === 0) return null;
  return (
    <svg class="arrows" viewBox={`0 0 ${layout.width} ${layout.height}`} aria-hidden="true">
      {lines.map(({ id, kind, seat, places }) => {
        const lane =
          kind === "supply" ? LANE * ((seats.findIndex((each) => each.id === seat) % 4) - 1.5) : 0;
        const faded = picked?.kind === "mark" && picked.id !== id;
        return (
          <g
            key={`${kind}/${id}/${places[0]}`}
            data-trail={`${kind}/${id}`}
            data-places={places.join(" ")}
            opacity={faded ? 0.35 : 1}
            transform={`translate(${lane} ${lane})`}
          >
            <TrailArt
              kind={kind}
              points={places.flatMap((place) => layout.spots.get(place) ?? [])}
              ink={armsOf(seats, seat)[palette.dark ? "bright" : "colour"]}
              palette={palette}
            />
          </g>
        );
      })}
    </svg>
  );
}
