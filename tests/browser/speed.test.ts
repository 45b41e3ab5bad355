// How much a first visit fetches, and what it costs to pan a large map.
import assert from "node:assert/strict";
import type { CDPSession, Page } from "playwright-core";
import { PHONE, test } from "./support/fixture";
import { button, see, settled } from "./support/actions";

test("the first load is under 200 KB", async (fixture, note) => {
  const muster = await fixture.server.demo();
  const page = await fixture.open(fixture.relay.link(await muster("invite chaos")), PHONE);
  await page.locator(".latest-entry .entry").waitFor();
  await settled(page);
  const bytes = fixture.relay.bytesSent;
  note(`${bytes} bytes came over the wire, with headers and the campaign's data`);
  assert(bytes > 20_000 && bytes < 200_000, `the first load is ${bytes} bytes`);
});

const TERRAINS = ["plains", "farmland", "hills", "mountains", "swamp", "desert", "woods"];
const SEATS = ["north", "east", "south", "west"];

/** A map of 50 by 50, with every hex known and 60 armies. */
function largeMap(): string {
  const id = (index: number) =>
    [1 + (index % 50), 1 + Math.floor(index / 50)]
      .map((part) => String(part).padStart(2, "0"))
      .join("");
  const owner = (index: number) => SEATS[Math.floor(index / 625)] ?? "";
  const homes = SEATS.map((_, seat) => 625 * seat + 300);
  const hexes = [...Array(2500).keys()].filter((index) => !homes.includes(index));
  const armies = Array.from({ length: 60 }, (_, army) => 40 * army + 1);
  return `system = "conquest"
    [conquest]
    columns = 50
    rows = 50
    countries = [${homes.map((index) => `{ id = "${owner(index)}", home = "${id(index)}" }`).join()}]
    hexes = [${hexes.map((index) => `{ id = "${id(index)}", terrain = "${TERRAINS[((index * index) % 11) % 7]}", owner = "${owner(index)}" }`).join()}]
    armies = [${armies.map((index) => `{ name = "Host ${index}", seat = "${owner(index)}", at = "${id(index)}", points = 1000 }`).join()}]`;
}

/** `ms` is the processor time of the page's main thread, to which other programs' load adds little. */
async function workDone(devtools: CDPSession) {
  const { metrics } = await devtools.send("Performance.getMetrics");
  const read = (wanted: string) => metrics.find(({ name }) => name === wanted)?.value ?? NaN;
  return { ms: 1000 * read("ThreadTime"), layouts: read("LayoutCount") };
}

const leftOf = async (page: Page) => (await page.locator(".map-layer").boundingBox())?.x ?? NaN;

test("a map of 2,500 hexes pans smoothly under a finger", async (fixture, note) => {
  const STEPS = 100;
  const muster = await fixture.server.create(
    "war",
    `--file ${fixture.server.write("war.toml", largeMap())}`,
  );
  const page = await fixture.open(await muster("invite north"), PHONE);
  for (let times = 0; times < 4; times++) await button(page, "Zoom in").click();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", x: number) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: type === "touchEnd" ? [] : [{ x, y: 300 }],
    });

  const [left, before] = [await leftOf(page), await workDone(devtools)];
  const frames: number[] = [];
  await touch("touchStart", 320);
  for (let step = 1; step <= STEPS; step++) {
    // It returns once the page has taken the move up, which Chromium does once a frame.
    const began = performance.now();
    await touch("touchMove", 320 - 3 * step);
    frames.push(performance.now() - began);
  }
  await touch("touchEnd", 0);
  const after = await workDone(devtools);
  const perFrame = (after.ms - before.ms) / STEPS;
  const median = frames.sort((a, b) => a - b)[STEPS / 2] ?? NaN;
  note(
    `${perFrame.toFixed(1)} ms of the main thread for each move; ${median.toFixed(1)} ms from one move to the next, at the median`,
  );

  assert(
    Math.abs(left - (await leftOf(page)) - 3 * STEPS) < 20,
    "the map did not follow the finger",
  );
  assert(perFrame < 1000 / 60, "a move takes more than a frame");
  assert(after.layouts - before.layouts < STEPS / 10, "the page is laid out again as it pans");
});

test("an organiser's page that cannot be fetched says so, and comes with a reload", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos");
  const page = await fixture.open(await muster("invite referee"), PHONE);
  await page.route("**/organiser-*.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: "throw 0" }),
  );
  await page.evaluate(() => (location.hash = "#/setup"));
  await see(page.getByRole("alert"), "could not be fetched");
  await page.unrouteAll();
  await button(page, "Reload").tap();
  await see(page, "Make an open invitation");
});
