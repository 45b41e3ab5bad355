// What is wrong with a page as it stands, if anything.
import axe from "axe-core";
import type { Page } from "playwright-core";

export async function flawsOf(page: Page): Promise<string[]> {
  // Through the debugger, since the page's policy lets no script be added.
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ resultTypes: ['violations'] })",
  );
  const flaws = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes: [node] }) =>
      `${id}: ${node?.html} ${node?.failureSummary}`.replace(/\s+/g, " "),
    );

  const width = page.viewportSize()?.width ?? 0;
  const needed = await page.evaluate(() =>
    Math.max(
      ...[...document.querySelectorAll("html, main, dialog")].map(({ scrollWidth }) => scrollWidth),
    ),
  );
  return needed > width
    ? [...flaws, `it needs ${needed} pixels of width, and has ${width}`]
    : flaws;
}
