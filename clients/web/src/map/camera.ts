// Panning and zooming. While a finger is down only one CSS transform changes, and nothing is
// painted or laid out; the map is drawn afresh once it comes to rest.
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, type ZoomTransform, zoomTransform } from "d3-zoom";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Point, Size } from "./layout";

/** Screen pixels to a map unit, at the closest. */
const CLOSEST = 3;

export function useSize(element: RefObject<HTMLElement>): Size | undefined {
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (width > 0 && height > 0) setSize({ width, height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

export interface Camera {
  /** Where it last came to rest. */
  rest: ZoomTransform;
  zoomBy(factor: number): void;
  panBy(x: number, y: number): void;
  fit(): void;
  /** Brings a point into view, at `scale` or closer. */
  show(point: Point, scale: number): void;
  /** The point of the map under a point of the frame. */
  pointAt(x: number, y: number): Point;
}

/** An `embedded` map lies in a page that scrolls, and leaves one finger and the plain wheel to the page. */
export type Handling = "free" | "embedded" | "fixed";

function takes(handling: Handling, event: MouseEvent | TouchEvent): boolean {
  if (handling === "fixed" || ("button" in event && event.button !== 0)) return false;
  if (handling === "free") return true;
  return "touches" in event ? event.touches.length > 1 : event.type !== "wheel" || event.ctrlKey;
}

export function useCamera(
  frame: RefObject<HTMLDivElement>,
  layer: RefObject<HTMLDivElement>,
  size: Size,
  world: Size,
  handling: Handling,
): Camera {
  const whole = Math.min(size.width / world.width, size.height / world.height, CLOSEST);
  const fitted = useMemo(
    () =>
      zoomIdentity
        .translate((size.width - world.width * whole) / 2, (size.height - world.height * whole) / 2)
        .scale(whole),
    [size.width, size.height, world.width, world.height, whole],
  );
  const [rest, setRest] = useState(fitted);
  const drawnAt = useRef(rest.k);
  const behaviour = useMemo(() => zoom<HTMLDivElement, unknown>().clickDistance(6), []);
  const moved = useRef(false);

  const place = useMemo(
    () =>
      ({ x, y, k }: ZoomTransform) =>
        layer.current?.style.setProperty(
          "transform",
          `translate(${x}px, ${y}px) scale(${k / drawnAt.current})`,
        ),
    [layer],
  );

  useLayoutEffect(() => {
    if (!frame.current) return;
    const target = select(frame.current);
    const slack = 40 / whole;
    behaviour
      .filter((event: MouseEvent | TouchEvent) => takes(handling, event))
      .extent([
        [0, 0],
        [size.width, size.height],
      ])
      .scaleExtent([whole, CLOSEST])
      .translateExtent([
        [-slack, -slack],
        [world.width + slack, world.height + slack],
      ])
      .on("zoom", ({ transform }: D3ZoomEvent<HTMLDivElement, unknown>) => place(transform))
      .on("end", ({ transform }: D3ZoomEvent<HTMLDivElement, unknown>) => {
        moved.current = transform.k > whole * 1.01;
        setRest(transform);
      });
    // A second tap acts, so it must not zoom.
    target.call(behaviour).on("dblclick.zoom", null);
    // A frame that changes size keeps the reader's place, unless they were looking at the whole map.
    if (moved.current) behaviour.scaleBy(target, 1);
    else behaviour.transform(target, fitted);
    return () => void target.on(".zoom", null);
  }, [
    behaviour,
    frame,
    place,
    fitted,
    handling,
    whole,
    size.width,
    size.height,
    world.width,
    world.height,
  ]);

  useLayoutEffect(() => {
    drawnAt.current = rest.k;
    if (frame.current) place(zoomTransform(frame.current));
  }, [rest, frame, place]);

  return useMemo(() => {
    const target = () => select(frame.current as HTMLDivElement);
    const now = () => zoomTransform(frame.current as HTMLDivElement);
    return {
      rest,
      zoomBy: (factor) => behaviour.scaleBy(target(), factor),
      panBy: (x, y) => behaviour.translateBy(target(), x / now().k, y / now().k),
      fit: () => behaviour.transform(target(), fitted),
      show(point, scale) {
        const [x, y] = now().apply([point.x, point.y]);
        const edge = 20 + 70 * scale;
        if (
          now().k >= scale &&
          x > edge &&
          y > edge &&
          x < size.width - edge &&
          y < size.height - edge
        )
          return;
        if (now().k < scale) behaviour.scaleTo(target(), scale);
        behaviour.translateTo(target(), point.x, point.y);
      },
      pointAt: (x, y) => ({ x: now().invertX(x), y: now().invertY(y) }),
    };
  }, [behaviour, frame, rest, fitted, size.width, size.height]);
}
