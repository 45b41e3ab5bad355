// Forms on the smallest phone: Back, lists as tables, terms and warnings, real dice and photographs.
import assert from "node:assert/strict";
import { randomFillSync } from "node:crypto";
import type { Locator, Page } from "playwright-core";
import { PNG } from "pngjs";
import { eventually, type Fixture, PHONE, test } from "./support/fixture";
import { button, giveDice, goTo, openEntry, openForm, see, send, visit } from "./support/actions";

const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };

const field = (form: Locator, key: string) => form.locator(`[name="${key}"]`);
const holds = (control: Locator, value: string) =>
  eventually(async () => assert.equal(await control.inputValue(), value));
const closed = (form: Locator) => form.waitFor({ state: "detached" });
const isOn = (page: Page, title: string) =>
  page.waitForFunction((title) => document.title.startsWith(title) && !history.state, title);
const sendButton = (form: Locator) => form.locator(".dialog-foot > button");

/** Chaos and the Empire meet at Altdorf. */
async function battle(fixture: Fixture, options: string) {
  const muster = await fixture.server.create("war", `--preset storm-of-chaos ${options}`);
  await muster("override set-position army=swords-of-chaos at=altdorf --reason start --yes");
  for (const line of ["begin-turn --dice 1,1,1,1,6,1", "pass --as chaos", "pass --as empire"])
    await muster(`do ${line}`);
  return muster;
}

const roster = (names: string[]) =>
  names.flatMap((name, row) =>
    [`name=${name}`, "models=10", "points=100"].map((part) => `units.${row}.${part}`),
  );

test("Back closes a form, and a roster and the fallen are edited as tables", async (fixture, note) => {
  const muster = await battle(fixture, "--with casualties");
  const names = [..."ABCDEFGHIJKL"].map((letter) => `Wildwood Spears ${letter}`);
  await muster("do roster --as empire army=reikland", ...roster(names));
  const page = await fixture.open(await muster("invite empire"), SMALL);
  const form = page.getByRole("dialog");
  const army = page.locator('[data-army="reikland"]');
  await visit(page, "Now");
  await visit(page, "Armies");

  await button(army, "Roster").click();
  await form.waitFor();
  await page.goBack();
  await closed(form);
  await isOn(page, "Armies");
  // However else it goes, one Back is then enough to leave the page.
  for (const leave of [
    () => button(form, "Close").click(),
    () => page.keyboard.press("Escape"),
    () => page.reload(),
  ]) {
    await button(army, "Roster").click();
    await form.waitFor();
    await leave();
    await isOn(page, "Armies");
    await page.goBack();
    await isOn(page, "Now");
    await page.goForward();
  }
  await button(army, "Roster").click();
  await form.evaluate((dialog) =>
    dialog.append(Object.assign(document.createElement("a"), { href: "#/books", text: "A link" })),
  );
  await form.getByRole("link").click();
  await closed(form);
  await isOn(page, "Books");
  await page.goBack();
  await isOn(page, "Armies");

  await button(army, "Roster").click();
  await holds(field(form, "units.11.name"), "Wildwood Spears L");
  const units = form.getByRole("table", { name: "Units" });
  assert.deepEqual(await units.locator("th").allInnerTexts(), ["Name", "Models", "Points"]);
  // Three boxes and a button for each of twelve units, and for the blank row.
  const controls = await units.locator("input, select, textarea, button").count();
  assert.equal(controls, 4 * 13);
  note(`a roster of 12 units has ${controls} controls`);
  assert(await field(form, "units.0.name").evaluate((box) => box.scrollHeight <= box.clientHeight));
  const second = form.getByRole("rowgroup", { name: "Units, row 2", exact: true });
  for (const [typed, said] of [
    ["-5", /^Points in row 2 .*cannot be .5\./],
    ["99999999999999999999", /^\W?Points\b.* (is too large|is not a whole number)/],
  ] as const) {
    await field(form, "units.1.points").fill(typed);
    await see(second.getByRole("alert"), said);
  }
  await fixture.inspect(page, "a roster with a slip");
  await button(form, "More of row 2").click();
  await fixture.inspect(page, "a roster's row, unfolded");
  for (const key of ["name", "models", "points"]) await field(form, `units.1.${key}`).fill("");
  await field(form, "units.1.role").selectOption("");
  await sendButton(form).click();
  await see(second.getByRole("alert"), "Fill in this row, or remove it.");
  await button(form, "Remove row 2").click();
  await field(form, "units.0.models").fill("7");
  await send(form);
  assert.match(await muster("table rosters"), /Spears A.*\t7\t100\t/);
  assert.doesNotMatch(await muster("table rosters"), /Spears B/);

  const fallen = ["a", "c", "d"].flatMap((letter, row) => [
    `fallen.${row}.unit=wildwood-spears-${letter}`,
    `fallen.${row}.models=2`,
  ]);
  await muster("do report --as empire battle=altdorf winner=draw", ...fallen);
  const referee = await fixture.open(await muster("invite referee"), SMALL);
  await openEntry(referee, /report/);
  await button(referee, "Amend").click();
  const amendment = referee.getByRole("dialog");
  const third = amendment.getByRole("rowgroup", { name: "Fallen, row 3" });
  await third.getByLabel("Models").fill("4");
  // The whole name is drawn, on as many lines as it needs.
  const menu = third.locator(".wrapping-menu");
  assert.equal(await menu.getAttribute("data-text"), "Wildwood Spears D");
  assert(await menu.evaluate((box) => box.scrollWidth <= box.clientWidth));
  await fixture.inspect(referee, "the fallen, being amended");
  await amendment.getByLabel("Reason").fill("miscounted");
  await button(amendment, "Preview").click();
  await button(amendment, "Confirm").click();
  await closed(amendment);

  const pass = await fixture.server.create("pass", "--preset baggage-train");
  await goTo(page, await pass("invite empire"));
  await button(page, "File force").click();
  await holds(field(form, "general"), "Marshal Oster");
  await holds(field(form, "units.0.name"), "Town Pikes");
  await fixture.inspect(page, "a force being filed");
  await field(form, "general").fill("Marshal Ney");
  await send(form);
  await see(page, "Marshal Ney");
});

