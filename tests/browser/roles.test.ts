// A rule system with every table, column and verb renamed gets the same pages.
import assert from "node:assert/strict";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { button, openForm, piece, see, send, visit } from "./support/actions";
import { eventually, type Fixture, test } from "./support/fixture";
import { Renamer } from "./support/renamer";

/** All that a page holds, as a screen reader has it, with everything unfolded. */
async function contentOf(page: Page): Promise<string> {
  await page.evaluate(() =>
    document.querySelectorAll("details").forEach((details) => (details.open = true)),
  );
  const parts = await page.locator(".masthead, .above-page, main").all();
  return (await Promise.all(parts.map((part) => part.ariaSnapshot()))).join("\n");
}

/** One member's link, opened twice: as it is, and through the relay that renames. */
class PagePair {
  private constructor(
    readonly plain: Page,
    readonly renamed: Page,
  ) {}

  static async open(fixture: Fixture, link: string) {
    return new PagePair(await fixture.open(link), await fixture.open(fixture.relay.link(link)));
  }

  /** After `step`, both must be the same. Each of `shown` must be there, so two blank pages do not pass. */
  async compare(step: (page: Page) => Promise<unknown>, ...shown: (string | RegExp)[]) {
    await Promise.all([step(this.plain), step(this.renamed)]);
    await eventually(async () => {
      const [plain, renamed] = await Promise.all([contentOf(this.plain), contentOf(this.renamed)]);
      for (const words of shown)
        assert(
          typeof words === "string" ? plain.includes(words) : words.test(plain),
          `no ${words} in:\n${plain}`,
        );
      assert.equal(renamed, plain);
    });
  }

  comparePage(title: string, ...shown: (string | RegExp)[]) {
    return this.compare((page) => visit(page, title), ...shown);
  }

  async closeForm(...pages: Page[]) {
    for (const page of pages) await button(page.getByRole("dialog"), "Close").click();
  }
}

async function compareStorm(fixture: Fixture) {
  const muster = await fixture.server.create(
    "war",
    "--preset storm-of-chaos --with reserves,casualties,veterans --set physical_dice=anyone",
  );
  const lord = [
    "name=Lord",
    "models=1",
    "points=200",
    "role=character",
    "wounds=3",
    "items.0.name=Potion",
    "items.0.points=50",
  ];
  const units = [
    ...lord.map((field) => `units.0.${field}`),
    "units.1.name=Guard units.1.models=20 units.1.points=400",
  ];
  await muster(`do roster --as empire army=reikland ${units.join(" ")}`);
  await muster("do elite --as empire army=reikland unit=guard rerolls=2");
  await muster("override set-position army=swords-of-chaos at=altdorf --reason start --yes");
  for (const line of ["begin-turn --dice 1,1,1,1,6,1", "pass --as chaos", "pass --as empire"])
    await muster(`do ${line}`);
  await muster("do report --as chaos battle=altdorf winner=empire");

  const pair = await PagePair.open(fixture, await muster("invite empire"));
  await pair.comparePage("Map", 'button "Confirm"', "The Empire's CP");
  await pair.compare((page) => piece(page, "reikland").click(), 'button "Roster"');
  await pair.comparePage("Battles", "Reported:", 'button "Contest"', 'heading "Chaos"');
  await pair.comparePage("Now", "What you owe", 'button "Roster"', "term: CP");
  await pair.compare(
    (page) => button(page.locator(".waiting"), "Confirm").click(),
    /dialog "Confirm":[^]*group "Terms"/,
  );
  await pair.closeForm(pair.plain, pair.renamed);

  // One of the Guard is eliminated, and rolls for his replacement.
  await muster(
    "do confirm --as empire battle=altdorf fallen.0.unit=guard fallen.0.models=1 --dice 6,1,1,1",
  );
  await muster("do retreat --as chaos army=swords-of-chaos to=nuln");
  await pair.comparePage("Battles", "Fought", "No battle is waiting");
  const details = ["Roster", "Profiles", "Magic items", "Veterans"].map(
    (title) => `${title} of The Army of Reikland`,
  );
  await pair.comparePage("Armies", ...details, "1 × Guard", "Import a roster");
  await pair.comparePage("Books", "Points over the turns");
  await pair.comparePage("Poster", "Fingerprint at entry");
  await pair.comparePage("Chronicle", "Turn 1");
  await pair.comparePage("Disputes", "The Swords of Chaos, At");

  await pair.comparePage("Armies", "Import a roster");
  const army = (page: Page) => page.locator('[data-army="reikland"]');
  await pair.compare((page) => button(army(page), "Roster").click(), 'textbox "Models": "19"');
  await pair.closeForm(pair.plain, pair.renamed);
  await button(army(pair.renamed), "Import a roster").click();
  await pair.renamed
    .getByLabel("A BattleScribe")
    .setInputFiles(join(process.env.MUSTER_SOURCE_DIR ?? ".", "tests/fixtures/border-watch.rosz"));
  await button(pair.renamed, "File this roster").click();
  await button(pair.renamed, "File it, and lose them").click();
  await see(army(pair.plain), "Gräfin Odile");
}

