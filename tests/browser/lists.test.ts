// Pasted lists, workbooks and Text Mapper maps, and the questions that they raise, on a phone.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { PHONE, test } from "./support/fixture";
import { button, see, visit } from "./support/actions";

const sample = (name: string) =>
  join(process.env.MUSTER_SOURCE_DIR ?? ".", "tests/fixtures/lists", name);

async function openImport(page: Page): Promise<Locator> {
  await visit(page, "Armies");
  await button(page.locator('[data-army="reikland"]'), "Import a roster").tap();
  return page.getByRole("dialog");
}

/** A tap at the very edge of the dialog's foot would land on the foot. */
async function press(dialog: Locator, name: string) {
  await button(dialog, name).evaluate((element) => element.scrollIntoView({ block: "center" }));
  await button(dialog, name).tap();
}

async function paste(dialog: Locator, list: string) {
  await dialog.getByLabel("The list, as text").fill(list);
  await press(dialog, "Read this list");
}

async function file(dialog: Locator) {
  await dialog.locator('button[aria-disabled="false"]', { hasText: "File this roster" }).tap();
}

test("a pasted list shows all that it would file, and any of it can be corrected", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos --with casualties");
  const page = await fixture.open(await muster("invite empire"), PHONE);
  const dialog = await openImport(page);
  await paste(
    dialog,
    "Characters\nCaptain [120 pts]\n- General\n- Artefact: <b>Lantern</b> (20)\nCore\nRiders [100 pts]\n10 Levy [50 pts]\nTotal: 300 pts",
  );
  const unit = (name: string) => dialog.getByRole("listitem", { name, exact: true });
  await see(unit("Captain"), "Rank: General · Items: <b>Lantern</b> (20)");
  await see(unit("Riders"), "The list does not say how many models it has.");
  await see(dialog, "3 units, 12 models, 270 points. The list's own total is 300 points.");
  await fixture.inspect(page, "a pasted list");

  await dialog.getByLabel("Models in Riders").fill("5");
  await press(dialog, "Correct Riders");
  await unit("Riders").getByLabel("Cavalry", { exact: true }).check();
  await unit("Riders").getByLabel("Regenerates").waitFor();
  await unit("Riders").getByRole("table", { name: "Items" }).waitFor();
  await unit("Riders").getByLabel("Points", { exact: true }).first().fill("130");
  await dialog.getByText("own total").waitFor({ state: "detached" });
  await press(dialog, "Correct Captain");
  await unit("Captain").getByRole("textbox", { name: "Name" }).nth(1).fill("Horn");
  await fixture.inspect(page, "a unit being corrected");
  await press(dialog, "Correct Levy");
  await press(dialog, "Leave out Levy");
  await see(dialog, "2 units, 6 models, 250 points.");
  await file(dialog);
  await dialog.waitFor({ state: "detached" });
  const filed = await muster("roster show reikland");
  assert.match(filed, /Riders\t.*Cavalry\t5\t130/);
  assert.match(filed, /Horn/);
  assert.doesNotMatch(filed, /Levy|Lantern/);
});

test("a list whose twins cannot be told apart asks which is which", async (fixture) => {
  const muster = await fixture.server.create(
    "war",
    "--preset storm-of-chaos --with casualties,veterans",
  );
  const spears = (row: number, models: number) =>
    `units.${row}.name=Spears units.${row}.models=${models} units.${row}.points=${10 * models}`;
  await muster(`do roster --as empire army=reikland ${spears(0, 10)} ${spears(1, 30)}`);
  await muster("do elite --as empire army=reikland unit=spears-2 rerolls=2");
  const page = await fixture.open(await muster("invite empire"), PHONE);
  const dialog = await openImport(page);
  await paste(dialog, "25 Spears [250 pts]");
  const was = dialog.getByLabel("Which unit was it before?");
  await was.waitFor();
  await file(dialog);
  await see(dialog.getByRole("alert"), "or a new unit");
  await fixture.inspect(page, "a doubtful match");
  await was.selectOption({ label: "Spears 2 (30 models, 300 points, 2 elite re-rolls)" });
  await file(dialog);
  await dialog.waitFor({ state: "detached" });
  assert.match(await muster("table veterans --format csv"), /spears-2,0,0,2/);
});

test("a roster comes from one sheet of a workbook", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos --with casualties");
  const dialog = await openImport(await fixture.open(await muster("invite empire"), PHONE));
  await dialog.getByLabel("A BattleScribe").setInputFiles(sample("campaign.xlsx"));
  await button(dialog.getByRole("group", { name: "Which sheet?" }), "Host").tap();
  // 120, 3 of 133.333 and 16 of 3.125.
  await see(dialog, "3 units, 20 models, 570 points.");
});

