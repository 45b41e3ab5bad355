// A hex map to paint on, with a mouse or a finger.
import { create } from "@bufbuild/protobuf";
import { useEffect, useRef } from "preact/hooks";
import { SeatSchema } from "@muster/member_pb";
import type { Link } from "@muster/view_pb";
import { PALETTES } from "../art/palette";
import { distance, type Layout, type Point } from "../map/layout";
import { paintHexes } from "../map/paint-hexes";
import { useTheme } from "../shell/theme";
import type { Editing } from "./editing";
import { seatsOf } from "./schema";
import { textOf } from "./toml";

/** A quick stroke is filled in at this spacing, in map units, so that it skips nothing. */
const DAB = 5;

interface HexCanvasProps extends Pick<Editing, "schema" | "settings"> {
  layout: Layout;
  links?: Link[];
  /** The most that it is enlarged to fill its box. */
  zoom?: number;
  /** The points that the brush has just passed over; a tap is one. */
  onStroke: (points: Point[]) => void;
}

export function HexCanvas({ layout, links, schema, settings, zoom = 1, onStroke }: HexCanvasProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const last = useRef<Point>();
  const palette = PALETTES[useTheme()];
  // A phone refuses a canvas that is much larger.
  const scale = Math.min(2 * zoom, 3000 / Math.max(layout.width, layout.height));
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    const seats = seatsOf(schema, settings).map(({ id }) => create(SeatSchema, { id: textOf(id) }));
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.fillStyle = palette.blank;
    pen.fillRect(0, 0, layout.width, layout.height);
    paintHexes(
      {
        pen,
        palette,
        seats,
        scale,
        area: { x: 0, y: 0, width: layout.width, height: layout.height },
      },
      layout,
      links,
    );
  }, [layout, links, schema, settings, palette, scale]);

  const pointOf = ({ offsetX, offsetY }: MouseEvent): Point => {
    const ratio = layout.width / (canvas.current?.clientWidth ?? 1);
    return { x: offsetX * ratio, y: offsetY * ratio };
  };
  // A finger that moves is scrolling, so only its taps paint.
  const stroke = (event: PointerEvent) => {
    const to = pointOf(event);
    const from = (event.type === "pointermove" && last.current) || to;
    last.current = event.buttons === 1 && event.pointerType !== "touch" ? to : undefined;
    if (!last.current) return;
    const dabs = Math.max(1, Math.ceil(distance(from, to) / DAB));
    onStroke(
      Array.from({ length: dabs }, (_, dab) => ({
        x: from.x + ((to.x - from.x) * (dab + 1)) / dabs,
        y: from.y + ((to.y - from.y) * (dab + 1)) / dabs,
      })),
    );
  };
  return (
    <div class="setup-hexes" role="group" aria-label="The hexes" tabIndex={0}>
      <canvas
        ref={canvas}
        width={Math.ceil(layout.width * scale)}
        height={Math.ceil(layout.height * scale)}
        style={{ width: `clamp(${(layout.width * zoom) / 2}px, 100%, ${layout.width * zoom}px)` }}
        aria-hidden="true"
        onPointerDown={stroke}
        onPointerMove={stroke}
        onPointerLeave={() => (last.current = undefined)}
        onClick={(event) => onStroke([pointOf(event)])}
      />
    </div>
  );
}