async function compareConquest(fixture: Fixture) {
  const muster = await fixture.server.create("realms", "--preset hex-conquest");
  await muster("do begin-turn");
  await muster("do split --as north army=north-army name=Riders points=1000");
  await muster("do move --as north army=north-army to=0604");
  const pair = await PagePair.open(fixture, await muster("invite north"));
  await pair.comparePage("Poster", 'group "Standings"');
  await pair.comparePage("Now", "Your sealed orders", 'button "Ready"');
  await pair.compare(
    (page) => openForm(page, "Cancel"),
    /dialog "Cancel":[^]*Sealed orders[^]*Take back every order/,
  );
  await pair.compare((page) => page.locator('[name="order"]').fill("2"), "Take back this order");
  await pair.closeForm(pair.plain);
  await send(pair.renamed.getByRole("dialog"));
  assert.deepEqual((await muster("table orders")).match(/split|move/g), ["split"]);
  await pair.compare((page) => openForm(page, "Ready"), /dialog "Ready":[^]*Sealed orders/);
  await pair.closeForm(pair.plain);
  await send(pair.renamed.getByRole("dialog"));
  await pair.comparePage("Chronicle", /Split: army [^,-]*Army/);
}

async function compareAmbush(fixture: Fixture) {
  const muster = await fixture.server.create("pass", "--preset baggage-train");
  const pair = await PagePair.open(fixture, await muster("invite empire"));
  await pair.comparePage(
    "Briefing",
    "One hit takes a wagon off the table.",
    "0 VP",
    "from breaking",
  );
  await pair.comparePage("Table", "60 points · 3 of 3 stands", 'button "Rearguard"');
  const pikes = (page: Page) => page.locator('[data-piece="town-pikes-2"]');
  await button(pikes(pair.renamed), "Rearguard").click();
  await see(pikes(pair.plain).locator("p"), "Rearguard");
  await see(pikes(pair.renamed).locator("p"), "Rearguard");
}

const CLUB = `
system = "club"
seats = [{ id = "ash", name = "Ash", team = "North" }, { id = "birch", name = "Birch" }]
[club]
currencies = [{ id = "gold", name = "crowns", opening = 12 }]
counters = [{ id = "renown", opening = 4 }, { id = "plots", audience = "owner", opening = 2 }]
actions = [{ id = "feast", cost = { gold = 2 }, does = 'add(me, "renown", 1)' }]`;

async function compareClub(fixture: Fixture) {
  const file = fixture.server.write("club.toml", CLUB);
  const muster = await fixture.server.create("club", `--file ${file}`);
  await muster("do report --as ash opponent=birch winner=ash");
  await muster("do confirm --as birch");
  await muster("do make --as ash kind=unit name=Pikes");
  await muster("do challenge --as birch opponent=ash");
  const pair = await PagePair.open(fixture, await muster("invite ash"));
  await pair.comparePage("Standings", "You are 1st of 2", 'button "Report a game"', "North");
  await pair.comparePage("Force", 'link "12 Crowns"', "Renown", "Plots", "Import a roster");
  await pair.compare((page) => button(page, "Pikes").click(), 'button "Hand over"');
  await pair.comparePage("Now", "Purse: ", 'button "Spend"', 'heading "Actions"', "2 crowns");
  await pair.comparePage("Games", "Ash beat Birch", 'button "Accept challenge"');
  await pair.comparePage("Books", 'columnheader "Crowns"');
}

test("a rule system with every table, column and verb renamed gets the same pages", async (fixture) => {
  const renamer = new Renamer(fixture.server.folder);
  fixture.relay.rewriter = renamer;
  for (const compare of [compareStorm, compareConquest, compareAmbush, compareClub]) {
    await compare(fixture);
    for (const profile of fixture.browser.contexts()) await profile.close();
  }
  assert.deepEqual([...renamer.rolesSent].sort(), renamer.everyRole.sort());
});
