// What an organiser does once a campaign has begun, on a small phone.
import assert from "node:assert/strict";
import { randomFillSync } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Download, Locator, Page } from "playwright-core";
import { PNG } from "pngjs";
import { eventually, PHONE, SMALL_PHONE, test } from "./support/fixture";
import { button, goTo, reload, see, visit } from "./support/actions";
import { islandIn, islandPng } from "./support/pictures";

async function downloadBy(page: Page, control: Locator): Promise<Download> {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return download;
}

/** It does not compress, so it takes over 3 MB. */
function noisePng(): Buffer {
  const png = new PNG({ width: 1000, height: 800 });
  randomFillSync(png.data);
  return PNG.sync.write(png, { filterType: 0, deflateLevel: 0 });
}

test("a referee changes the map and its picture, and renames", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos");
  await muster("do begin-turn");
  const page = await fixture.open(await muster("invite referee"), SMALL_PHONE);
  const dialog = page.getByRole("dialog");
  await visit(page, "Set-up");
  await fixture.inspect(page, "Set-up");

  await button(page.getByRole("navigation", { name: "On this page" }), "Map").press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  const pick = (name: string, buffer: Buffer) =>
    dialog.getByLabel("A picture").setInputFiles({ name, mimeType: "image/png", buffer });
  const use = async () => {
    await button(dialog, "Use this picture").click();
    await dialog.waitFor({ state: "detached" });
  };
  await pick("notes.png", Buffer.from("not a picture"));
  await see(dialog.getByRole("alert"), /notes\.png/i);
  const large = noisePng();
  await pick("noise.png", large);
  await use();
  const [entry = ""] = (await muster("head")).split(" ");
  await muster(`attachment ${entry} noise.jpg -o noise.jpg`);
  assert(readFileSync(join(fixture.server.folder, "noise.jpg")).length < large.length / 2);

  await button(page, "Change the picture").click();
  await pick("island.png", islandPng());
  await dialog.locator(".map").waitFor();
  await fixture.inspect(page, "a new picture");
  await use();
  const player = await fixture.open(await muster("invite chaos"));
  const hasIsland = async () => islandIn(await player.screenshot()).width > 100;
  await eventually(async () => assert(await hasIsland()));
  await button(page, "Remove the picture").click();
  await button(dialog, "Remove it").click();
  await eventually(async () => assert(!(await hasIsland())));

  // A drawing outlasts a reload.
  await button(page, "Change the map").click();
  await page.locator(".setup-place", { hasText: "Praag" }).click();
  await page.getByLabel("Name", { exact: true }).fill("New Praag");
  await page.keyboard.press("Tab");
  await see(page, "Changed: ");
  await reload(page);
  await button(page, "Go on with it").click();
  await page.locator(".setup-place", { hasText: "New Praag" }).waitFor();
  await fixture.inspect(page, "the map's editor");
  await button(page, "Review…").click();
  await dialog.getByLabel("Reason").fill("rebuilt");
  await button(dialog, "Preview").click();
  await button(dialog, "Confirm").click();
  await button(page, "Change the map").waitFor();
  assert.match(await muster("settings"), /id = "praag"[,\s]+name = "New Praag"/);
  await reload(page);
  await button(page, "Change the map").waitFor();

  await button(page, "Rename a side").click();
  await dialog.getByRole("combobox", { name: "Side" }).selectOption("Chaos");
  await dialog.getByLabel("New name").fill("Marauders");
  await dialog.getByLabel("Reason").fill("by request");
  await button(dialog, "Preview").click();
  await button(dialog, "Confirm").waitFor();
  await fixture.inspect(page, "renaming a side");
  await button(dialog, "Confirm").click();
  await see(player.locator(".masthead"), "Marauders");
});

