// The organiser's picture with the routes over it, in place of a map's painted ground.
import type { Link } from "@muster/view_pb";
import { type Layout, SHORE } from "../map/layout";
import "./setup.css";

export function RouteLines({ path, width, height }: { path: string; width: number; height: number }) {
  return (
    <svg class="route-lines" viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden="true">
      <path d={path} />
      <path d={path} />
    </svg>
  );
}

export function MapPicture({ image, layout, links }: { image: HTMLImageElement; layout: Layout; links: Link[] }) {
  const path = links.map(({ from, to }) => {
    const [a, b] = [layout.sites.get(from), layout.sites.get(to)];
    return a && b ? `M${a.x} ${a.y}L${b.x} ${b.y}` : "";
  });
  const [edge, span] = [`${100 * SHORE}%`, `${100 - 200 * SHORE}%`];
  return (
    <>
      <img class="map-picture" src={image.src} alt="" draggable={false} style={{ left: edge, top: edge, width: span, height: span }} />
      <RouteLines path={path.join("")} width={layout.width} height={layout.height} />
    </>
  );
}
