// The actions of a club's own rules, given on phones by their forms and on the map.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { button, openEntry, openForm, piece, see, seeAt, send, visit } from "./support/actions";
import { eventually, type Fixture, PHONE, test } from "./support/fixture";
import { RAID } from "./support/rules";

const GAMBLES = `
[[club.actions]]
id = "gamble"
help = "Stake some gold on the dice."
fields = [{ id = "stake", holds = "number", least = "1" }]
cost = { gold = "stake" }
chance = { dice = "2D6", needs = "7" }
per_round = 1
does = """
  if success then ask(me, "spoils", { prize = 2 * stake }) ask(me, "spoils", { prize = 1 }) end
"""

[[club.actions]]
id = "spoils"
name = "Take the spoils"
asks = "take spoils worth {prize}"
fields = [{ id = "form", options = ["Coin", "Fame"] }]
does = 'if form == "Coin" then gain(me, "gold", prize) else add(me, "renown", prize) end'

[[club.computed]]
id = "hoard"
of = "campaign"
is = "seat('ash').gold + seat('birch').gold"

[[club.computed]]
id = "share"
of = "campaign"
is = "100 // (2 - seat('birch').renown)"
`;

const HOSTS = `system = "club"
seats = [{ id = "ash", name = "Ash" }, { id = "birch", name = "Birch" }]
[club]
currencies = [{ id = "supply", opening = 5 }]
kinds = [{ id = "host", piece = true }]
territories = [
  { id = "mill", name = "Mill", x = 20, y = 20 }, { id = "ford", name = "Ford", x = 50, y = 50 },
  { id = "keep", name = "Keep", x = 80, y = 80 }, { id = "moor", name = "Moor", x = 80, y = 20 },
]
routes = [{ from = "mill", to = "ford" }, { from = "ford", to = "keep" }, { from = "mill", to = "moor" }]
on.set_up = """
  make("host", "Van", seat("ash"), { at = thing("mill") })
  make("host", "Rear", seat("birch"), { at = thing("keep") })
"""

[[club.actions]]
id = "march"
fields = [
  { id = "host", names = "host", among = "things('host', me)" },
  { id = "to", names = "territory", among = "neighbours(host.at)" },
]
require = [{ that = "to.id ~= 'moor'", otherwise = "The moor is flooded." }]
cost = { supply = 1 }
does = "move(host, to)"
`;

const start = (fixture: Fixture, rules: string) =>
  fixture.server.create("club", `--file ${fixture.server.write("club.toml", rules)}`);

const ring = (page: Page, place: string) => page.locator(`[data-target="${place}"]`);
const seeRings = (page: Page, places: string[]) =>
  eventually(async () => {
    const rings = await page.locator("[data-target]:not(.barred)").all();
    const ids = await Promise.all(rings.map((each) => each.getAttribute("data-target")));
    assert.deepEqual(ids.sort(), places);
  });

test("a raid is given and amended, a gamble shows its odds, and its spoils are chosen", async (fixture) => {
  const muster = await start(fixture, `physical_dice = "anyone"\n${RAID}${GAMBLES}`);
  const ash = await fixture.open(await muster("invite ash"), PHONE);
  const form = ash.getByRole("dialog");
  await see(ash, "Hoard: 20");
  await visit(ash, "Now");
  const card = ash.locator(".actions li", { hasText: "Raid" });
  await see(card, "1 gold");
  assert(((await card.boundingBox())?.y ?? Infinity) < 300, "the action is not near the top");
  await button(card, "Raid").tap();
  await see(form, "You cannot raid yourself.");
  await see(form, "Costs 1 gold");
  await fixture.inspect(ash, "an action's form");
  await send(form, [4, 4]);
  assert.equal(await muster("balance gold:ash"), "12");

  await button(ash, "Gamble").tap();
  await form.getByLabel("Stake").fill("3");
  await see(form, "Costs 3 gold");
  await see(form, "Needs 7+ (58%): 21 in 36");
  await send(form, [3, 4]);
  await see(ash.locator(".reasons div", { hasText: "Gamble" }), /round/);
  await fixture.inspect(ash, "actions on the Now page");
  const owed = (what: string) => ash.locator(".waiting li", { hasText: what });
  await button(owed("worth 1"), "Take the spoils").tap();
  await form.getByRole("radio", { name: "Fame" }).check();
  await send(form);
  await button(owed("worth 6"), "Take the spoils").tap();
  await form.getByRole("radio", { name: "Coin" }).check();
  await send(form);
  assert.match(await muster("table seats"), /Ash Company.*\t15\t2$/m);

  const referee = await fixture.open(await muster("invite referee"), PHONE);
  await muster("do add-player name=Cedar");
  await muster("do raid target=ash --as birch --dice 6,6");
  await openEntry(referee, "Birch Company raids Ash Company for 3 gold");
  await button(referee, "Amend").tap();
  await referee.getByRole("radio", { name: "Cedar" }).check();
  await referee.getByLabel("Reason").fill("the wrong target");
  await button(referee, "Preview").tap();
  await button(referee, "Confirm").tap();
  await referee.getByRole("dialog").waitFor({ state: "detached" });
  assert.match(await muster("log"), /Birch Company raids Cedar for 3 gold/);

  await muster("do gamble stake=2 --as birch --dice 6,6");
  const dropping = await openForm(referee, "Drop a choice");
  await dropping.getByRole("radio", { name: "worth 4" }).check();
  await send(dropping);
  await see(referee.locator(".waiting"), "worth 1");
  await referee.locator(".waiting li", { hasText: "worth 4" }).waitFor({ state: "detached" });

  // With 2 renown, Birch makes a computed value divide by zero.
  await muster("do raid target=ash --as birch --dice 1,1");
  await visit(ash, "Standings");
  await see(ash.locator(".notice"), /line 60/);
  await fixture.inspect(ash, "a script's error");
});

