// Spreadsheets, a roster and a turn sheet, all brought in through the browser.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { PHONE, test } from "./support/fixture";
import { button, see, visit } from "./support/actions";

const csv = (name: string, text: string, encoding: BufferEncoding = "utf8") => ({
  name,
  mimeType: "text/csv",
  buffer: Buffer.from(text, encoding),
});
const fixtureFile = (name: string) =>
  join(process.env.MUSTER_SOURCE_DIR ?? ".", "tests/fixtures", name);

test("a campaign starts from an organiser's files", async (fixture) => {
  const page = await fixture.open(fixture.server.ownerLink);
  await page.getByLabel("Name of the campaign").fill("Isles");
  await page.getByRole("radio", { name: "Storm of chaos" }).check();
  const download = page.waitForEvent("download");
  await button(page.getByRole("group", { name: "Templates" }), "Routes").click();
  assert.match(
    await readFile(await (await download).path(), "utf8"),
    /^\uFEFFfrom,to,difficulty\nerengrad,praag,3\n/,
  );

  await page.getByText("As a file").click();
  const toml = page.getByLabel("Read settings from a file");
  await toml.setInputFiles(csv("a.toml", "system = 'storm'\n[storm]\ncp_die = 1\nroad_cp = 0\n"));
  await see(page, "a.toml line 3: storm.cp_die");
  await see(page, "a.toml line 4: storm.road_cp");
  await toml.setInputFiles(
    csv("a.toml", "\uFEFFsystem = 'storm'\r\nmodules = ['Reserves']\r\n", "utf16le"),
  );
  await page.getByRole("checkbox", { name: "Reserves", checked: true }).waitFor();

  const tables = page.getByLabel("Tables as CSV");
  await tables.setInputFiles([
    csv(
      "territories.csv",
      "Our isles\r\nName;Kind;DV\r\nÎle d'Or;Castle;2\r\nHolm;Wild;0\r\nSkerry;Wild;0\r\n",
      "latin1",
    ),
    csv("routes.csv", "from,to,difficulty\nHolm,Ile d'Or,9\n<b>Eyot</b>,Skerry,3\n"),
    csv(
      "armies.csv",
      "name\tside\tat\tpoints\nReavers\tChaos\tHolm\t1.800\nWatch\tthe Empire\tSkerry\t\n",
    ),
  ]);
  await page
    .getByRole("group", { name: "Encoding of territories.csv" })
    .getByRole("button", { name: "windows-1252" })
    .click();
  await see(page, "2 faults found, and nothing was imported.");
  await see(page, "routes.csv row 2, column C (difficulty): it cannot be 9");
  await see(
    page,
    'routes.csv row 3, column A (from): there is no territory with the id "<b>Eyot</b>"',
  );
  await see(page, "could not be used");
  await fixture.inspect(page, "faults in tables");
  await tables.setInputFiles(
    csv("routes.csv", "from,to,difficulty\nHolm,Ile d'Or,2\nHolm,Skerry,3\n"),
  );
  await see(page, "Ready to play: 2 sides and 3 places.");
  await tables.setInputFiles(csv("balances.csv", "Side,Reserve\nEmpire,1 234\n"));
  await see(page, "1 row of balances");
  await page.getByLabel("I only referee").check();
  await button(page, "Start the campaign").click();
  await button(page.getByRole("group", { name: "As spreadsheets" }), "Territories").waitFor();

  const muster = fixture.server.in("isles");
  assert.match(await muster("table territories"), /Île d'Or\t+2/);
  assert.equal(await muster("balance army:reavers"), "1800");
  assert.equal(await muster("balance reserve:empire"), "1234");
});

test("a player corrects a roster on a phone, and the referee enters a paper turn", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos --with casualties");
  const link = async (whom: string) =>
    `http://${fixture.server.web}/war#${await muster(`invite ${whom} --token-only`)}`;
  const player = await fixture.open(await link("empire"), PHONE);
  await visit(player, "Armies");
  await button(player.locator('[data-army="reikland"]'), "Import a roster").click();
  const roster = player.getByRole("dialog");
  await roster.getByLabel("A BattleScribe").setInputFiles(fixtureFile("too-large.rosz"));
  await see(roster, "unpacks to more than");
  await roster.getByLabel("A BattleScribe").setInputFiles(fixtureFile("border-watch.rosz"));
  await see(roster, "6 units, 72 models, 800 points.");
  await see(roster, "Check the 2 units marked below.");
  await roster.getByLabel("Models in Ballistae").fill("2");
  await see(roster, "6 units, 66 models, 800 points.");
  await fixture.inspect(player, "a roster's preview");
  await assert.rejects(muster("roster show reikland"), /no roster/);
  await button(roster, "File this roster").click();
  await roster.waitFor({ state: "detached" });
  await see(player.locator('[data-army="reikland"]'), "Gräfin Odile");
  assert.match(await muster("roster show reikland"), /Ballistae\t.*\t2\t110/);

  const referee = await fixture.open(await link("referee"));
  await visit(referee, "Now");
  await button(referee, "Import a turn sheet").click();
  const sheet = referee.getByRole("dialog");
  const turn = (to: string) =>
    csv(
      "turn.csv",
      `seat,verb,army,to,dice\n,begin-turn,,,3 4 1 1 6 1\nchaos,move,swords-of-chaos,${to},4\n`,
    );
  const head = await muster("head");
  await sheet.getByLabel("The sheet, as CSV").setInputFiles(turn("Prag"));
  await see(sheet, "turn.csv row 3, column D (to)");
  await sheet.getByLabel("The sheet, as CSV").setInputFiles(turn("Praag"));
  await see(sheet, "march from Erengrad to Praag");
  await fixture.inspect(referee, "a turn sheet's preview");
  assert.equal(await muster("head"), head);
  await button(sheet, "Give 2 orders").click();
  await sheet.waitFor({ state: "detached" });
  assert.match(await muster("table armies --format csv"), /swords-of-chaos,chaos,praag/);
});

