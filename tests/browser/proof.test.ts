// What a phone can check for itself: the history, the dice and a poster's fingerprint.
import assert from "node:assert/strict";
import { cpSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import jsQR from "jsqr";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { LAN_HOST, LAPTOP, PHONE, SMALL_PHONE, test } from "./support/fixture";
import { button, reload, see, visit } from "./support/actions";
import { islandPng } from "./support/pictures";

const warning = (page: Page) => page.locator(".history-warning");
const inGroups = (hash: string) => hash.replace(/.{8}(?!$)/g, "$& ");

/** Waits until the page has checked as far as what `muster head` printed, and found nothing wrong. */
async function seeChecked(page: Page, head: string) {
  const [entry, hash = ""] = head.split(" ");
  await see(page, `Fingerprint at #${entry}: ${inGroups(hash)}`);
  assert.equal(await warning(page).count(), 0);
}

async function typeFingerprint(page: Page, text: string) {
  await page.getByRole("textbox", { name: "Fingerprint" }).fill(text);
  await page.keyboard.press("Enter");
}

test("an older store that is played on is reported on every page, until it is accepted", async (fixture) => {
  const { server } = fixture;
  const muster = await server.create("war", "--preset storm-of-chaos");
  const link = (await muster("invite chaos")).replace("127.0.0.1", LAN_HOST);
  const page = await fixture.open(link, SMALL_PHONE);
  await visit(page, "Proof");
  await seeChecked(page, await muster("head"));
  assert.equal(await page.evaluate(() => isSecureContext), false);
  const tab = await page.context().newPage();
  await tab.goto(page.url());

  // None of these changes the history.
  const adjust = (reason: string) => muster("adjust cp:chaos 1 --yes --reason", reason);
  await adjust("First");
  await muster("rewind --to 1 --yes --reason Slip");
  const [adjusted] = /\d+/.exec(await adjust("Second")) ?? [];
  await adjust("Third");
  await muster(`amend ${adjusted} --drop --yes --reason Slip`);
  await muster("fork what-if");
  await muster("rename campaign", "The Long War");
  const [data, copy] = [join(server.folder, "data"), join(server.folder, "copy")];
  await server.stop("SIGTERM");
  cpSync(data, copy, { recursive: true });
  await server.start();
  await adjust("The true entry");
  const trueHead = await muster("head");
  const last = parseInt(trueHead);
  for (const each of [page, tab]) await seeChecked(each, trueHead);

  await server.stop("SIGTERM");
  rmSync(data, { recursive: true });
  renameSync(copy, data);
  await server.start();
  await see(warning(page), `You saw it reach #${last}, but it now ends at #${last - 1}.`);
  await adjust("Another entry");
  await reload(page);
  await see(warning(page), `Its entries up to #${last} are not those that you saw.`);
  for (const title of ["Map", "Now", "Battles", "Chronicle", "Disputes", "Poster", "Books"]) {
    await visit(page, title);
    assert(await warning(page).isVisible(), title);
  }
  await button(page, "Audit the books").click();
  await see(page, "The server audited a log that is not the one that you saw before");
  assert.doesNotMatch(await page.locator("main").innerText(), /audit passed|unchanged/i);

  // The warning needs no new answer from the server.
  await page.route("**/ListHashes", (route) => route.abort());
  await reload(page);
  await warning(page).getByRole("link").click();
  await page.unrouteAll();
  await typeFingerprint(page, trueHead);
  await see(page, "No entry of today's log has this fingerprint");
  await fixture.inspect(page, "a changed history");
  await button(page, "Accept the new history…").press("Enter");
  await fixture.inspect(page, "accepting a history");
  await button(page, "Accept it").press("Enter");
  for (const each of [page, tab]) await warning(each).waitFor({ state: "detached" });
  await page.context().route("**/ListHashes", (route) => route.abort());
  await adjust("Unchecked");
  await see(page, "This browser cannot check that the history is unchanged");
  assert.doesNotMatch(await page.locator("main").innerText(), /only been added to/);
  await page.context().unrouteAll();
  await reload(page);
  await adjust("Played on");
  for (const each of [page, tab]) await seeChecked(each, await muster("head"));
  await see(page, `had reached #${last}: ${inGroups(trueHead.split(" ")[1] ?? "")}`);
  await button(page, "Audit the books").click();
  await see(page, "The server says that the audit passed");

  await tab.close();
  await server.run("muster", "delete", "war", "--yes");
  const again = await server.create("The Long War", "--preset storm-of-chaos");
  await page.goto((await again("invite chaos")).replace("127.0.0.1", LAN_HOST));
  await see(page, "The one that you knew by this name was deleted or renamed");
  await button(page, "OK").click();
  await visit(page, "Proof");
  await seeChecked(page, await again("head"));
  assert.equal(await page.getByText("This is a new campaign").count(), 0);
});

interface ListedRoll {
  label: string;
  faces: number[];
}

test("the dice are worked out as the command line does, and a changed roll is caught", async (fixture) => {
  const { server, relay } = fixture;
  const muster = await server.create("club", "--preset open --set physical_dice=anyone");
  await muster("do add-player name=Ash");
  await muster("do add-player name=Birch");
  // Each die of a formula is a roll of its own.
  for (const dice of ["3D6", "40D100"]) await muster(`do roll --as ash dice=${dice} why=Loot`);
  await muster("do roll --as birch dice=12D6 why=Loot --dice 6,6,6,6,6,6,6,6,6,6,6,6");
  const player = await fixture.open(relay.link(await muster("invite ash")), SMALL_PHONE);
  await visit(player, "Proof");
  await button(player, "Check the dice").click();
  await see(player, "43 rolls use the latest seed");
  await see(player, "12 rolls were made with real dice");
  assert.equal(await button(player, "Reveal the seed now").count(), 0);
  await see(player.locator(".luck li", { hasText: "Birch" }), "12 real dice: unusually high");
  await see(player.locator(".luck li", { hasText: "Ash" }), "43 server dice");
  await player.getByText("The figures").click();
  await player.getByRole("row", { name: /Birch D6, real 12 6\.00 3\.50/ }).waitFor();

  const referee = await fixture.open(await muster("invite referee"), PHONE);
  await visit(referee, "Proof");
  await button(referee, "Reveal the seed now").click();
  await see(referee, "43 rolls follow from 1 seed that the server promised");
  const { verified, seeds } = JSON.parse(await muster("dice verify --json")) as Record<string, 0>;
  assert.deepEqual([verified, seeds], [43, 1]);
  await button(player, "Check the dice").click();
  await player.getByText("The rolls that were worked out").click();
  await fixture.inspect(player, "the dice");

  // On the way to the player, the first face is changed. Its field is a tag, a length and the face.
  const { entries } = JSON.parse(await muster("log --json")) as {
    entries: { rolls?: ListedRoll[] }[];
  };
  const [roll] = entries.flatMap(({ rolls }) => rolls ?? []);
  assert(roll);
  const [face = 0] = roll.faces;
  const forged = (face % 6) + 1;
  relay.rewriter = {
    request: (_, message) => message,
    reply(path, message) {
      const bytes = Buffer.from(message);
      const at = bytes.indexOf(Buffer.of(0x22, 1, face), bytes.indexOf(roll.label));
      if (path.endsWith("/ListEntries") && at >= 0) bytes[at + 2] = forged;
      return bytes;
    },
  };
  await button(player, "Check the dice").click();
  await see(player, "This device found 1 fault");
  await see(player, `Its D6 shows ${forged}, but the seed gives ${face}`);
});

/** The size of the smallest words outside the map, in points on paper. */
const smallestType = (page: Page) =>
  page
    .locator(".poster :is(p, th, td, li, small, h3, span):not(.map *)")
    .evaluateAll((all) =>
      Math.min(...all.map((each) => 0.75 * parseFloat(getComputedStyle(each).fontSize))),
    );

const pagesPrinted = async (page: Page) =>
  (await page.pdf({ format: "Letter" })).toString("latin1").match(/\/Type \/Page\b/g)?.length ?? 0;

test("a poster of 16 seats is legible, and a phone checks its fingerprint", async (fixture) => {
  const { server, relay } = fixture;
  const seats = Array.from(
    { length: 16 },
    (_, at) => `{ id = "s${at}", name = "The Most Serene Republic of Remas ${at}" }`,
  );
  const settings = `system = "conquest"
    modules = ["reserves"]
    seats = [${seats.join()}]
    conquest = { columns = 20, rows = 20 }`;
  const muster = await server.create("war", `--file ${server.write("war.toml", settings)}`);
  const link = relay.link(await muster("invite s0"));
  const laptop = await fixture.open(link, { ...LAPTOP, deviceScaleFactor: 2 });
  await visit(laptop, "Poster");
  await laptop.locator(".poster-rest").waitFor();
  assert.equal(await laptop.locator(".poster-seats > section").count(), 16);
  const overflowing = await laptop
    .locator(".poster-rest :is(section, .scrolling-table)")
    .evaluateAll((all) => all.filter((part) => part.scrollWidth > part.clientWidth + 1).length);
  assert.equal(overflowing, 0);
  assert((await smallestType(laptop)) >= 8);
  assert((await pagesPrinted(laptop)) >= 2);
  const [entry, hash = ""] = (await muster("head")).split(" ");
  await see(laptop, inGroups(hash));
  await laptop.setViewportSize({ width: 900, height: 1300 });
  const buffer = await laptop.locator(".poster").first().screenshot({ type: "jpeg", quality: 60 });
  const { data, width, height } = PNG.sync.read(
    await laptop.getByRole("img", { name: "QR code" }).screenshot(),
  );
  const scanned = jsQR(new Uint8ClampedArray(data), width, height)?.data;
  assert.equal(scanned, `${new URL(link).origin}/war#/proof/${entry}/${hash}`);

  await muster("do begin-turn");
  const phone = await fixture.open(link, SMALL_PHONE);
  await visit(phone, "Poster");
  await fixture.inspect(phone, "a poster of several pages");
  await visit(phone, "Proof");
  const matched = `It matches. Up to #${entry},`;
  const photograph = phone.locator("input[type=file]");
  await photograph.setInputFiles({ name: "a.jpg", mimeType: "image/jpeg", buffer });
  await see(phone, matched);
  await photograph.setInputFiles({ name: "b.png", mimeType: "image/png", buffer: islandPng() });
  await see(phone, "No QR code could be read");
  await typeFingerprint(phone, inGroups(hash.slice(0, 32)).toUpperCase());
  await see(phone, matched);
  await typeFingerprint(phone, hash.slice(0, 20));
  await see(phone, "This has 20 in all");

  // A phone's camera opens the link that the code holds.
  await phone.goto("about:blank");
  await phone.goto(scanned);
  await see(phone, matched);
  await fixture.inspect(phone, "a poster's link");

  const stranger = await fixture.open(scanned, SMALL_PHONE);
  await stranger.getByLabel("Your link or token").fill(link);
  await button(stranger, "Enter").click();
  await see(stranger, matched);
  await stranger.context().close();

  relay.carried.length = 0;
  for (const title of ["Books", "Poster"]) await visit(phone, title);
  assert(!relay.carried.some(({ method }) => method.endsWith("ListEntries")), "the log was read");
});
