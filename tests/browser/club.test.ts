// A club's own campaign, played on phones.
import assert from "node:assert/strict";
import { PNG } from "pngjs";
import type { Locator, Page } from "playwright-core";
import { button, openEntry, see, visit } from "./support/actions";
import { eventually, type Fixture, PHONE, test } from "./support/fixture";
import { islandPng } from "./support/pictures";

const LEAGUE = `
system = "club"
seats = [
  ${Array.from({ length: 198 }, (_, index) => `{ id = "band-${index}", name = "Band ${index}" },`).join("\n")}
  { id = "ash", name = "Ash Company", team = "North" },
  { id = "birch", name = "Birch <b>Reavers</b>", team = "South" },
]
[club]
grades = [{ id = "minor", winner = 3, loser = 1 }, { id = "major", winner = 5, loser = -1 }]
currencies = [{ id = "gold", name = "gold crowns", opening = 10, debt = true }]
counters = [{ id = "experience", of = "unit" }]
[[club.kinds]]
id = "unit"
roster = true
fields = [
  { id = "models", holds = "number" },
  { id = "points", holds = "number" },
  { id = "oath", audience = "owner" },
]`;

const TILES = `
system = "club"
seats = [{ id = "ash", name = "Ash Company" }, { id = "birch", name = "Birch Reavers" }]
[club]
columns = 3
rows = 3
terrains = [{ id = "ash-waste" }]
usual_terrain = "ash-waste"
hexes = [{ id = "0202", owner = "birch", name = "The Keep" }]`;

const choose = (form: Locator, name: string) => form.getByRole("radio", { name }).tap();

async function give(form: Locator) {
  await form.locator(".dialog-foot > button").tap();
  await form.waitFor({ state: "detached" });
}

/** Presses a button, and gives the form that it opens. */
async function press(page: Page, name: string, within: Page | Locator = page) {
  await button(within, name).tap();
  return page.getByRole("dialog");
}

/** Rank, played, won, drawn, lost and points, which is all that a phone shows. */
const seeStanding = (page: Page, key: string, figures: string) =>
  eventually(async () => {
    const cells = page.locator(`[data-rank-of="${key}"] td`).filter({ visible: true });
    assert.equal((await cells.allInnerTexts()).join(" "), figures);
  });

async function start(fixture: Fixture, settings: string) {
  const file = fixture.server.write("club.toml", settings);
  const muster = await fixture.server.create("club", `--file ${file}`);
  const ash = await fixture.open(await muster("invite ash --name Ada"), PHONE);
  const birch = await fixture.open(await muster("invite birch --name Ben"), {
    ...PHONE,
    colorScheme: "dark",
  });
  return { muster, ash, birch };
}

test("two of 200 players report a game, and keep their purses and forces", async (fixture) => {
  const { muster, ash, birch } = await start(fixture, LEAGUE);
  await see(ash.getByRole("heading", { level: 1 }), "Open play");

  const report = await press(ash, "Report a game");
  await report.getByRole("searchbox").fill("ben");
  await fixture.inspect(ash, "the search for an opponent");
  await choose(report, "Birch <b>Reavers</b>");
  const winner = report.getByRole("group", { name: "Winner" });
  await choose(winner, "Ash Company");
  await choose(report, "Major");
  // A draw has no grade, so the one that was picked must go.
  await choose(winner, "A draw");
  await report.getByRole("group", { name: "Grade" }).waitFor({ state: "detached" });
  await choose(winner, "Ash Company");
  assert(!(await report.getByRole("radio", { name: "Major" }).isChecked()));
  await choose(report, "Major");
  await report.locator('[name="score"]').fill("72");
  await report.locator('[name="opponent_score"]').fill("40");
  await report
    .getByLabel("Photograph")
    .setInputFiles({ name: "table.png", mimeType: "image/png", buffer: islandPng() });
  await give(report);

  await see(birch.locator(".waiting"), /a win for Ash Company.*major.*72.*40/);
  await seeStanding(birch, "birch", "1 0 0 0 0 0");
  const confirm = await press(birch, "Confirm");
  await confirm.getByAltText("table.png").waitFor();
  await give(confirm);
  await seeStanding(birch, "ash", "1 1 1 0 0 5");
  await seeStanding(birch, "birch", "200 1 0 0 1 −1");
  await seeStanding(birch, "north", "1 1 1 0 0 5");
  assert.equal(
    await birch.locator("tr[aria-current=true]").first().getAttribute("data-rank-of"),
    "birch",
  );
  await see(birch, "You are 200th of 200");
  await fixture.inspect(birch, "the standings");

  await visit(ash, "Force");
  const spend = await press(ash, "Spend");
  await spend.getByRole("radio", { name: "Gold crowns", checked: true }).waitFor();
  await spend.getByLabel("Amount").fill("25");
  await spend.getByLabel("Why").fill("Pikes");
  await give(spend);
  await see(ash.locator('[data-account="gold:ash"]'), "−15");

  const roster = await press(ash, "Import a roster");
  await roster.getByLabel("A BattleScribe").setInputFiles({
    name: "list.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("name,models,points,wounds\nPikes,20,180,1\nCaptain,1,90,3\n"),
  });
  await give(roster);
  const captain = (page: Page) => page.locator(".thing", { hasText: "Captain" });
  await button(captain(ash), "Captain").tap();
  const change = await press(ash, "Change", captain(ash));
  await choose(change, "Oath");
  await change.getByLabel("Value").fill("Burn the mill");
  await give(change);
  const add = await press(ash, "Add to a counter", captain(ash));
  await choose(add, "Experience");
  await add.getByLabel("Amount").fill("2");
  await give(add);
  await see(captain(ash), "Burn the mill");
  await fixture.inspect(ash, "a force");

  await birch.locator('[data-rank-of="ash"] a').tap();
  await eventually(async () =>
    assert.deepEqual(await captain(birch).locator("dd").allInnerTexts(), ["1", "90", "2"]),
  );
  assert.doesNotMatch(await birch.locator("body").innerHTML(), /Burn the mill/);
  assert.equal(await birch.locator("main button").count(), 0);
  await birch.locator('[data-account="gold:ash"] a').tap();
  await see(birch.getByRole("row", { name: "Pikes" }), "−25");
  await visit(birch, "Books");
  await see(birch.locator('[data-account="gold:birch"]'), "10");
  await birch.getByText("The figures").tap();
  await see(birch.getByRole("group", { name: "Points by turn" }).getByRole("row").nth(2), "10");
  await fixture.inspect(birch, "the books");

  // An arranged game is reported from its sheet, with no search.
  await muster("do arrange side=ash opponent=band-7");
  await visit(ash, "Games");
  const arranged = await press(ash, "Report", ash.locator("[data-battle]"));
  await choose(arranged, "A draw");
  await give(arranged);
  await muster("do confirm --as band-7");
  await see(ash.locator(".games"), "drew");
  await fixture.inspect(ash, "the games");

  const referee = await fixture.open(await muster("invite referee --plays band-0"), PHONE);
  await visit(referee, "Now");
  await see(referee, /^Games: .*report.*pair/);
  const ending = await press(referee, "End campaign");
  await ending.getByLabel("Reason").fill("The season is over");
  await button(ending, "Preview").tap();
  await button(ending, "Confirm").tap();
  await visit(ash, "Standings");
  await seeStanding(ash, "ash", "1 2 1 1 0 6");
  await see(ash.locator(".ending"), "Ash Company");
  await visit(ash, "Poster");
  await ash.locator(".poster-rest").waitFor();
  assert.equal(await ash.locator(".poster [data-rank-of] .seat-label").count(), 200);
});

