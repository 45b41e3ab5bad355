// The painted ground: the whole map once, and a sharper patch of what is in view when zoomed in.
import type { ZoomTransform } from "d3-zoom";
import { useEffect, useRef } from "preact/hooks";
import type { Seat } from "@muster/member_pb";
import type { Link } from "@muster/view_pb";
import type { Palette } from "../art/palette";
import type { Area } from "./brush";
import type { Layout, Size } from "./layout";
import { paintHexes } from "./paint-hexes";
import { paintTerritories } from "./paint-territories";

/** The longest side of the whole map's canvas, in pixels. Any phone can hold it as one texture. */
const LONGEST = 2400;
/** A drag often follows another; the patch waits so as not to make the next one stutter. */
const SHARPEN_AFTER_MS = 180;

interface Subject {
  layout: Layout;
  links: Link[];
  seats: Seat[];
  palette: Palette;
  picture?: HTMLImageElement;
  bold: boolean;
}

function paint(
  canvas: HTMLCanvasElement,
  { layout, links, seats, palette, picture, bold }: Subject,
  area: Area,
  scale: number,
) {
  canvas.width = Math.ceil(area.width * scale);
  canvas.height = Math.ceil(area.height * scale);
  // In percent of the map, so that it keeps its place while the map is zoomed.
  canvas.style.left = `${(100 * area.x) / layout.width}%`;
  canvas.style.top = `${(100 * area.y) / layout.height}%`;
  canvas.style.width = `${(100 * canvas.width) / scale / layout.width}%`;
  canvas.style.height = `${(100 * canvas.height) / scale / layout.height}%`;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.fillStyle = layout.hexes ? palette.blank : palette.sea;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(scale, 0, 0, scale, -area.x * scale, -area.y * scale);
  pen.lineJoin = pen.lineCap = "round";
  const brush = { pen, palette, seats, area, scale, bold };
  if (layout.hexes) paintHexes(brush, layout, links);
  else paintTerritories(brush, layout, links, picture);
}

export function Ground({
  layout,
  links,
  seats,
  palette,
  picture,
  bold,
  rest,
  size,
  density,
}: Subject & { rest: ZoomTransform; size: Size; density: number }) {
  const whole = useRef<HTMLCanvasElement>(null);
  const patch = useRef<HTMLCanvasElement>(null);
  const fitted = Math.min(size.width / layout.width, size.height / layout.height);
  const scale = Math.min(
    LONGEST / Math.max(layout.width, layout.height),
    Math.max(1, Math.ceil(fitted * density * 2) / 2),
  );
  const sea = layout.hexes ? 0 : 45;

  useEffect(() => {
    const area = {
      x: -sea,
      y: -sea,
      width: layout.width + 2 * sea,
      height: layout.height + 2 * sea,
    };
    if (whole.current)
      paint(whole.current, { layout, links, seats, palette, picture, bold }, area, scale);
    if (patch.current) patch.current.hidden = true;
  }, [layout, links, seats, palette, picture, bold, scale, sea]);

  useEffect(() => {
    const canvas = patch.current;
    if (!canvas) return;
    const timer = setTimeout(() => {
      canvas.hidden = rest.k * density <= scale * 1.1;
      const area = {
        x: rest.invertX(0),
        y: rest.invertY(0),
        width: size.width / rest.k,
        height: size.height / rest.k,
      };
      if (!canvas.hidden)
        paint(canvas, { layout, links, seats, palette, picture, bold }, area, rest.k * density);
    }, SHARPEN_AFTER_MS);
    return () => clearTimeout(timer);
  }, [layout, links, seats, palette, picture, bold, scale, rest, size, density]);

  return (
    <>
      <canvas ref={whole} aria-hidden="true" />
      <canvas ref={patch} aria-hidden="true" width={0} height={0} />
    </>
  );
}
