// Nobody agrees to what they have not seen: drafts, replaced reports, losses and previews.
import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { type Fixture, eventually, PHONE, test } from "./support/fixture";
import {
  button,
  openEntry,
  openForm,
  outbox,
  piece,
  see,
  seeAt,
  send,
  visit,
} from "./support/actions";

const SETTINGS = `
system = "conquest"
seats = [{ id = "north", name = "the North" }, { id = "south", name = "the South" }]
[conquest]
countries = [{ id = "north", home = "0303" }, { id = "south", home = "0808" }]
hexes = [{ id = "0304", terrain = "farmland" }, { id = "0302", terrain = "hills" }]
armies = [{ name = "Wolves", seat = "north", points = 3000 }, { name = "Lions", seat = "south", points = 3000 }]`;

async function conquest(fixture: Fixture) {
  const muster = await fixture.server.create(
    "war",
    `--file ${fixture.server.write("war.toml", SETTINGS)}`,
  );
  await muster("do begin-turn");
  return muster;
}

/** Chaos and the Empire meet at Altdorf. */
async function battle(fixture: Fixture, options = "") {
  const muster = await fixture.server.create("war", `--preset storm-of-chaos ${options}`.trim());
  await muster("override set-position army=swords-of-chaos at=altdorf --reason start --yes");
  for (const line of ["begin-turn --dice 1,1,1,1,6,1", "pass --as chaos", "pass --as empire"])
    await muster(`do ${line}`);
  return muster;
}

test("a drafted order shows to its seat alone, and is amended within the entry that sent it", async (fixture) => {
  const muster = await conquest(fixture);
  const north = await fixture.open(await muster("invite north"), PHONE);
  const mate = await fixture.open(await muster("invite north"), PHONE);
  const referee = await fixture.open(await muster("invite referee"), PHONE);
  await visit(mate, "Now");
  const head = await muster("head");
  await piece(north, "north-wolves").tap();
  await north.locator('[data-target="0304"]').tap();
  const latest = north.locator(".latest-entry");
  await see(latest, "In your draft");
  await see(latest, "0304");
  assert.equal(await latest.getByRole("link").count(), 0);
  await see(mate.locator(".section", { hasText: "Your sealed orders" }), "0304");
  assert.equal(await muster("head"), head);

  await send(await openForm(mate, "Ready"));
  await visit(north, "Chronicle");
  await see(north.getByRole("list", { name: "Sealed orders that it sent" }), /Move: .*0304/);
  await openEntry(referee, /North.* ready/);
  await button(referee, "Amend order 1").click();
  const form = referee.getByRole("dialog");
  await form.locator('[name="to"][value="0302"]').check();
  await form.getByLabel("Reason").fill("misread");
  await button(form, "Preview").click();
  await button(form, "Confirm").click();
  await see(north.getByRole("list", { name: "Sealed orders that it sent" }), /Move: .*0302/);
  await muster("do ready --as south");
  await visit(north, "Map");
  await seeAt(north, "north-wolves", "0302");

  await visit(referee, "Disputes");
  await button(referee, "Undo").click();
  await button(form, "Preview").click();
  await see(form.getByRole("region", { name: "Already seen" }), "Opened a secret");
});

test("a report that was replaced behind an open form is not confirmed unread", async (fixture) => {
  const muster = await battle(fixture);
  await muster("do report --as chaos battle=altdorf winner=empire");
  const page = await fixture.open(await muster("invite empire"), PHONE);
  const form = await openForm(page, "Confirm");
  await see(form, "A win for the Empire");
  await muster("do report --as chaos battle=altdorf winner=chaos");
  // A press before the page itself has caught up would be refused twice.
  for (const part of [form, page.locator("table")]) await see(part, "A win for Chaos");
  const head = await muster("head");
  await button(form, "Confirm").click();
  await see(form.getByRole("alert"), /Empire.*Chaos/);
  await fixture.inspect(page, "a replaced report");
  assert.equal(await muster("head"), head);

  await button(form, "I have read what changed").click();
  await send(form);
  assert.notEqual(await muster("head"), head);
});