const NEIGHBOURS = `
system = "conquest"
seats = [{ id = "north", name = "the North" }, { id = "south", name = "the South" }]
[conquest]
countries = [{ id = "north", home = "0303" }, { id = "south", home = "0808" }]
armies = [{ name = "Wolves", seat = "north", points = 3000 }]`;

test("terms and warnings are seen before an order goes", async (fixture) => {
  const file = fixture.server.write("war.toml", NEIGHBOURS);
  const war = await fixture.server.create("war", `--file ${file}`);
  await war("do begin-turn");
  const propose = "do propose-treaty --as north partners.0.seat=south name=Peace";
  await war(`${propose} turns=6 penalty=600`);
  await war(`${propose} turns=20 penalty=50`, "terms=The South pays tribute");
  const page = await fixture.open(await war("invite south"), SMALL);
  const form = await openForm(page, "Accept treaty");
  await form.getByRole("radio", { name: /Peace.*6 turns/ }).waitFor();
  await form.getByRole("radio", { name: /Peace.*20 turns/ }).check();
  await see(form.getByRole("group", { name: "Terms" }), /20 turns.*50 points.*pays tribute/);
  await fixture.inspect(page, "a treaty's terms");
  await send(form);

  const march = await fixture.server.create("march", "--preset grand-march");
  await march("do begin-turn --dice 2,3");
  await goTo(page, await march("invite albrand"));
  await openForm(page, "Plan");
  await form.getByRole("radio", { name: "Albrand Vanguard" }).check();
  await sendButton(form).click({ trial: true });
  // Rain leaves 3 MP, and the way there takes 3½. The button is pressed before the server has said so.
  let answer = () => {};
  const held = new Promise<void>((resolve) => (answer = resolve));
  await page.route(/FillForm$/, (route) => held.then(() => route.continue()).catch(() => {}));
  await field(form, "to").selectOption("0903");
  await sendButton(form).press("Enter");
  answer();
  const warnings = form.locator(".dialog-foot").getByRole("group", { name: "Warnings" });
  await see(warnings, "0803");
  await sendButton(form).click({ trial: true });
  await page.keyboard.press("Enter");
  await field(form, "forced").press("Enter");
  assert(await warnings.evaluate((element) => element === document.activeElement));
  await fixture.inspect(page, "a warning");
  assert.doesNotMatch(await march("table orders"), /0903/);
  await field(form, "forced").fill("1");
  await warnings.waitFor({ state: "detached" });
  await send(form);
  assert.match(await march("table orders"), /0903/);
});

