// Where things lie on the screen: what can be seen without scrolling, and what covers what on a map.
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { eventually } from "./fixture";

/** Each is wholly on the screen as it stands, with nothing cut off by a box that scrolls. */
export async function inSight(...parts: Locator[]) {
  for (const part of parts) {
    await eventually(async () => {
      const share = await part.evaluate(
        (element) =>
          new Promise<number>((resolve) => {
            const observer = new IntersectionObserver(([entry]) => {
              observer.disconnect();
              resolve(entry?.intersectionRatio ?? 0);
            });
            observer.observe(element);
          }),
      );
      const percent = Math.round(100 * share);
      assert(percent > 98, `only ${percent}% is in sight of: ${await part.textContent()}`);
    });
  }
}

/** The labels that are left out, cut off or covered, and the pieces that are under the zoom buttons. */
export function labelFlaws(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const all = (selector: string) =>
      [...document.querySelectorAll(selector)].map((element) => ({
        element,
        name: element.textContent || element.closest("[title]")?.getAttribute("title"),
        box: element.getBoundingClientRect(),
      }));
    const meet = (a: DOMRect, b: DOMRect) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const [frame] = all(".map-frame");
    const labels = all(".territory-name, .site-name, .target-terms");
    const pieces = all(".mark svg, .territory .drawing");
    const controls = all(".map-controls");
    const flaws: string[] = [];
    for (const each of [...labels, ...pieces]) {
      const { element, name, box } = each;
      const isLabel = labels.includes(each);
      if (getComputedStyle(element).visibility === "hidden") {
        flaws.push(`${name} is left out`);
        continue;
      }
      const { left = 0, right = 0, top = 0, bottom = 0 } = frame?.box ?? {};
      if (Math.min(box.left - left, right - box.right, box.top - top, bottom - box.bottom) < -1)
        flaws.push(`${name} is cut off`);
      for (const other of isLabel ? [...labels, ...pieces, ...controls] : controls) {
        const shown = getComputedStyle(other.element).visibility !== "hidden";
        if (other !== each && shown && meet(box, other.box))
          flaws.push(`${name} meets ${other.name ?? "the zoom buttons"}`);
      }
    }
    return flaws;
  });
}

/**
 * For each piece, the hexes under its middle and its foot. Hexes are 45 units apart across and 52
 * down, even columns lie half a hex lower, and the first is at (56, 52) on a map of `columns`.
 */
export function hexesUnderPieces(page: Page, columns: number): Promise<Record<string, string[]>> {
  return page.evaluate((columns) => {
    const layer = document.querySelector(".map-layer")?.getBoundingClientRect() ?? new DOMRect();
    const unit = layer.width / (45 * columns + 67);
    const hexAt = (x: number, y: number) => {
      let nearest = { id: "", away: Infinity };
      for (let column = 1; column <= columns; column++)
        for (let row = 1; row <= columns; row++) {
          const away = Math.hypot(
            (x - layer.x) / unit - (11 + 45 * column),
            (y - layer.y) / unit - (26 + 51.96 * (row - (column % 2) / 2)),
          );
          const id = [column, row].map((part) => String(part).padStart(2, "0")).join("");
          if (away < nearest.away) nearest = { id, away };
        }
      return nearest.id;
    };
    return Object.fromEntries(
      [...document.querySelectorAll<HTMLElement>("[data-mark]")].map((mark) => {
        const { x, y, width, height } = (mark.firstElementChild ?? mark).getBoundingClientRect();
        const hexes = [0.4, 1].map((share) => hexAt(x + width / 2, y + height * share));
        return [mark.dataset.mark ?? "", [...new Set(hexes)]];
      }),
    );
  }, columns);
}