async function acceptsNothing(form: Locator, muster: (line: string) => Promise<string>) {
  const head = await muster("head");
  const accept = button(form, "Accept treaty");
  // A press that comes while the form is changing may be ignored.
  await eventually(async () => {
    await Promise.all([form.page().waitForResponse(/Submit$/, { timeout: 3000 }), accept.click()]);
  });
  assert.equal(await muster("head"), head, "a treaty was accepted");
  await see(form, "is no longer there");
}

test("an open form does not pass to another offer when its own is withdrawn", async (fixture) => {
  const muster = await conquest(fixture);
  const propose = "do propose-treaty --as north partners.0.seat=south";
  await muster(`${propose} name=Peace turns=6 penalty=600`);
  const page = await fixture.open(await muster("invite south"), PHONE);
  const form = await openForm(page, "Accept treaty");
  await see(form, "6 turns with a penalty of 600 points");
  await eventually(async () =>
    assert(await form.getByRole("radio", { name: "Peace" }).isChecked()),
  );
  await muster("do decline-treaty --as north treaty=peace");
  await muster(`${propose} name=Truce turns=20 penalty=6000`);
  await see(form, "is no longer there");
  await acceptsNothing(form, muster);
  await fixture.inspect(page, "a withdrawn offer");
});

test("a form keeps its withdrawn offer when the page has not yet heard of the change", async (fixture) => {
  const muster = await conquest(fixture);
  const propose = "do propose-treaty --as north partners.0.seat=south";
  await muster(`${propose} name=Peace turns=6 penalty=600`);
  const page = await fixture.open(await muster("invite south"), PHONE);
  await visit(page, "Now");
  // The page stays behind, and the form's question about Peace arrives after the change.
  await page.route(/GetView$/, () => {});
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(/FillForm$/, async (route) => {
    if (route.request().postDataBuffer()?.includes("peace")) await released;
    await route.continue().catch(() => {});
  });
  const form = await openForm(page, "Accept treaty");
  await form.getByRole("radio", { name: "Peace", checked: true }).waitFor();
  await muster("do decline-treaty --as north treaty=peace");
  await muster(`${propose} name=Truce turns=20 penalty=6000`);
  release();
  await see(form, "is no longer there");
  await acceptsNothing(form, muster);
});

test("a Close phase form does not close the next phase", async (fixture) => {
  const muster = await conquest(fixture);
  const page = await fixture.open(await muster("invite referee"), PHONE);
  const form = await openForm(page, "Close phase");
  for (const line of ["ready --as north", "ready --as south", "begin-turn"])
    await muster(`do ${line}`);
  await see(page.locator(".masthead"), "Turn 2");
  const head = await muster("head");
  await button(form, "Close phase").click();
  await button(form, "I have read what changed").waitFor();
  assert.equal(await muster("head"), head);
});

test("a roster that would lose honours says which, and asks", async (fixture) => {
  const muster = await fixture.server.create(
    "war",
    "--preset storm-of-chaos --with casualties,veterans",
  );
  const units = ["Greatswords", "Halberdiers"].flatMap((name, row) =>
    [`name=${name}`, "models=20", "points=200"].map((field) => `units.${row}.${field}`),
  );
  await muster("do roster --as empire army=reikland", ...units);
  for (const unit of ["greatswords", "halberdiers"])
    await muster(`do elite --as empire army=reikland unit=${unit} rerolls=1`);
  const page = await fixture.open(await muster("invite empire"), PHONE);
  await visit(page, "Armies");
  const army = page.locator('[data-army="reikland"]');
  const form = page.getByRole("dialog");
  const head = await muster("head");

  await button(army, "Roster").click();
  const name = (row: number) => form.locator(`[name="units.${row}.name"]`);
  const question = form.getByRole("group", { name: "Drop honours" });
  const yes = question.getByRole("radio", { name: /^Yes/ });
  await eventually(async () => assert.equal(await name(1).inputValue(), "Halberdiers"));
  await name(1).fill("Pikemen");
  await see(question, /would lose.*Halberdiers/);
  await button(form, "Roster").click();
  await question.getByRole("alert").waitFor();
  assert(!(await yes.isChecked()));
  await yes.check();
  // What was agreed to was the loss of one unit's.
  await name(0).fill("Archers");
  await see(question, /would lose.*Greatswords/);
  assert(!(await yes.isChecked()));
  await button(form, "Close").click();

  await button(army, "Import a roster").click();
  await form.getByLabel("A BattleScribe").setInputFiles({
    name: "list.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("name,models,points\nPikemen,20,200\n"),
  });
  await button(form, "File this roster").click();
  await see(form.getByRole("alert"), /would lose.*Greatswords/);
  assert.equal(await muster("head"), head);
  await button(form, "File it, and lose them").click();
  await see(army, "Pikemen");
});