test("a piece is moved by a tap on it or on its action, and placed by a form", async (fixture) => {
  const muster = await start(fixture, HOSTS);
  const ash = await fixture.open(await muster("invite ash"), PHONE);
  await piece(ash, "ash-van").tap();
  await seeRings(ash, ["ford"]);
  await see(ash, "March (1 supply)");
  await ring(ash, "moor").tap();
  await see(ash.getByRole("alert"), "The moor is flooded.");
  await ring(ash, "ford").tap();
  await seeAt(ash, "ash-van", "Ford");

  await button(ash, "March").tap();
  await see(ash, "Tap a piece in a ring.");
  await piece(ash, "ash-van").tap();
  await seeRings(ash, ["keep", "mill"]);
  await fixture.inspect(ash, "an action on the map");
  await ring(ash, "mill").tap();
  await seeAt(ash, "ash-van", "Mill");
  assert.equal(await muster("balance supply:ash"), "3");

  await visit(ash, "Force");
  await button(ash, "Van").tap();
  await button(ash, "March").waitFor();
  await button(ash, "Place a piece").tap();
  await ash.getByRole("radio", { name: "Moor" }).check();
  await send(ash.getByRole("dialog"));
  await visit(ash, "Map");
  await seeAt(ash, "ash-van", "Moor");
});

test("a sealed action is given on the map, taken back, and carried out", async (fixture) => {
  const muster = await start(fixture, `${HOSTS}sealed = true\n`);
  const ash = await fixture.open(await muster("invite ash"), PHONE);
  const march = async () => {
    await piece(ash, "ash-van").tap();
    await ring(ash, "ford").tap();
    await ring(ash, "ford").waitFor({ state: "detached" });
    await visit(ash, "Now");
    await see(ash.locator("section", { hasText: "Your sealed orders" }), /Ford/i);
  };
  await march();
  await fixture.inspect(ash, "a club's sealed orders");
  await button(ash.locator(".verbs"), /^Cancel/).tap();
  await send(ash.getByRole("dialog"));
  await ash.getByRole("heading", { name: "Your sealed orders" }).waitFor({ state: "detached" });
  await visit(ash, "Map");
  await march();
  await button(ash.locator(".waiting"), "Ready").tap();
  await send(ash.getByRole("dialog"));
  await visit(ash, "Map");
  await seeAt(ash, "ash-van", "Mill");
  await muster("do ready --as birch");
  await seeAt(ash, "ash-van", "Ford");
  assert.equal(await muster("balance supply:ash"), "4");
});

test("a round of tile empires is played by taps on the map", async (fixture) => {
  const muster = await fixture.server.create("empires", "--preset tile-empires");
  await muster("do add-player name=Ash");
  await muster("do add-player name=Birch");
  const ash = await fixture.open(await muster("invite ash"), PHONE);
  const form = ash.getByRole("dialog");
  const seeHeld = (tiles: string) =>
    see(ash.locator(".legend li", { hasText: "Ash" }).locator("b"), tiles);
  await button(ash, "Choose your first tile").tap();
  await ring(ash, "0202").waitFor();
  // Two of the 80 tiles are lakes.
  assert.equal(await ash.locator("[data-target]").count(), 78);
  await ring(ash, "0202").tap();
  await seeHeld("1");
  await muster("do settle tile=0203 --as birch");
  await muster("do next-phase --dice 4,1");

  await button(ash, "Declare a battle").tap();
  await form.getByRole("radio", { name: "Birch", checked: true }).waitFor();
  await send(form);
  await muster("do pass --as birch");
  await muster("do report opponent=ash winner=ash grade=crushing --as birch");
  await button(ash, "Confirm").tap();
  await send(form);

  // The win is worth 5 influence. Ash has 20 gold, 10 from a harvest and 5 in taxes.
  await visit(ash, "Now");
  await see(
    ash.locator(".reasons div", { hasText: "Conquer" }),
    "Nobody can lose their last tile.",
  );
  await fixture.inspect(ash, "the actions of a go");
  await visit(ash, "Map");
  await button(ash, "Claim a tile").tap();
  await seeRings(ash, ["0102", "0103", "0201", "0302", "0303"]);
  await see(ash.locator(".selection"), /10 gold/);
  await fixture.inspect(ash, "the tiles to claim");
  await ring(ash, "0302").tap();
  await seeHeld("2");
  await button(ash, "Build").tap();
  await seeRings(ash, ["0202", "0302"]);
  await ring(ash, "0202").tap();
  await form.getByRole("radio", { name: "Mine" }).check();
  await see(form.locator(".terms"), /20 gold/);
  await send(form);
  assert.equal(await muster("balance gold:ash"), "5");
  assert.equal(await muster("balance influence:ash"), "2");
  await button(ash, "End your go").tap();
  await send(form);
  await muster("do pass --as birch --dice 2,2,4");

  // A quiet season brings nothing, two tiles pay 10, and a good seam in the hills pays 30.
  await see(ash.locator(".masthead-turn"), "Round 2");
  assert.equal(await muster("balance gold:ash"), "45");
});