test("a referee forks from an entry, and the members get links", async (fixture) => {
  const { server } = fixture;
  const muster = await server.create("league", "--preset open");
  await muster("do add-player name=Ash");
  await muster("invite ash --name Ada");
  await muster("do note text=Midwinter");
  const [entry = ""] = (await muster("head")).split(" ");
  await muster("do add-player name=Birch");
  await muster("invite birch --name Ben");
  const page = await fixture.open(await muster("invite referee --name Rae"), SMALL_PHONE);
  await visit(page, "Set-up");
  await page.getByRole("link", { name: "Fork the campaign" }).click();
  await page.getByLabel("Name of the fork").fill("What if");
  await page.getByLabel("As the campaign stood at").selectOption("Just after an entry…");
  await page.getByLabel("The entry's number").fill(entry);
  await see(page, "Midwinter");
  await fixture.inspect(page, "the form for a fork");
  await button(page, "Make the fork").click();
  await button(page, "Make links for 2 members").click();
  await see(page, "get no link: Ben.");
  await fixture.inspect(page, "a fork's links");

  const seats = await server.in("what-if")("table seats");
  assert.match(seats, /Ash/);
  assert.doesNotMatch(seats, /Birch/);
  const ada = await fixture.open(await page.getByLabel("Link for Ada, Ash").inputValue(), PHONE);
  await see(ada.locator(".masthead"), "What if");
  await see(ada.locator(".masthead"), "Ada");
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name: "Open it in a new tab" }).click(),
  ]);
  await see(tab.locator(".masthead"), "What if");
  await visit(tab, "Set-up");
});

test("the owner moves a campaign by its archive, and backs up the server", async (fixture) => {
  const { server } = fixture;
  const muster = await server.create("war", "--preset storm-of-chaos");
  await muster("invite empire --name Ada");
  // With this the archive takes several messages.
  await muster("do begin-turn --attach", server.write("table.png", noisePng()));
  const page = await fixture.open(server.ownerLink, SMALL_PHONE);
  const dialog = page.getByRole("dialog");
  await button(page, "Import an archive").waitFor();
  await goTo(page, `http://${server.web}/war#/setup`);
  await button(page, "Download an archive").click();
  await fixture.inspect(page, "taking an archive");
  const archive = await (await downloadBy(page, button(dialog, "Download"))).path();

  await goTo(page, `http://${server.web}/`);
  await button(page, "Import an archive").click();
  const file = dialog.getByLabel("The archive");
  const cut = readFileSync(archive).subarray(0, 2 << 20);
  await file.setInputFiles({ name: "cut.muster", mimeType: "text/plain", buffer: cut });
  await button(dialog, "Import").click();
  await see(dialog.getByRole("alert"), /archive/);
  await file.setInputFiles(archive);
  await button(dialog, "Import").click();
  await see(dialog.getByRole("alert"), /already/);
  await dialog.getByLabel("A new name").fill("Moved");
  await button(dialog, "Only check it").click();
  await see(dialog, "The archive is sound, and would make Moved.");
  await fixture.inspect(page, "importing");
  assert.doesNotMatch(await server.run("muster", "campaigns"), /Moved/);
  await button(dialog, "Import").click();

  await button(page, "Invite again…").click();
  await button(dialog, "Make the link").click();
  const link = await dialog.getByLabel("Link for Ada, The Empire").inputValue();
  await fixture.inspect(page, "a second invitation");
  await see((await fixture.open(link, PHONE)).locator(".masthead"), "Moved");
  assert.equal(await server.in("moved")("digest"), await muster("digest"));

  await goTo(page, `http://${server.web}/`);
  const backup = await downloadBy(page, button(page, "Download a backup"));
  await see(page, "2 campaigns");
  await fixture.inspect(page, "a backup");
  mkdirSync(join(server.folder, "backups"));
  await backup.saveAs(join(server.folder, "backups", backup.suggestedFilename()));
  const digest = await muster("digest");
  await server.restore("backups");
  assert.equal(await server.in("moved")("digest"), digest);
});
