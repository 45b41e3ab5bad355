// A club's own campaign, set up and joined on phones, with forms only.
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { PHONE, type Fixture, test } from "./support/fixture";
import { button, reload, see, visit } from "./support/actions";

const unfold = (page: Page, title: string) =>
  page.locator("summary", { hasText: new RegExp(`^${title}`) }).tap();

/** Adds a row to a list, and types in it. `row` is as its controls are named: "Currencies 1". */
async function add(page: Page, row: string, cells: Record<string, string>) {
  const list = page.getByRole("group", { name: row.replace(/ \d+$/, ""), exact: true });
  await button(list, /^Add to/)
    .last()
    .tap();
  for (const [title, value] of Object.entries(cells)) await type(cell(page, row, title), value);
}

const cell = (page: Page, row: string, title: string) =>
  page.getByLabel(`${row}: ${title}`, { exact: true });

async function type(control: Locator, value: string) {
  await control.fill(value);
  await control.blur();
}

async function askForSeat(fixture: Fixture, link: string, name: string): Promise<Page> {
  const page = await fixture.open(link, PHONE);
  await page.getByRole("heading", { name: "Winter League" }).waitFor();
  await page.getByLabel("Your name").fill(name);
  await button(page, "Ask for a seat").tap();
  await see(page, `You have asked for a seat as ${name}`);
  return page;
}

test("from nothing to a league with two players, and a currency in mid-season", async (fixture) => {
  const page = await fixture.open(fixture.server.ownerLink, PHONE);
  await page.getByLabel("Name of the campaign").fill("Winter League");
  await page.getByRole("radio", { name: /^Open/ }).check();

  await unfold(page, "Currencies");
  await add(page, "Currencies 1", { Name: "Gold", Opening: "10" });
  await unfold(page, "Counters");
  await add(page, "Counters 1", { Name: "Renown" });
  await unfold(page, "Kinds");
  await add(page, "Kinds 2", { Name: "Magic item" });
  await add(page, "Kinds 2, Fields 1", { Name: "Power" });
  await unfold(page, "Standings");
  await button(page, "Take out Head to head").tap();
  await page.getByLabel("Ranking", { exact: true }).selectOption("Gold");
  await unfold(page, "Tables");
  await add(page, "Tables 1", { Name: "Plunder", Dice: "two dice" });
  await add(page, "Tables 1, Rows 1", { "Up to": "6", Text: "Nothing" });
  await add(page, "Tables 1, Rows 2", { "Up to": "12", Text: "A chest" });

  await cell(page, "Tables 1", "Dice").and(page.locator("[aria-invalid]")).waitFor();
  await see(page.getByRole("alert"), "Tables › Plunder › Dice");
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /line \d|club\./i);
  await fixture.inspect(page, "a club's settings");
  await type(cell(page, "Tables 1", "Dice"), "2D6");
  await see(page, "Ready to play");
  await page.getByLabel("I only referee").check();
  await button(page, "Start the campaign").tap();

  await button(page, "Make an open invitation").tap();
  const link = await page.getByLabel("Link for Anyone").inputValue();
  const ada = await askForSeat(fixture, link, "Ada");
  await fixture.inspect(ada, "waiting for a seat");
  await reload(ada);
  await see(ada, "You have asked for a seat as Ada");
  const ben = await askForSeat(fixture, link, "Ben");
  const stranger = await askForSeat(fixture, link, "Mal");

  // The owner tries the link, and is still the owner afterwards.
  await page.goto(link);
  await page.getByRole("link", { name: "Open the campaign" }).tap();
  await page.getByRole("link", { name: "3 people are asking for a seat" }).tap();
  await fixture.inspect(page, "people asking for a seat");
  await button(page.getByRole("listitem", { name: "Mal" }), "Turn away…").tap();
  await button(page, "Turn them away").tap();
  await button(page, "Let both in").tap();
  await see(stranger, "has turned down the request for a seat as Mal");
  await see(ada.locator(".masthead-member"), "Ada");
  await see(ben.locator(".masthead-member"), "Ben");
  await ben.goto(link);
  await ben.getByRole("link", { name: "Open the campaign" }).tap();
  await see(ben.locator(".masthead-member"), "Ben");

  await visit(page, "Set-up");
  await button(page, "Change the settings").tap();
  await unfold(page, "Currencies");
  await button(page, /^Gold/).tap();
  await type(cell(page, "Currencies 1", "Name"), "Crowns");
  await add(page, "Currencies 2", { Name: "Glory", Opening: "3" });
  await button(page, "Review…").tap();
  await page.getByLabel("Reason").fill("for the second half");
  await button(page, "Preview").tap();
  await see(page, "What would happen");
  await fixture.inspect(page, "a change of settings");
  await button(page, "Confirm").tap();
  await button(page, "Change the settings").waitFor();

  const muster = fixture.server.in("winter-league");
  assert.equal(await muster("balance gold:ada"), "10");
  assert.equal(await muster("balance glory:ben"), "3");
  assert.match(await muster("do roll table=plunder --as ada --dice 4,4"), /A chest/);
  const settings = await muster("settings");
  assert.match(settings, /id = "gold", name = "Crowns", opening = 10/);
  assert.match(settings, /ranking = \["points", "score-difference", "won", "gold"]/);
  assert.match(settings, /id = "renown", name = "Renown", opening = 0 }/);
  assert.match(settings, /id = "magic-item".*fields = \[\s*{ id = "power", name = "Power" }/s);
});
