// Every page of every rule system on the smallest phone: by axe, by keyboard alone, and for ids.
// With MUSTER_SCREENSHOTS set to a folder, each page's picture is saved there.
import assert from "node:assert/strict";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { type Fixture, keepPicture, SMALL_PHONE, test } from "./support/fixture";
import { settled } from "./support/actions";

/** A battle's id, an account's, a field's path, a command, and what a library prints. */
const NOT_FOR_PLAYERS =
  /\w-turn-\d|\b[a-z]+:[a-z]|\w\.\d+\.[a-z]|\b[a-z_]+=\w|muster (do|status)|undefined|NaN|\[object /;

const CONTROLS = "a[href], button, input, select, textarea, summary";

/** Presses Tab round the page, and gives the controls that it could not reach. */
async function missedByTab(page: Page): Promise<string[]> {
  const stops = await page.evaluateHandle((selector) => {
    // The arrow keys reach the other radio buttons of a group.
    const left = new Set(
      [...document.querySelectorAll<HTMLElement>(selector)].filter(
        (control) =>
          control.checkVisibility({ checkVisibilityCSS: true }) &&
          !control.matches(':disabled, [tabindex="-1"], [type=radio], [inert] *'),
      ),
    );
    addEventListener("focusin", ({ target }) => left.delete(target as HTMLElement));
    left.delete(document.activeElement as HTMLElement);
    return left;
  }, CONTROLS);
  const left = () => stops.evaluate((all) => [...all].filter((each) => each.isConnected).length);
  // Tables that scroll are stops too, so there is room for more presses than controls.
  for (let round = 0, count = await left(); count > 0 && round < 4; round++, count = await left()) {
    await Promise.all(Array.from({ length: count + 5 }, () => page.keyboard.press("Tab")));
  }
  return stops.evaluate((all) =>
    [...all].filter((each) => each.isConnected).map((each) => each.outerHTML.slice(0, 120)),
  );
}

/** Goes to a page with Enter, as one who has tabbed to its link. */
async function enter(page: Page, route: string) {
  const menu = page.getByRole("navigation", { name: "Pages" });
  const link = menu.locator(`a[href="${route}"]`);
  if (!(await link.isVisible())) await menu.locator(".menu-more").press("Enter");
  await link.press("Enter");
  await link.and(page.locator("[aria-current=page]")).waitFor({ state: "attached" });
  await settled(page);
}

async function sweep(fixture: Fixture, name: string, link: string, only?: string[]) {
  const page = await fixture.open(link, SMALL_PHONE);
  const links = page.getByRole("navigation", { name: "Pages" }).locator('a[href^="#/"]');
  await links.first().waitFor();
  const routes = await links.evaluateAll((all) => all.map((a) => a.getAttribute("href") ?? ""));
  assert(routes.length >= 6, routes.join());
  for (const route of only ?? routes) {
    const what = `${name}-${route.slice(2)}`;
    await enter(page, route);
    await keepPicture(page, what);
    await fixture.inspect(page, what);
    for (const control of await missedByTab(page))
      fixture.faults.push(`${what}: Tab never reaches ${control}`);
    if (route === "#/setup") continue; // It has the settings file, folded away.
    const text = await page.evaluate(() => {
      for (const folded of document.querySelectorAll("details")) folded.open = true;
      return document.body.innerText;
    });
    const line = text.split("\n").find((each) => NOT_FOR_PLAYERS.test(each));
    if (line) fixture.faults.push(`${what} shows: ${line}`);
  }
  await page.context().close();
}

const demo = (fixture: Fixture, system: string) =>
  fixture.server.run(join(process.env.MUSTER_SOURCE_DIR ?? ".", "tools/demo"), system);

async function firstSeat(muster: (line: string) => Promise<string>): Promise<string> {
  const { seats } = JSON.parse(await muster("status --json")) as { seats: { id: string }[] };
  return seats[0]?.id ?? "";
}

test("every page of every rule system suits a small phone and a keyboard", async (fixture) => {
  const { server } = fixture;
  for (const system of ["storm", "conquest", "march", "club", "ambush"]) {
    if (system !== "ambush") await demo(fixture, system);
    const muster =
      system === "ambush"
        ? await server.create("ambush", "--preset baggage-train")
        : server.in(system === "storm" ? "demo" : `demo-${system}`);
    await sweep(fixture, system, await muster(`invite ${await firstSeat(muster)} --name Kim`));
    await sweep(fixture, `${system}-referee`, await muster("invite referee"), ["#/now", "#/setup"]);
  }
  const home = await fixture.open(server.ownerLink, SMALL_PHONE);
  await home.locator(".campaign-list a").first().waitFor();
  await fixture.inspect(home, "Home");
  assert.deepEqual(await missedByTab(home), []);
});
