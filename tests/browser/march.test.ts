// The grand march: a turn from sealed plans to withdrawal, and a map drawn in the editor.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { PHONE, test } from "./support/fixture";
import { button, openForm, piece, see, seeAt, send, visit } from "./support/actions";

const hex = (page: Page, id: string) => page.locator(`[data-target="${id}"]`);
const trail = (page: Page, name: string, places: string) =>
  page.locator(`[data-trail="${name}"][data-places="${places}"]`).waitFor({ state: "attached" });

test("a forced march is planned on the map, and ends in an ambush", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset grand-march");
  await muster("override set-position army=wildwood-vanguard at=0903 --reason Scenario --yes");
  await muster("override set-position army=wildwood-outriders at=1003 --reason Scenario --yes");
  await muster("do begin-turn --dice 2,3");
  const albrand = await fixture.open(await muster("invite albrand"), PHONE);
  const wildwood = await fixture.open(await muster("invite wildwood"), { colorScheme: "dark" });

  // Rain leaves 3 MP. Five clear hexes of road at ½ each and one of forest at 1 make 3½.
  const way = "0303 0403 0503 0603 0703 0803 0903";
  await piece(albrand, "albrand-vanguard").tap();
  await hex(albrand, "0503").waitFor();
  await button(albrand, "Show the whole map").tap();
  await hex(albrand, "0903").tap();
  const planner = albrand.getByRole("group", { name: "The way there" });
  await see(planner, "3½ MP, 1 EP");
  await see(planner, "reaches 0803 this turn for 0 EP");
  await trail(albrand, "draft/albrand-vanguard", way);
  await button(planner.getByRole("group", { name: "Forced" }), "1").tap();
  await see(planner, "arrives this turn for 1 EP");
  await fixture.inspect(albrand, "a plan on a phone");
  assert.doesNotMatch(await muster("table orders"), /plan/);
  await button(planner, "Seal the plan").tap();
  await trail(albrand, "plan/albrand-vanguard", way);
  await send(await openForm(albrand, "Ready"));

  await see(wildwood.locator(".latest-entry"), "Albrand is ready");
  await see(wildwood.getByRole("list", { name: "Key to the map" }), "River");
  assert.equal(await wildwood.locator('[data-trail^="plan"], [data-order]').count(), 0);
  await piece(wildwood, "wildwood-vanguard").click();
  await button(wildwood, "Plan with options…").click();
  await wildwood.getByRole("radio", { name: "Ambush" }).check();
  await see(wildwood.getByRole("dialog"), "to prepare an ambush");
  await send(wildwood.getByRole("dialog"));
  await send(await openForm(wildwood, "Ready"));
  await muster("do ready --as skullcrag");
  await muster("do ready --as rotwarren --dice 6,6,5,5,4,4,3,3,4,3");

  // Ld 9, +2 for Wood Elves in forest, +1 for the road, +2 for 3 MP of preparation.
  await visit(wildwood, "Battles");
  for (const line of [
    "Ambush, laid by Wildwood",
    "+2 for forest",
    "+1 for road",
    "+2 for preparation",
    "Rolled 7 against 14",
    "1 EP: WS and BS -1",
  ]) {
    await see(wildwood.locator(".sheet"), line);
  }
  await button(wildwood, "Reinforce").click();
  await wildwood.getByRole("radio", { name: "Wildwood Outriders" }).check();
  await send(wildwood.getByRole("dialog"));
  assert.match(await muster("log"), /Wildwood Outriders.* game turn 3/);
  await muster("do report battle=0903 winner=wildwood --as wildwood");
  await muster("do confirm battle=0903 --as albrand");

  await visit(albrand, "Map");
  await seeAt(albrand, "albrand-vanguard", "0903");
  await piece(albrand, "albrand-vanguard").tap();
  await hex(albrand, "0803").tap();
  await see(albrand.locator(".latest-entry"), "withdraw to 0803");
  await send(await openForm(albrand, "Ready"));
  await send(await openForm(wildwood, "Remain"));
  await send(await openForm(wildwood, "Ready"));
  await visit(wildwood, "Map");
  await seeAt(wildwood, "albrand-vanguard", "0803");
  await trail(wildwood, "supply/albrand-vanguard", "0803 0703 0603 0503 0403 0303 0202");
  await fixture.inspect(wildwood, "a march map in the dark");
});

interface Drawn {
  places: { id: string; kind: string; name: string; site?: string; owner?: string }[];
  links: { from: string; to: string; kind: string }[];
  marks: { id: string; place: string }[];
}

test("a march map is drawn from blank, and a section is switched off", async (fixture) => {
  const page = await fixture.open(fixture.server.ownerLink);
  await page.getByLabel("Name of the campaign").fill("Vale");
  await page.getByRole("radio", { name: "Grand march" }).check();
  page.once("dialog", (question) => void question.accept());
  await button(page, "Start from a blank map").click();
  const brush = (name: string) => button(page.getByRole("group", { name: "Brush" }), name).click();
  const paint = async (hexes: string) => {
    await page.getByLabel("Or by").fill(hexes);
    await button(page, "Paint it").click();
  };
  await brush("Swamp");
  await paint("0505 0506");
  await brush("City");
  await page.getByLabel("What it is called").fill("Fenwick");
  await paint("0505");
  await brush("Home");
  await paint("0403");
  await brush("River");
  await paint("0701 0702");
  await brush("Stream");
  await paint("0808 0809");
  await brush("Bridge");
  await paint("0809 0808");

  // From the middle of 0701 to that of 0703, in one jump. The map is 607 units wide.
  await brush("Road");
  const canvas = page.locator(".setup-hexes canvas");
  await canvas.evaluate((element) => element.scrollIntoView());
  const box = await canvas.boundingBox();
  assert(box);
  const unit = box.width / 607;
  await page.mouse.move(box.x + 326 * unit, box.y + 52 * unit);
  await page.mouse.down();
  await page.mouse.move(box.x + 326 * unit, box.y + 156 * unit);
  await page.mouse.up();

  await page.locator("summary", { hasText: "March" }).click();
  await page.getByRole("checkbox", { name: "Ambush", exact: true }).uncheck();
  await fixture.inspect(page, "a new march campaign");
  await see(page, "Ready to play");
  await page.getByLabel("I only referee").check();
  await button(page, "Start the campaign").click();
  await button(page, "Make the invitation").waitFor();

  const muster = fixture.server.in("vale");
  const { places, links, marks } = JSON.parse(await muster("map --json")) as Drawn;
  assert.deepEqual(
    places.filter(({ kind }) => kind !== "clear").map(({ id, kind }) => `${id} ${kind}`),
    ["0505 swamp", "0506 swamp"],
  );
  assert.deepEqual(
    places.filter(({ site }) => site === "city").map(({ name }) => name),
    ["Fenwick (0505)"],
  );
  assert.deepEqual(
    places.filter(({ owner }) => owner === "albrand").map(({ id }) => id),
    ["0403"],
  );
  assert.equal(marks.find(({ id }) => id === "albrand-vanguard")?.place, "0504");
  assert.deepEqual(links.map(({ from, to, kind }) => `${from} ${to} ${kind}`).sort(), [
    "0701 0702 bridge",
    "0701 0702 river",
    "0701 0702 road",
    "0702 0703 road",
    "0808 0809 bridge",
    "0808 0809 stream",
  ]);
  await muster("do begin-turn");
  await assert.rejects(
    muster("do plan army=albrand-host then=ambush --as albrand"),
    /played without the rules for "Ambush"/,
  );
});
