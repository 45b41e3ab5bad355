// Mending the past, naming people and bending a season, all on a phone.
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { eventually, type Fixture, PHONE, test } from "./support/fixture";
import { button, openEntry, openForm, see, seeAt, send, visit } from "./support/actions";

/** Chaos gets 2 CP and goes first, and the Empire gets 2. */
const BEGIN_TURN = "do begin-turn --dice 1,1,1,1,6,1";

async function storm(fixture: Fixture, options = "") {
  return fixture.server.create("war", `--preset storm-of-chaos ${options}`.trim());
}

/** Chaos attacks the Army of Reikland at Altdorf. */
async function battle(fixture: Fixture, options = "") {
  const muster = await storm(fixture, options);
  await muster("override set-position army=swords-of-chaos at=altdorf --reason start --yes");
  for (const line of [BEGIN_TURN, "do pass --as chaos", "do pass --as empire"]) await muster(line);
  return muster;
}

const pick = (form: Locator, field: string, choice: string) =>
  form
    .getByRole("group", { name: field, exact: true })
    .getByRole("radio", { name: choice })
    .check();

const roll = (form: Locator, face: number) =>
  form
    .locator(".die-button")
    .nth(face - 1)
    .click();

async function preview(form: Locator, reason?: string) {
  if (reason) await form.getByLabel("Reason").fill(reason);
  await button(form, "Preview").click();
}

async function confirm(form: Locator) {
  await button(form, "Confirm").click();
  await form.waitFor({ state: "detached" });
}

async function addEdit(form: Locator, words: RegExp, how: string) {
  await button(form, "Add another edit").click();
  const entries = form.getByLabel("Entry to edit");
  const label = await entries.locator("option", { hasText: words }).first().innerText();
  await entries.selectOption({ label });
  await button(form, how).click();
}

async function undo(page: Page): Promise<Locator> {
  await visit(page, "Disputes");
  await button(page, "Undo").click();
  await preview(page.getByRole("dialog"));
  return page.getByRole("dialog");
}

test("one amendment replaces a die and inserts an override, and one undo takes it back", async (fixture) => {
  const muster = await storm(fixture);
  await muster(BEGIN_TURN);
  // The route needs a 3.
  await muster("do move --as chaos army=swords-of-chaos to=kislev --dice 2");
  await muster("do pass --as empire");
  const digest = await muster("digest");
  const page = await fixture.open(await muster("invite referee --name Rita"), PHONE);
  const form = page.getByRole("dialog");

  await openEntry(page, "Kislev");
  await button(page, "Amend").click();
  await preview(form, "it was a five");
  await see(form.getByRole("alert"), /nothing/);
  await form.getByLabel("Replace its dice").check();
  assert.equal(await form.getByLabel("Die 1").inputValue(), "2");
  await form.getByLabel("Die 1").fill("5");

  // A tie for the initiative needs two more dice. This edit is then thought better of.
  await addEdit(form, /Turn 1/, "Change or drop it");
  await form.getByLabel("Replace its dice").check();
  await form.getByLabel("Die 1").last().fill("6");
  await see(form.locator(".die-prompt"), /initiative/i);
  await roll(form, 4);
  await eventually(async () => assert.equal(await form.getByLabel("Die 1").count(), 7));
  await fixture.inspect(page, "an entry's dice");
  await button(form.locator(".edit").last(), "Remove").click();

  await addEdit(form, /Turn 1/, "Insert after it");
  await form.getByLabel("Command").selectOption("set-defence");
  await form.locator('select[name="territory"]').selectOption("praag");
  await form.locator('[name="defence"]').fill("2");
  await fixture.inspect(page, "an inserted override");
  await preview(form);
  await see(form.locator(".consequences li", { hasText: "Inserted" }), "Praag");
  await see(form.locator(".consequences ins"), /\b5\b/);
  await fixture.inspect(page, "a preview of two edits");
  await confirm(form);

  await visit(page, "Map");
  await seeAt(page, "swords-of-chaos", "Kislev");
  await see(page.locator(".entry", { hasText: "Kislev" }), "Typed in by Rita");
  await visit(page, "Chronicle");
  await see(page.locator(".entry", { hasText: "Inserted later" }), "Praag");
  await see(page.locator(".entry:not(.void)", { hasText: "stands as" }), /Empire pass/);
  await see(page.locator(".entry.void", { hasText: "rolled 2" }), "now reads as");

  await undo(page);
  await see(form.getByRole("region", { name: "What goes" }), "it was a five");
  await fixture.inspect(page, "an undo of an amendment");
  await confirm(form);
  assert.equal(await muster("digest"), digest);
});

