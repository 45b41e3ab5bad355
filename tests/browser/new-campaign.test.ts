// A new campaign's draft is kept whole, and Start leaves out nothing that was picked.
import assert from "node:assert/strict";
import { randomFillSync } from "node:crypto";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { button, reload, see } from "./support/actions";
import { SMALL_PHONE, test } from "./support/fixture";
import { agree, footer, pickPreset, start, type, unfold } from "./support/new-campaign";
import { islandPng } from "./support/pictures";

const file = (name: string, content: string | Buffer, mimeType = "text/csv") => ({
  name,
  mimeType,
  buffer: Buffer.from(content),
});
const nameBox = (page: Page) => page.getByLabel("Name of the campaign");
const pictureBox = (page: Page) => page.getByLabel("Your own picture");
const routes = (difficulty: number) =>
  file("routes.csv", `from,to,difficulty\nPraag,Kislev,${difficulty}\n`);

/** Noise does not compress, so 3,000 by 2,000 pixels come to more than the server's 16 MB. */
function hugePng(): Buffer {
  const png = new PNG({ width: 3000, height: 2000 });
  randomFillSync(png.data);
  return PNG.sync.write(png, { deflateLevel: 0, filterType: 0 });
}

test("a draft outlasts a reload, Back and other presets, and a refused file holds up Start", async (fixture) => {
  const { server } = fixture;
  await server.create("old", "--preset open");
  const page = await fixture.open(server.ownerLink, SMALL_PHONE);
  await page.getByRole("link", { name: "Start a new campaign" }).click();
  await nameBox(page).fill("Old");
  await nameBox(page).blur();
  await see(footer(page), /^Name of the campaign There is already a campaign/);
  await nameBox(page).fill("Isles");
  await pickPreset(page, "Storm of chaos");
  const modules = page.getByRole("group", { name: "Modules" });
  await modules.getByRole("checkbox", { name: "Reserves" }).check();
  const lines = await modules.locator("small").allInnerTexts();
  assert.equal(new Set(lines.filter((line) => /^\w.{20,}\.$/.test(line))).size, 4, lines.join());
  await button(page, "Add a territory").click();
  await type(page.getByRole("group", { name: "What is picked" }).getByLabel("Name"), "Holm");
  await pictureBox(page).setInputFiles(file("island.png", islandPng(), "image/png"));
  await see(page, "The picture is island.png");
  await page.getByLabel("I only referee").check();
  await page.getByLabel("Tables as CSV").setInputFiles(routes(9));
  await see(footer(page), "routes.csv could not be used");

  // A map of one kind is kept while another kind is looked at.
  await pickPreset(page, "Open");
  await page.getByRole("radio", { name: "Territories" }).check();
  await button(page, "Add a territory").click();
  await page.getByRole("radio", { name: "No map" }).check();
  await page.goBack();
  await page.getByRole("link", { name: "Start a new campaign" }).click();
  await reload(page);
  await page.getByRole("radio", { name: "Territories" }).check();
  await button(page, "New territory").waitFor();

  await pickPreset(page, "Storm of chaos");
  await see(page, "The picture is island.png");
  await see(page, "routes.csv row 2, column C (difficulty): it cannot be 9");
  await button(page, "Start the campaign").click();
  await page.getByLabel("Tables as CSV").and(page.locator(":focus")).waitFor();
  assert.doesNotMatch(await footer(page).innerText(), /Ready to play/);
  await fixture.inspect(page, "a refused spreadsheet");
  assert.doesNotMatch(await server.run("muster", "campaigns"), /isles/);
  await page.getByLabel("Tables as CSV").setInputFiles(routes(5));
  await see(footer(page), "Ready to play: 2 sides and 14 places");
  await reload(page);
  await button(page, "Start the campaign").click();
  await button(page, "Change the settings").waitFor();
  const settings = await server.in("isles")("settings");
  assert.match(settings, /^modules = \["reserves"]/m);
  assert.match(settings, /id = "holm"/);
  assert.deepEqual(settings.match(/difficulty = \d/g), ["difficulty = 5"]);
  assert.match(await server.in("isles")("show 1"), /island\.png/);

  await page.goto(`http://${server.web}/#/new`);
  await see(footer(page), "Ready to play: 2 sides and 13 places");
  assert.equal(await nameBox(page).inputValue(), "");
  assert.equal(await page.getByText("The picture is").count(), 0);
});

test("Start waits for a large picture, which is shrunk, and Start again empties the draft", async (fixture, note) => {
  const page = await fixture.open(fixture.server.ownerLink, SMALL_PHONE);
  await nameBox(page).fill("Scrap");
  await pickPreset(page, "Storm of chaos");
  await pictureBox(page).setInputFiles(file("island.png", islandPng(), "image/png"));
  await see(page, "The picture is island.png");
  await unfold(page, "As a file");
  await page.getByLabel("Read settings from a file").setInputFiles(file("a.toml", "system ="));
  await see(footer(page), "a.toml could not be used");
  await agree(page, button(page, "Start again"));
  await see(footer(page), "Ready to play");
  await reload(page);
  await see(footer(page), "Ready to play");
  assert.equal(await nameBox(page).inputValue(), "");
  assert.equal(await page.getByText("The picture is").count(), 0);

  await nameBox(page).fill("Vast");
  await page.getByLabel("I only referee").check();
  await pictureBox(page).setInputFiles(
    file("IMG_1.HEIC", "\0\0\0\x18ftypheic\0\0\0\0mif1heic", ""),
  );
  await see(page, "cannot read IMG_1.HEIC, which is a HEIC photograph");
  await fixture.inspect(page, "a refused picture");
  await button(footer(page), "Go on without it").click();
  await see(footer(page), "Ready to play");

  // The picture's check is held back until Start has been pressed.
  let release = () => {};
  const pressed = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/CreateCampaign", (route) => pressed.then(() => route.continue()));
  const huge = hugePng();
  assert(huge.length > 16 << 20);
  await pictureBox(page).setInputFiles(
    join(fixture.server.folder, fixture.server.write("vast.png", huge)),
  );
  await button(page, "Start the campaign").click();
  await see(footer(page), "Reading vast.png… The campaign starts after that.");
  release();
  await button(page, "Change the settings").waitFor();
  const entry = await fixture.server.in("vast")("show 1");
  assert.match(entry, /vast\.jpg/);
  note(`${huge.length} bytes became: ${/.*vast\.jpg.*/.exec(entry)?.[0]}`);
});

test("a picture that is added in one tab is not dropped by Start in another", async (fixture) => {
  const page = await fixture.open(fixture.server.ownerLink, SMALL_PHONE);
  await nameBox(page).fill("Isles");
  await pickPreset(page, "Storm of chaos");
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await see(footer(tab), "Ready to play");
  await pictureBox(page).setInputFiles(file("island.png", islandPng(), "image/png"));
  await see(tab, "The picture is island.png");
  await start(tab);
  assert.match(await fixture.server.in("isles")("show 1"), /island\.png/);
});