/** A picture that PNG cannot compress: a gradient, with a camera's grain. */
function photograph(): Buffer {
  const png = new PNG({ width: 2000, height: 1500 });
  randomFillSync(png.data);
  for (let at = 0; at < png.data.length; at++)
    png.data[at] = at % 4 === 3 ? 255 : (at % 8000) / 40 + (png.data.readUInt8(at) % 12);
  return PNG.sync.write(png, { filterType: 0, deflateLevel: 1 });
}

test("real dice are shown before they are sent, block nothing, and carry no photograph", async (fixture, note) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos --with casualties");
  await muster("override set-position army=swords-of-chaos at=altdorf --reason start --yes");
  const referee = await fixture.open(await muster("invite referee"), SMALL);
  let sent = 0;
  referee.on("request", (request) => (sent += request.postDataBuffer()?.length ?? 0));
  const turn = await openForm(referee, "Begin turn");
  await turn.getByText("Note, photograph, real dice").click();
  const buffer = photograph();
  await turn
    .getByLabel("Photograph or files")
    .setInputFiles({ name: "table.png", mimeType: "image/png", buffer });
  await see(turn, "table.png will be sent as a JPEG");
  await turn.getByLabel("I roll real dice").check();
  const head = await muster("head");
  await sendButton(turn).click();
  // The last two are for the initiative, which the Empire would win.
  await giveDice(turn, [1, 1, 1, 1, 2, 3]);
  await button(turn, "Change die 5, which shows 2").click();
  await fixture.inspect(referee, "a die being changed");
  await turn.locator(".die-button").nth(5).click();
  await button(turn, "Change die 5, which shows 6").waitFor();
  await button(turn, "Change die 6, which shows 3").waitFor();
  await fixture.inspect(referee, "all the dice");
  assert.equal(await muster("head"), head);
  await button(turn, "Begin turn, with these dice").click();
  await closed(turn);
  await openEntry(referee, "table.jpg");
  const label = await button(referee, /^table\.jpg/).innerText();
  const kept = 1000 * Number(label.replace(/\D/g, ""));
  note(`a picture of ${buffer.length} bytes was kept as ${kept}, and ${sent} were sent in all`);
  assert(kept < buffer.length / 4);
  assert(sent > kept - 1000 && sent < kept + 20_000, `${sent} bytes were sent`);

  // This player's browser remembers real dice, from when the campaign allowed them.
  const page = await fixture.open(await muster("invite chaos"), SMALL);
  await page.evaluate(() => localStorage.setItem("muster.real-dice/war", "yes"));
  const form = await openForm(page, "Pass");
  await sendButton(form).click({ trial: true });
  assert.equal(await form.getByLabel("I roll real dice").count(), 0);
  await button(form, "Pass").click();
  await closed(form);

  await muster("set physical_dice=anyone --yes --reason trust");
  await muster("do pass --as empire");
  const fallen = "fallen.0.unit=Spears fallen.0.models=2 fallen.0.cost=10";
  await muster(`do report --as empire battle=altdorf winner=draw ${fallen}`);
  await openForm(page, "Confirm");
  for (const [key, value] of Object.entries({ unit: "Marauders", models: "1", cost: "5" }))
    await field(form, `fallen.0.${key}`).fill(value);
  assert(await form.getByLabel("I roll real dice").isChecked());
  await see(form.getByRole("group", { name: "Warnings" }), "cannot take real dice");
  await fixture.inspect(page, "an order that cannot take real dice");
  await button(form, "Confirm, with Muster's dice").click();
  await closed(form);
  assert.match(await muster("log"), /Marauders/);
});
