// What a battle's sheet keeps once it is fought, in each system, on a small phone.
import assert from "node:assert/strict";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { button, see, settled, visit } from "./support/actions";
import { type Fixture, SMALL_PHONE, test } from "./support/fixture";
import { islandPng } from "./support/pictures";

async function showsNoIds(page: Page) {
  await settled(page);
  const words = await page.locator("main").innerText();
  assert.doesNotMatch(words, /[a-z]-turn-\d|\b(game|dispute)-\d|\b[a-z]+:[a-z]|\w=|\.\d+\.[a-z]/);
}

/** Goes to the list of battles, and opens the latest that is over unless one still awaits a retreat. */
async function openSheet(fixture: Fixture, link: string, title: string) {
  const page = await fixture.open(link, SMALL_PHONE);
  await visit(page, title);
  if (!(await page.locator("[data-battle]", { hasText: "Winner" }).isVisible())) {
    const over = page.locator(".section", { hasText: /^(Fought|Played)/ });
    await over.locator("[data-game]").first().tap();
    await page.getByRole("link", { name: /^All / }).waitFor();
  }
  return page;
}

/** Checks the story that `contest` gave the latest battle. */
async function readStory(fixture: Fixture, link: string, title: string, ...ending: RegExp[]) {
  const page = await openSheet(fixture, link, title);
  const story = page.getByRole("list", { name: "What happened" });
  await story.getByAltText("table.png").waitFor();
  await see(story, "We never rolled for the last turn");
  const told = await story.innerText();
  assert.match(told, /a draw[^]*contests[^]*never rolled[^]*in place of the earlier report: a win/);
  for (const words of ending) assert.match(told, words);
  await showsNoIds(page);
  await fixture.inspect(page, `the story of one of the ${title}`);
  return page;
}

/** One side reports a draw, the other contests it, and the first reports its win with a photograph. */
async function contest(
  { server }: Fixture,
  campaign: string,
  [winner, loser]: string[],
  battle: string,
  losses: string,
) {
  const muster = server.in(campaign);
  const naming = battle.startsWith("battle=") ? ` ${battle}` : "";
  await muster(`do report --as ${winner} winner=draw ${battle}`);
  await muster(`do contest --as ${loser}${naming}`, "why=We never rolled for the last turn");
  const photograph = server.write("table.png", islandPng());
  const again = naming ? "" : ` battle=${loser}-v-${winner}-1`;
  await muster(
    `do report --as ${winner} winner=${winner} ${battle}${again} ${losses} --attach ${photograph}`,
  );
  return muster;
}

test("a storm battle keeps its story, and a hundred fallen are folded away", async (fixture) => {
  const muster = await fixture.server.create(
    "war",
    "--preset storm-of-chaos --with reserves,casualties",
  );
  await muster(
    "do roster --as empire army=reikland units.0.name=Spearmen units.0.models=150 units.0.points=1500",
  );
  await muster("override set-position army=swords-of-chaos at=altdorf --reason start --yes");
  for (const line of ["begin-turn --dice 1,1,1,1,6,1", "pass --as chaos", "pass --as empire"])
    await muster(`do ${line}`);
  const losses = "losses.0.army=reikland losses.0.points=1000";
  await contest(fixture, "war", ["chaos", "empire"], "battle=altdorf", losses);
  await muster("do confirm --as empire battle=altdorf fallen.0.unit=spearmen fallen.0.models=100");
  await muster("do retreat --as empire army=reikland to=nuln");
  await muster("dispute open --account reserve:chaos", "Too much");
  const page = await readStory(
    fixture,
    await muster("invite empire"),
    "Battles",
    /Reikland lost 1,000/,
    /Chaos wins/,
  );

  const confirmation = page.locator(".entry", { hasText: "confirms" });
  assert((await confirmation.innerText()).length < 1000);
  assert.equal(await confirmation.locator(".die").count(), 0);
  await confirmation.getByText(/^The \d+ dice, one by one$/).tap();
  await confirmation.locator(".die").nth(99).waitFor();
  await confirmation
    .getByRole("list", { name: "Step by step" })
    .getByRole("listitem")
    .nth(99)
    .waitFor();
  await fixture.inspect(page, "a hundred dice");

  await visit(page, "Disputes");
  await see(page, /Against: Chaos's reserve/);
  await showsNoIds(page);
  await visit(page, "Chronicle");
  await see(page, "Retreat · The Army of Reikland");
  await showsNoIds(page);
  await button(page, "Bulletin").tap();
  const messages = page.getByRole("dialog").getByRole("textbox");
  await messages.first().waitFor();
  assert.equal(await messages.count(), 1);
});

async function demo({ server }: Fixture, system: string) {
  await server.run(join(process.env.MUSTER_SOURCE_DIR ?? ".", "tools/demo"), system);
  return `demo-${system}`;
}

test("a conquest battle, a march battle and a club's game keep theirs", async (fixture) => {
  const conquest = await contest(
    fixture,
    await demo(fixture, "conquest"),
    ["west", "north"],
    "battle=0605",
    "losses.0.army=north-riders losses.0.points=300",
  );
  await conquest("do confirm --as north battle=0605");
  const page = await readStory(
    fixture,
    await conquest("invite north"),
    "Battles",
    /Riders lose 300/,
  );
  await visit(page, "Chronicle");
  await see(
    page.getByRole("list", { name: "Sealed orders that it sent" }),
    "Move: army The Army of the North, to 0906",
  );

  const march = await contest(
    fixture,
    await demo(fixture, "march"),
    ["wildwood", "albrand"],
    "battle=0903",
    "losses.0.army=albrand-vanguard losses.0.points=200",
  );
  await march(
    "do confirm --as albrand battle=0903 fallen.0.unit=Spears fallen.0.models=2 fallen.0.cost=100",
  );
  await readStory(fixture, await march("invite albrand"), "Battles", /Albrand confirms/);

  const game = "opponent=ironbound score=9 opponent_score=9";
  const club = await contest(
    fixture,
    await demo(fixture, "club"),
    ["wardens", "ironbound"],
    game,
    "grade=narrow",
  );
  await club("do confirm --as ironbound");
  await readStory(fixture, await club("invite wardens"), "Games", /beat/);
});

test("a closed campaign's battles, disputes and entries ask for nothing", async (fixture) => {
  const muster = await fixture.server.demo();
  await muster("dispute open --turn 2", "The rain");
  const link = await muster("invite referee --plays chaos");
  await muster("close --yes");
  const page = await fixture.open(link, SMALL_PHONE);
  const asksNothing = async () => {
    await settled(page);
    const offered = await page.locator("main").getByRole("button").allInnerTexts();
    assert.doesNotMatch(
      offered.join(),
      /Report|Confirm|Volunteer|scenario|Comment|ruling|Dispute|Amend|Rewind|Undo/,
    );
  };
  await visit(page, "Battles");
  await see(page, "Left unfinished");
  assert.doesNotMatch(await page.locator("main").innerText(), /Play it|To play|Due /);
  await asksNothing();
  await visit(page, "Disputes");
  await see(page, "The rain");
  await asksNothing();
  await visit(page, "Chronicle");
  await page.getByRole("slider").waitFor();
  await asksNothing();
  await page.locator(".replay .entry-head a").tap();
  await see(page, "For an auditor");
  await asksNothing();
});
