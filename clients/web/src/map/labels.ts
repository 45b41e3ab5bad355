// Moving the map's labels clear of its pieces and of each other, once they have been drawn.
import { around, type Box, type Label, layOutLabels, overlap } from "./label-layout";

/** Most needed first. A label is anchored to its parent. */
const KINDS: [selector: string, side: Label["side"]][] = [
  [".territories .target-terms", "above"],
  [".territory-name", "below"],
  [".site-name", "below"],
  [".route-badge", "on"],
];
const OBSTACLES = ".mark svg, .territory .drawing, .destination > span, .hexes .target-terms";

/**
 * `bounds` is where labels may lie, in the layer's pixels. If some have no room, all are shortened.
 * Any that still have none are marked, to be hidden until the map is zoomed in.
 */
export function arrangeLabels(layer: HTMLElement, bounds: Box) {
  const all = (selector: string) => [...layer.querySelectorAll<HTMLElement>(selector)];
  const found = KINDS.flatMap(([selector, side]) =>
    all(selector).map((element) => ({ element, side })),
  );
  for (const { element } of found) element.style.translate = "";

  const attempt = (shortened: boolean) => {
    layer.toggleAttribute("data-crowded", shortened);
    const origin = layer.getBoundingClientRect();
    const scale = origin.width / parseFloat(layer.style.width);
    const boxOf = (element: Element): Box => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return {
        x: (x - origin.x) / scale,
        y: (y - origin.y) / scale,
        width: width / scale,
        height: height / scale,
      };
    };
    const obstacles = all(OBSTACLES).map(boxOf);
    const anchorOf = (element: HTMLElement) => {
      const own = boxOf(element.parentElement ?? layer);
      // The banners in a small hex stand out beyond it on every side.
      const banners = element.matches(".site-name")
        ? obstacles.filter((box) => overlap(box, own))
        : [];
      return around([own, ...banners]);
    };
    const labels = found
      .map((each) => ({ ...each, ...boxOf(each.element), anchor: anchorOf(each.element) }))
      .filter(({ width }) => width > 0);
    const boxes = layOutLabels(labels, obstacles, bounds);
    return labels.map((label, index) => ({ ...label, box: boxes[index] }));
  };

  const whole = attempt(false);
  const labels = whole.every(({ box, side }) => box || side === "on") ? whole : attempt(true);
  for (const { element, x, y, box } of labels) {
    element.toggleAttribute("data-no-room", !box);
    if (box) element.style.translate = `${box.x - x}px ${box.y - y}px`;
  }
}
