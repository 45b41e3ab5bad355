// Renaming or removing what other settings name, in each rule system. Every refusal leads to a control.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { button, see } from "./support/actions";
import { type Fixture, SMALL_PHONE, test } from "./support/fixture";
import {
  agree,
  cell,
  footer,
  pickPreset,
  seeRefusal,
  start,
  type,
  unfold,
} from "./support/new-campaign";

async function begin(fixture: Fixture, page: Page, name: string, preset: string) {
  await page.goto(`http://${fixture.server.web}/#/new`);
  await page.getByLabel("Name of the campaign").fill(name);
  await pickPreset(page, preset);
  return fixture.server.in(name);
}

/** Follows the refusal at the foot, and gives the control that then has the focus. */
async function follow(page: Page, words: string) {
  await seeRefusal(page, words);
  await footer(page).getByTitle("Show it").press("Enter");
  const control = page.locator("[aria-invalid]:focus");
  await control.waitFor();
  return control;
}

test("storm: a side is renamed, the map is cleared and drawn again, and a fixed setting is put back", async (fixture) => {
  const page = await fixture.open(fixture.server.ownerLink, SMALL_PHONE);
  const muster = await begin(fixture, page, "storm", "Storm of chaos");
  await page.getByRole("checkbox", { name: "Reserves" }).check();
  await page.getByLabel("I play The Empire").check();
  await unfold(page, "Seats");
  await type(cell(page, "Seats 2: Name"), "Großstadt");
  await page.getByRole("radio", { name: "I play Großstadt", checked: true }).waitFor();
  await unfold(page, "Kinds");
  await type(cell(page, "Kinds 1: Name"), "Hill fort");

  assert.match(await agree(page, button(page, "Clear the map")), /taken out of Armies/);
  await seeRefusal(page, "Territories There are none. Add one");
  await button(page, "Add a territory").click();
  await button(page, "Add a territory").click();
  await (await follow(page, "The Swords of Chaos › Starts at")).selectOption("New territory");
  await follow(page, "Kurgan Horde › Starts at Choose one.");
  await fixture.inspect(page, "an army with nowhere to start");
  await button(page, "Armies 2: remove").click();
  await button(page, "Armies 3: remove").click();
  await (await follow(page, "Reikland › Starts at")).selectOption("New territory");
  await (
    await follow(page, "Another army starts in New territory")
  ).selectOption("New territory 2");
  await start(page);
  const settings = await muster("settings");
  assert.match(settings, /Reikland"\W+seat = "grossstadt"\W+starts_at = "new-territory-2"/);
  assert.match(settings, /id = "kislev".*seat = "grossstadt"/);
  assert.match(settings, /id = "hill-fort", points = 125/);

  await button(page, "Change the settings").click();
  await unfold(page, "Kinds");
  await type(cell(page, "Kinds 3: Name"), "Waste");
  await see(footer(page), /^Changed: Kinds, Income/);
  await unfold(page, "Armies");
  await button(page, "Add to armies").click();
  await seeRefusal(page, /^Armies.*fixed at the start/);
  await fixture.inspect(page, "a setting that is fixed");
  await agree(page, button(page, "Undo the change"));
  await see(footer(page), /^Changed: Kinds, Income|^Nothing is changed/);
});

test("conquest, march, ambush and a club: what is removed takes along what depends on it", async (fixture) => {
  const page = await fixture.open(fixture.server.ownerLink, SMALL_PHONE);
  const paint = async (brush: string, whose: string, hex: string) => {
    await button(page.getByRole("group", { name: "Brush" }), brush).click();
    await page.getByLabel("Whose it is").selectOption(whose);
    await page.getByLabel("Or by its number").fill(hex);
    await button(page, "Paint it").click();
  };

  const conquest = await begin(fixture, page, "conquest", "Hex conquest");
  await page.getByRole("checkbox", { name: "Reserves" }).uncheck();
  await seeRefusal(page, /^Modules Conquest is always played with reserves/);
  await page.getByRole("checkbox", { name: "Reserves" }).check();
  await paint("Woods", "east", "0505");
  await paint("Home", "west", "0808");
  await paint("Lake", "north", "0101");
  await (await follow(page, "Hexes › 0101 › Owner Lake cannot be owned")).selectOption("");
  await unfold(page, "Seats");
  await type(cell(page, "Seats 2: Name"), "Cathay");
  assert.equal(
    await agree(page, button(page, "Seats 4: remove")),
    "Remove The West? This also removes 1 from Countries.",
  );
  await start(page);
  assert.match(await conquest("settings"), /id = "0505", terrain = "woods".*owner = "cathay"/);
  assert.doesNotMatch(await conquest("settings"), /west|0808/);

  const march = await begin(fixture, page, "march", "Grand march");
  await unfold(page, "Seats");
  await type(cell(page, "Seats 1: Name"), "Averland");
  assert.match(
    await agree(page, button(page, "Seats 4: remove")),
    /removes 1 from Realms and 4 from Formations/,
  );
  await unfold(page, "Terrains");
  await agree(page, button(page, "Terrains 2: remove"));
  await start(page);
  assert.match(await march("settings"), /id = "averland", race = "men"/);
  assert.doesNotMatch(await march("settings"), /"forest"|"rotwarren"/);
  // The server names no setting here, so the page points at the one that was changed.
  await button(page, "Change the settings").click();
  await unfold(page, "Formations");
  await button(page, "Formations 2: remove").click();
  await seeRefusal(page, /^Formations.*cannot change once play has begun/);
  await agree(page, button(page, "Undo the change"));
  await see(footer(page), "Nothing is changed yet.");

  const ambush = await begin(fixture, page, "ambush", "Baggage train");
  await unfold(page, "Seats");
  await type(cell(page, "Seats 2: Name"), "Kislev");
  await agree(page, button(page, "Seats 6: remove"));
  await button(page, "Add to seats").click();
  await type(cell(page, "Seats 6: Name"), "The Sea Wolves");
  await seeRefusal(page, "Forces This has none for The Sea Wolves.");
  await button(page, "Seats 6: remove").click();
  await start(page);
  assert.match(await ambush("settings"), /id = "kislev"[^{[]*general = "Marshal Oster"/);
  assert.doesNotMatch(await ambush("settings"), /reavers/);

  const club = await begin(fixture, page, "club", "Tile empires");
  await see(footer(page), "Ready to play. Players can join later.");
  await unfold(page, "Currencies");
  assert.match(await agree(page, button(page, "Currencies 1: remove")), /scripts name it too/);
  await seeRefusal(page, /^Currencies The actions or scripts/);
  await agree(page, button(page, "Undo the change"));
  await start(page);
  assert.match(await club("settings"), /^ranking = \["tiles", "points", "gold"]/m);
});