/** How much redder than blue the middle of the map is. Ash's colour is red, and Birch's blue. */
async function rednessOf(page: Page): Promise<number> {
  const box = await page.locator(".map-layer").boundingBox();
  assert(box);
  const clip = {
    x: box.x + box.width / 2 - 20,
    y: box.y + box.height / 2 - 20,
    width: 40,
    height: 40,
  };
  const { data } = PNG.sync.read(await page.screenshot({ clip }));
  let sum = 0;
  for (let at = 0; at < data.length; at += 4) sum += data.readUInt8(at) - data.readUInt8(at + 2);
  return sum / (data.length / 4);
}

test("a hex is won in a challenge, and takes its new owner's colour", async (fixture) => {
  const { ash, birch } = await start(fixture, TILES);
  await see(ash.locator(".map"), "The Keep");
  // Bare land is about 50 redder than blue.
  await eventually(async () => assert((await rednessOf(ash)) < 20));

  await ash.locator(".map-layer").tap();
  await see(ash.locator(".selection"), "Birch Reavers");
  await give(await press(ash, "Challenge"));
  await give(await press(birch, "Accept challenge"));
  const report = await press(birch, "Report a game");
  await report.getByRole("radio", { name: "Ash Company", checked: true }).waitFor();
  await choose(report.getByRole("group", { name: "Winner" }), "Ash Company");
  await give(report);
  await give(await press(ash, "Confirm"));

  await button(ash, "Show the whole map").tap();
  await eventually(async () => assert((await rednessOf(ash)) > 65));
  assert.match(
    await ash.getByRole("list", { name: "Places held" }).innerText(),
    /^Ash Company\s+1$/,
  );
  await fixture.inspect(ash, "a club's map");
  await visit(ash, "Force");
  await see(ash.getByRole("list", { name: "Territories" }), "The Keep");
});

test("a referee mends a winner and a name, and what followed still stands", async (fixture) => {
  const { muster, ash } = await start(fixture, TILES);
  const report = await press(ash, "Report a game");
  await choose(report.getByRole("group", { name: "Winner" }), "Ash Company");
  await give(report);
  await muster("do confirm --as birch");
  await muster("do make --as ash kind=unit name=Archres");
  await muster("do add --as ash thing=ash-archres counter=points amount=5");
  const referee = await fixture.open(await muster("invite referee --name Rita"), PHONE);
  const amend = async (words: string, edit: (form: Locator) => Promise<void>) => {
    await openEntry(referee, words);
    const form = await press(referee, "Amend");
    await edit(form);
    assert.equal(await form.locator('[name="id"]').count(), 0);
    await form.getByLabel("Reason").fill("A slip");
    await button(form, "Preview").tap();
    await button(form, "Confirm").tap();
    await form.waitFor({ state: "detached" });
    await see(referee, "now reads as");
  };
  await amend("reports a game", (form) =>
    choose(form.getByRole("group", { name: "Winner" }), "Birch Reavers"),
  );
  await amend("gains the unit", (form) => form.locator('[name="name"]').fill("Archers"));
  await visit(ash, "Standings");
  await seeStanding(ash, "birch", "1 1 1 0 0 3");
  assert.match(await muster("table players --format csv"), /^ash,ash,1,0,0,1$/m);
  assert.match(await muster("table unit --format csv"), /ash-archres,ash,,,5/);
});