/** In windows-1250, Ł is the byte that windows-1252 has for £. */
const inWindows1250 = (name: string, text: string) =>
  csv(name, text.replaceAll("Ł", "\xa3"), "latin1");

async function pickCentralEuropean(page: Page, name: string) {
  const encodings = page.getByRole("group", { name: `Encoding of ${name}` });
  await see(encodings.getByRole("button", { name: "windows-1252" }), "£owcy");
  await see(encodings.getByRole("button", { name: "windows-1250" }), "Łowcy");
  assert.doesNotMatch(await page.locator("body").innerText(), /--encoding/);
  await encodings.getByRole("button", { name: "windows-1250" }).tap();
  await encodings.waitFor({ state: "detached" });
}

test("a roster and a turn sheet that are not UTF-8 wait for their encoding to be picked", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset hex-conquest --with casualties");
  const page = await fixture.open(await muster("invite north"), PHONE);
  await visit(page, "Armies");
  await button(page, "Import a roster").tap();
  const dialog = page.getByRole("dialog");
  await dialog
    .getByLabel("A BattleScribe")
    .setInputFiles(inWindows1250("army.csv", "name,models,points\nGuard,5,50\nŁowcy,10,100\n"));
  await see(dialog, "army.csv is not UTF-8 text");
  assert.equal(
    await dialog.getByText("Guard").count(),
    0,
    "a line that reads the same in every encoding is shown",
  );
  assert.equal(await button(dialog, "File this roster").count(), 0);
  await fixture.inspect(page, "the choice of encodings");
  await pickCentralEuropean(page, "army.csv");
  await button(dialog, "File this roster").tap();
  await dialog.waitFor({ state: "detached" });
  assert.match(await muster("roster show north-army"), /Łowcy/);

  await muster("do begin-turn");
  await visit(page, "Now");
  await button(page, "Import a turn sheet").tap();
  await dialog
    .getByLabel("The sheet, as CSV")
    .setInputFiles(
      inWindows1250("turn.csv", "verb,army,name,points\nsplit,north-army,Łowcy,1000\n"),
    );
  await pickCentralEuropean(page, "turn.csv");
  await button(dialog, "Give 1 order").tap();
  await dialog.waitFor({ state: "detached" });
  assert.match(await muster("table orders"), /Łowcy/);
});

test("settings and tables that are not UTF-8 wait for their encoding to be picked", async (fixture) => {
  const page = await fixture.open(fixture.server.ownerLink, PHONE);
  await page.getByRole("radio", { name: "Storm of chaos" }).check();
  await page.getByText("As a file").tap();
  const seats =
    "seats = [{ id = 'chaos', name = 'Łowcy' }, { id = 'empire', name = 'the Empire' }]";
  await page
    .getByLabel("Read settings from a file")
    .setInputFiles(inWindows1250("a.toml", `system = 'storm'\n${seats}\n`));
  await pickCentralEuropean(page, "a.toml");
  await see(page, "I play Łowcy");

  await page
    .getByLabel("Tables as CSV")
    .setInputFiles(inWindows1250("allies.csv", "name,seat\nŁowcy,empire\n"));
  await pickCentralEuropean(page, "allies.csv");
  await page.locator("summary", { hasText: "Storm" }).tap();
  assert.equal(await page.getByLabel("Allies 1: Name").inputValue(), "Łowcy");
});