test("a new winner asks for the other side's retreat, and losses are mended from the statement", async (fixture) => {
  const muster = await battle(fixture, "--with reserves");
  for (const line of [
    "report --as chaos battle=altdorf winner=chaos losses.0.army=reikland losses.0.points=300",
    "confirm --as empire battle=altdorf",
    "retreat --as empire army=reikland to=nuln --dice 6",
    "begin-turn --dice 1,1,1,1,6,1",
  ])
    await muster(`do ${line}`);
  const page = await fixture.open(await muster("invite referee"), PHONE);
  const form = page.getByRole("dialog");

  await visit(page, "Books");
  await page.locator('a[href$="reikland"]').first().click();
  await button(page, "Correct the losses").waitFor();
  await fixture.inspect(page, "a statement with losses");
  await button(page, "Correct the losses").click();
  await form.locator('[name="losses.0.points"]').fill("250");
  await pick(form, "Winner", "Empire");
  await fixture.inspect(page, "a report being amended");
  await preview(form, "the sheet was misread");
  await see(form.locator(".consequences del"), "300");
  const missing = form.getByRole("region", { name: "Never given" });
  await see(missing, "Chaos");
  assert.equal(await button(form, "Confirm").count(), 0);
  // Turn 2 cannot begin before the retreat, which is no reason to drop it.
  await see(form, "1 later command may depend on that");
  assert.equal(await form.getByRole("checkbox", { name: /^Drop #/ }).count(), 1);
  await fixture.inspect(page, "a missing retreat");

  await button(missing, "Retreat").click();
  await pick(form, "To", "Talabheim");
  await form.getByLabel("Give it real dice").check();
  await roll(form, 6);
  await form.getByRole("checkbox", { name: /^Drop #\d+: .*Nuln/ }).check();
  await fixture.inspect(page, "a retreat being inserted");
  await preview(form);
  await confirm(form);
  await see(page.locator("tfoot"), "1,750");
  await visit(page, "Map");
  await seeAt(page, "swords-of-chaos", "Talabheim");
  await seeAt(page, "reikland", "Altdorf");
  await see(page.getByRole("banner"), "Turn 2");
});

test("a dispute follows its entry, takes a real correction, and reopens when that is undone", async (fixture) => {
  const muster = await storm(fixture, "--with reserves");
  await muster(BEGIN_TURN);
  const [begun] = (await muster("head")).split(" ");
  await muster("adjust reserve:chaos 100 --reason prize --yes");
  const [prize] = (await muster("head")).split(" ");
  await muster(`dispute open --entry ${prize}`, "Too much");
  await muster(`amend --insert-after ${begun} pass --as chaos --reason forgotten --yes`);
  await muster("adjust reserve:chaos -50 --reason halved --yes");
  const page = await fixture.open(await muster("invite referee --name Rita"), PHONE);
  const form = page.getByRole("dialog");

  await visit(page, "Disputes");
  const dispute = page.locator("[data-dispute]");
  await see(dispute, new RegExp(`Against #${prize}, which now stands as #\\d+`));
  assert.equal(await page.locator(".entry.void").count(), 0);
  await button(dispute, "Give a ruling").click();
  await form.getByLabel("Your ruling").fill("Half of it goes back");
  const corrections = form.getByLabel("The correction that put it right");
  await corrections.selectOption({ index: 1 });
  // None, two adjustments and the amendment: neither the invitation nor any play.
  assert.equal(await corrections.locator("option").count(), 4);
  await button(form, "End the dispute").click();
  await see(dispute, "Ruled on");
  await see(dispute, "Rita (Referee)");

  await undo(page);
  await see(form.getByRole("region", { name: "What goes" }), "50");
  await see(form.locator(".notice"), /open/);
  await confirm(form);
  await button(dispute, "Give a ruling").waitFor();
  await see(dispute, "Half of it goes back");
  await fixture.inspect(page, "a reopened dispute");
});

test("people and the campaign are renamed, a battle is called off and a module comes on", async (fixture) => {
  const muster = await battle(fixture);
  const ada = await fixture.open(await muster("invite chaos --name Ada"), PHONE);
  const referee = await fixture.open(await muster("invite referee"), PHONE);

  await visit(ada, "Now");
  await see(ada.locator(".verbs li").first(), "Report");
  assert(!(await button(ada, "Note").isVisible()));
  await ada.getByText("At any time").click();
  await fixture.inspect(ada, "a player's orders");
  const note = await openForm(ada, "Note");
  await note.locator('[name="text"]').fill("<b>Fog</b> all day");
  await send(note);
  await visit(ada, "Chronicle");
  await ada.getByTitle("Who you are").click();
  await button(ada, "Change your name").click();
  await ada.getByLabel("New name").fill("Ada <i>L</i>");
  await fixture.inspect(ada, "a change of name");
  await button(ada, "Change the name").click();
  await ada.getByLabel("Member").selectOption({ label: "Ada <i>L</i>" });
  await see(ada, "2 entries");
  await see(ada.locator(".entry", { hasText: "<b>Fog</b> all day" }), "Ada <i>L</i> (Chaos)");

  await visit(referee, "Set-up");
  await button(referee, "Rename the campaign").click();
  await referee.getByLabel("New name").fill("The Long Winter");
  await button(referee, "Change the name").click();
  await see(ada.getByRole("banner"), "The Long Winter");
  await button(referee.getByRole("row", { name: /^Ada/ }), "Rename…").click();
  await referee.getByLabel("New name").fill("Adah");
  await button(referee, "Change the name").click();
  await see(ada.getByRole("banner"), "Adah");

  await visit(referee, "Battles");
  await button(referee, "Void battle").click();
  await send(referee.getByRole("dialog"));
  const calledOff = referee.getByRole("group", { name: "Ended with no result" });
  await see(calledOff, "Altdorf");
  assert.doesNotMatch(await referee.locator("main").innerText(), /draw/i);
  await fixture.inspect(referee, "a battle that was called off");

  await muster("do retreat --as chaos army=swords-of-chaos to=nuln");
  await visit(ada, "Now");
  await see(ada.getByRole("group", { name: "Players" }), "Adah");
  await see(ada.getByRole("group", { name: "Standings" }), "Chaos");
  assert.equal(await button(ada.locator(".verbs"), "Roster").count(), 0);
  const adding = await openForm(referee, "Add module");
  await adding.locator('[value="casualties"]').check();
  await preview(adding, "the club voted");
  await confirm(adding);
  await button(ada.locator(".verbs"), "Roster").waitFor();
});