test("a campaign starts from a workbook, once its sheets and columns are explained", async (fixture) => {
  const page = await fixture.open(fixture.server.ownerLink, PHONE);
  await page.getByLabel("Name of the campaign").fill("Realm");
  await page.getByRole("radio", { name: "Hex conquest" }).check();
  await page.getByLabel("Tables as CSV").setInputFiles(sample("campaign.xlsx"));
  const sheet = (name: string) =>
    page.locator(".file-questions details", { hasText: `campaign.xlsx/${name}` });
  await sheet("Read me").getByLabel("Which table is it?").selectOption("none");
  await sheet("Host").getByLabel("Which table is it?").selectOption("none");
  await see(page, "a new city is made as the home of Königsmark and Süd");
  await fixture.inspect(page, "questions about a workbook");

  await sheet("Hexes").locator("summary").tap();
  await page.getByLabel("What is in column C (Besitzer)").selectOption("owner");
  await see(page, "0203 for Königsmark and 1514 for Süd");
  await see(page, "the seats are now Königsmark and Süd");
  await page.getByLabel("I only referee").check();
  await button(page, "Start the campaign").tap();
  await button(page.getByRole("group", { name: "As spreadsheets" }), "Hexes").waitFor();

  const muster = fixture.server.in("realm");
  assert.equal(await muster("balance reserve:sud"), "900");
  assert.equal((await muster("table hexes --format csv")).match(/,city,/g)?.length, 2);
  await visit(page, "Books");
  const download = page.waitForEvent("download");
  await button(page, "Spreadsheet (CSV)").tap();
  assert.match(await readFile(await (await download).path(), "utf8"), /^\uFEFFentry,/);
});

test("a Text Mapper map's words are matched to the campaign's terrains", async (fixture) => {
  const page = await fixture.open(fixture.server.ownerLink, PHONE);
  await page.getByLabel("Name of the campaign").fill("Realm");
  await page.getByRole("radio", { name: "Hex conquest" }).check();
  await page.getByLabel("Tables as CSV").setInputFiles({
    name: "map.txt",
    mimeType: "text/plain",
    buffer: Buffer.from('0101 jungle "Green Hell"\n0102 coast\n'),
  });
  await see(page, 'map.txt line 2: the campaign has no terrain like "coast"');
  assert.equal(await page.getByLabel('What is "jungle"').inputValue(), "woods");
  await page.getByLabel('What is "coast"').selectOption("plains");
  await page.getByLabel('What is "jungle"').selectOption("swamp");
  await see(page, "2 rows of hexes");
  await page.getByText('"jungle" as woods').waitFor({ state: "detached" });
  await fixture.inspect(page, "matching terrains");
  await page.getByLabel("I only referee").check();
  await button(page, "Start the campaign").tap();
  await button(page.getByRole("group", { name: "As spreadsheets" }), "Hexes").waitFor();
  assert.match(await fixture.server.in("realm")("template hexes"), /0101,swamp.*\n0102,plains/);
});

test("a mended sheet takes back all that its first copy did", async (fixture) => {
  const page = await fixture.open(fixture.server.ownerLink, PHONE);
  await page.getByLabel("Name of the campaign").fill("Realm");
  await page.getByRole("radio", { name: "Hex conquest" }).check();
  const pick = (hex: string) =>
    page.locator('#picker-tables input[type="file"]:enabled').setInputFiles({
      name: "hexes.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(`Hex,Terrain,Owner\n${hex},city,north\n`),
    });
  await pick("2020");
  await see(page, "the map grows to 20 by 20");
  await pick("0202");
  await see(page, "0202 for the North");
  await page.getByLabel("I only referee").check();
  await button(page, "Start the campaign").tap();
  await button(page.getByRole("group", { name: "As spreadsheets" }), "Hexes").waitFor();
  const muster = fixture.server.in("realm");
  assert.deepEqual((await muster("table hexes --format csv")).match(/^\d+(?=,city,north)/gm), [
    "0202",
  ]);
  assert.match(await muster("settings"), /columns = 12/);
});

test("in a club, a new list can remove the units that it lacks", async (fixture) => {
  const muster = await fixture.server.create(
    "club",
    "--preset open --set seats.0.id=ash --set seats.0.name=Ash",
  );
  await muster("do roster army=ash units.0.name=Levy units.0.models=5 units.0.points=20");
  const page = await fixture.open(await muster("invite ash"), PHONE);
  await visit(page, "Force");
  await button(page, "Import a roster").tap();
  const dialog = page.getByRole("dialog");
  await paste(dialog, "10 Archers [100 pts]");
  await dialog.getByLabel("Remove others").press("Space");
  await see(dialog, "This removes Levy");
  await file(dialog);
  await dialog.waitFor({ state: "detached" });
  assert.doesNotMatch(await muster("table unit"), /Levy/);
});