test("an undo lists the dice that were seen and offers fresh ones, and a preview lists changed settings", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos");
  await muster("do begin-turn");
  const page = await fixture.open(await muster("invite referee"), PHONE);
  await visit(page, "Disputes");
  const form = page.getByRole("dialog");
  await button(page, "Undo").click();
  await button(form, "Preview").click();
  const seen = form.getByRole("region", { name: "Already seen" });
  await see(seen, "same dice again");
  // A turn begins with six dice. A tie for the initiative adds more, and then all are folded away.
  const fold = seen.getByText(/^The \d+ dice$/);
  if (await fold.isVisible()) await fold.click();
  await seen.locator(".die").nth(5).waitFor();
  await fixture.inspect(page, "an undo's preview");
  await form.getByLabel("Roll afresh").check();
  await form.getByLabel("Reason").fill("seen too soon");
  await button(form, "Preview").click();
  await see(seen, "rolled afresh");
  await button(form, "Confirm").click();
  await form.waitFor({ state: "detached" });
  assert.match(await muster("log --json"), /"reroll":\s*true/);

  await muster("set physical_dice=anyone seats.0.name=Marauders --yes --reason tidying");
  await button(page, "Undo").click();
  await button(form, "Preview").click();
  await see(form.getByRole("row", { name: /physical.dice/i }), "anyone");
  await see(form.getByRole("group", { name: "Changes to the game" }), "Marauders");
});

test("an amendment that needs a new roll says that it stops early, and drops only what is ticked", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos");
  for (const line of [
    "begin-turn --dice 2,1,1,1,6,1",
    "move --as chaos army=swords-of-chaos to=kislev --dice 6",
    "pass --as empire",
  ])
    await muster(`do ${line}`);
  await muster("do move --as chaos army=swords-of-chaos to=erengrad --dice 6");
  const page = await fixture.open(fixture.relay.link(await muster("invite referee")), PHONE);
  const digest = await muster("digest");
  await openEntry(page, "to Kislev");
  await button(page, "Amend").click();
  const form = page.getByRole("dialog");
  await form.getByRole("radio", { name: "Kurgan Horde" }).check();
  await form.locator('[name="to"][value="hel-fenn"]').check();
  await form.getByLabel("Reason").fill("the other army");
  await button(form, "Preview").click();
  await see(form, "This preview stops early");
  // Swords that never left Erengrad cannot march back there. The refusal is lost on the way.
  await Promise.all([fixture.relay.plan("Amend", "lose-reply"), button(form, "Confirm").click()]);
  await see(outbox(page), "No answer yet");
  fixture.relay.mend();
  await see(outbox(page), /That order was refused/);
  await see(outbox(page), "would no longer stand");
  await button(outbox(page), "OK").click();
  assert.equal(await muster("digest"), digest);

  const back = form.getByRole("checkbox", { name: /^Drop #\d+: .*Kislev to Erengrad/ });
  assert(!(await back.isChecked()));
  assert.equal(await button(form, "Confirm").count(), 0);
  await fixture.inspect(page, "an amendment that would drop a command");
  await back.check();
  await button(form, "Preview").click();
  await button(form, "Confirm").click();
  await form.waitFor({ state: "detached" });
  const log = await muster("log");
  assert.match(log, /Empire pass/);
  assert.doesNotMatch(log, /Kislev to Erengrad/);
});
