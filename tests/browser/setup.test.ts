// An organiser makes a campaign and invites its players, all in the browser.
import assert from "node:assert/strict";
import jsQR from "jsqr";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { type Fixture, eventually, PHONE, test } from "./support/fixture";
import { button, reload, see, visit } from "./support/actions";
import { islandIn, islandPng } from "./support/pictures";

interface Place {
  id: string;
  x: number;
  y: number;
  kind: string;
  owner: string;
}

async function beginSetUp(fixture: Fixture, name: string, preset: string): Promise<Page> {
  const page = await fixture.open(fixture.server.ownerLink);
  await page.getByLabel("Name of the campaign").fill(name);
  await page.getByRole("radio", { name: preset }).check();
  return page;
}

async function start(page: Page) {
  await see(page, "Ready to play");
  await page.getByLabel("I only referee").check();
  await button(page, "Start the campaign").click();
  await button(page, "Make the invitation").waitFor();
}

async function mapOf(fixture: Fixture, campaign: string) {
  const response = await fetch(`http://${fixture.server.web}/muster.v1.PlayService/GetView`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${fixture.server.ownerToken}`,
      "content-type": "application/json",
    },
    body: JSON.stringify({ campaign }),
  });
  return (
    (await response.json()) as {
      view: { map: { places: Place[]; links: { from: string; to: string; badge: string }[] } };
    }
  ).view.map;
}

test("territories are drawn over a picture, and a player joins by QR code", async (fixture) => {
  const page = await beginSetUp(fixture, "Island War", "Storm of chaos");
  await page.getByRole("checkbox", { name: "Reserves" }).check();
  await page.locator("summary", { hasText: "Reserves" }).click();
  await page.getByLabel("Opening reserve").fill("1234");

  const picker = page.getByLabel("Your own picture");
  await picker.setInputFiles({
    name: "map.png",
    mimeType: "image/png",
    buffer: Buffer.from("<svg onload='alert(1)'/>"),
  });
  await see(page, "is not a PNG, JPEG, GIF or WebP picture");
  await picker.setInputFiles({ name: "island.png", mimeType: "image/png", buffer: islandPng() });
  const board = page.locator(".setup-board");
  await board.locator("img").waitFor();
  const box = await board.boundingBox();
  assert(box);
  const at = (x: number, y: number) => ({ x: (box.width * x) / 100, y: (box.height * y) / 100 });

  await button(board, "Praag").dragTo(board, { targetPosition: at(90, 25) });
  await button(board, "Praag").press("ArrowDown");
  await button(page, "Add").click();
  await board.click({ position: at(12, 70) });
  const picked = page.getByRole("group", { name: "What is picked" });
  await picked.getByLabel("Name").fill("Grey Haven");
  await picked.getByLabel("Kind").selectOption("Wild");
  await picked.getByLabel("Name").press("Tab");
  await button(page, "Route").click();
  await button(board, "Grey Haven").click();
  await button(board, "Nuln").click();
  await picked.getByLabel("Difficulty").fill("9");
  await picked.getByLabel("Difficulty").press("Tab");
  await see(page.getByRole("alert"), "Routes › Grey Haven to Nuln › Difficulty");
  await see(picked, "This cannot be 9. Try a number from 1 to 6.");
  await picked.getByLabel("Difficulty").fill("5");
  await picked.getByLabel("Difficulty").press("Tab");
  // Its routes and the army that starts there follow a territory to its new name.
  await button(page, "Move").click();
  await button(board, "Altdorf").click();
  await picked.getByLabel("Name").fill("Old Town");
  await picked.getByLabel("Name").press("Tab");

  await page.locator("summary", { hasText: "Storm" }).click();
  await see(page, "Ready to play: 2 sides and 14 places");
  await fixture.inspect(page, "a new campaign");
  await page.setViewportSize({ width: 390, height: 844 });
  await fixture.inspect(page, "a new campaign on a phone");
  await start(page);

  const { places, links } = await mapOf(fixture, "island-war");
  const spot = (id: string) =>
    places.filter((place) => place.id === id).map(({ x, y, kind }) => [x, y, kind]);
  assert.deepEqual(spot("praag"), [[90, 26, "settlement"]]);
  assert.deepEqual(spot("grey-haven"), [[12, 70, "wild"]]);
  assert.deepEqual(
    links.filter(({ from }) => from === "grey-haven"),
    [{ from: "grey-haven", to: "nuln", badge: "5+", kind: "" }],
  );
  assert.equal(links.filter(({ from }) => from === "old-town").length, 4);
  const muster = fixture.server.in("island-war");
  assert.equal(await muster("balance reserve:chaos"), "1234");

  await page.getByLabel("To be").selectOption("The Empire");
  await page.getByLabel("Their name").fill("Ben");
  await button(page, "Make the invitation").click();
  const photo = PNG.sync.read(
    await page.getByRole("img", { name: "QR code for Ben" }).screenshot(),
  );
  const link = jsQR(new Uint8ClampedArray(photo.data), photo.width, photo.height)?.data ?? "";
  assert.equal(link, await page.getByLabel("Link for Ben").inputValue());
  await fixture.inspect(page, "an invitation");
  assert.match(await fixture.server.run("muster", "login", link), /You play the Empire/);

  const ben = await fixture.open(link, PHONE);
  await eventually(async () => {
    const haven = await button(ben, /^Grey Haven/).boundingBox();
    const picture = islandIn(await ben.screenshot());
    assert(
      haven && Math.abs(picture.width / picture.height - 4 / 3) < 0.05,
      "the picture is missing, or stretched",
    );
    assert(
      Math.abs((haven.x + haven.width / 2 - picture.x) / picture.width - 0.12) < 0.02,
      "the territory is not where it was put",
    );
  });

  await button(page, "End…").click();
  await page.getByLabel("Reason").fill("moved away");
  await button(page, "End the link").click();
  await see(ben, /revoked/);
});

test("hexes are painted, and a home is placed", async (fixture) => {
  const page = await beginSetUp(fixture, "Hex War", "Hex conquest");
  await page.getByLabel("Columns").fill("10");
  await button(page, "Lake").click();
  const canvas = page.locator(".setup-hexes canvas");
  await canvas.scrollIntoViewIfNeeded();
  const box = await canvas.boundingBox();
  assert(box);
  // A stroke down the first column, which is a little inside the map's left edge.
  await page.mouse.move(box.x + box.width * 0.11, box.y + box.height * 0.075);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.11, box.y + box.height * 0.3, { steps: 12 });
  await page.mouse.up();

  const paint = async (brush: string, whose: string, hex: string) => {
    await button(page, brush).click();
    await page.getByLabel("Whose it is").selectOption(whose);
    await page.getByLabel("Or by its number").fill(hex);
    await button(page, "Paint it").click();
  };
  await paint("Unexplored", "", "0102");
  await paint("Woods", "east", "0505");
  await paint("Home", "north", "0606");
  await fixture.inspect(page, "a new hex campaign");
  await start(page);

  const { places } = await mapOf(fixture, "hex-war");
  const where = (kind: string) =>
    places.filter((place) => place.kind === kind).map(({ id, owner }) => `${id} ${owner}`.trim());
  assert.equal(places.length, 120);
  assert.deepEqual(where("lake"), ["0101", "0103", "0104"]);
  assert.deepEqual(where("woods"), ["0505 east"]);
  assert(where("city").includes("0606 north"));
});

test("a storm campaign's settings change in mid-season, and a newcomer takes a side", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos");
  const link = /http\S+/.exec(await muster("invite --open"))?.[0] ?? "";
  const page = await fixture.open(await muster("invite referee"));
  await visit(page, "Set-up");
  await button(page, "Change the settings").click();
  await page.locator("summary", { hasText: "Storm" }).click();
  const type = async (title: string, value: string) => {
    await page.getByLabel(title, { exact: true }).fill(value);
    await page.keyboard.press("Tab");
  };
  await type("Road CP", "4");
  await muster("set storm.road_cp=3 --reason first --yes");
  await see(page, "“Road CP” has changed since you began");
  page.once("dialog", (question) => void question.accept());
  await button(page, "Cancel").click();

  // Another referee's change to something else is kept.
  await button(page, "Change the settings").click();
  await page.locator("summary", { hasText: "Storm" }).click();
  await type("Road CP", "4");
  await muster("set storm.spy_cp=5 --reason second --yes");
  await eventually(async () => assert.equal(await page.getByLabel("Spy CP").inputValue(), "5"));
  await button(page, "Review…").click();
  await page.getByLabel("Reason").fill("dearer roads");
  await button(page, "Preview").click();
  await see(page, "The referee set road CP to 4.");
  await button(page, "Confirm").click();
  await button(page, "Change the settings").waitFor();
  assert.match(await muster("settings"), /^road_cp = 4$.*^spy_cp = 5$/ms);

  // Someone who was turned away asks again, since the token that their browser holds is dead.
  const ada = await fixture.open(link, PHONE);
  const ask = async () => {
    await ada.getByLabel("Your name").fill("Ada");
    await button(ada, "Ask for a seat").click();
  };
  await ada.getByLabel("Your name").waitFor();
  await reload(ada);
  await ask();
  await button(page, "Turn away…").click();
  await button(page, "Turn them away").click();
  await see(ada, "has turned down");
  await ada.goto(link);
  await ask();
  await button(page, "Pick a seat…").click();
  assert.equal(await button(page, "Let in").count(), 0, "a storm campaign has no new seats");
  await page.getByRole("dialog").getByLabel("Seat").selectOption("The Empire");
  await button(page, "Let them in").click();
  await see(ada.locator(".masthead-member"), "The Empire");

  await button(page, "End the open invitation…").click();
  await button(page, "End the link").click();
  await button(page, "Make an open invitation").waitFor();
  await see(await fixture.open(link, PHONE), /revoked/);
});
