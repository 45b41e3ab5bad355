// Playing on a small phone: every choice has a button, nothing is lost unwarned, and results are in sight.
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { button, openForm, piece, see, seeAt, visit } from "./support/actions";
import { eventually, type Fixture, PHONE, SMALL_PHONE, test } from "./support/fixture";
import { inSight, labelFlaws } from "./support/geometry";

const ring = (page: Page, place: string) => page.locator(`[data-target="${place}"]`);
const dialog = (page: Page) => page.getByRole("dialog");
const UNDO = "Undo this";

async function give(page: Page) {
  await dialog(page).locator(".dialog-foot button.primary").tap();
  await dialog(page).waitFor({ state: "detached" });
}

/** Closes the campaign behind an open page, and looks for anything that still asks for an order. */
async function close(
  fixture: Fixture,
  muster: (line: string) => Promise<string>,
  page: Page,
  titles: string[],
) {
  await muster("close --yes");
  for (const title of titles) {
    await visit(page, title);
    await see(page.locator("main"), "This campaign is closed, and takes no more orders.");
    await eventually(async () => {
      const asking = page.locator(".waiting, .verbs, .awaited.mine, .taps button, .menu-count");
      assert.equal(await asking.count(), 0, `${title} still asks for orders`);
    });
  }
  await fixture.inspect(page, "a closed campaign");
}

test("storm: a free move has a ring, and the die, the result and whose go it is are in sight", async (fixture) => {
  const muster = await fixture.server.create(
    "war",
    "--preset storm-of-chaos --with reserves,weather",
  );
  await muster("override set-position army=middenlanders at=talabheim --reason start --yes");
  // The weather, and then 4 CP for Chaos, which goes first, and 4 for the Empire.
  await muster("do begin-turn --dice 4,4,3,1,3,1,6,1");
  const empire = await fixture.open(await muster("invite empire"), SMALL_PHONE);
  const chaos = await fixture.open(await muster("invite chaos"), PHONE);
  const latest = (page: Page) => page.locator(".latest-entry");

  await piece(chaos, "swords-of-chaos").tap();
  await ring(chaos, "kislev").waitFor();
  assert.deepEqual(await labelFlaws(chaos), []);
  await ring(chaos, "kislev").tap();
  for (const page of [chaos, empire]) {
    await see(latest(page), /rolled \d, needed \d/);
    await inSight(latest(page).locator(".die"), latest(page), page.locator(".waiting li p"));
  }
  await see(empire.locator(".waiting .mine"), "Your go");
  await fixture.inspect(empire, "a result on a small phone");

  // Talabheim gives a free move on 2+.
  await piece(empire, "middenlanders").tap();
  await see(empire.locator(".selection"), "1 CP or free on 2+");
  await see(ring(empire, "hel-fenn"), /\d\+/);
  assert.deepEqual(await labelFlaws(empire), []);
  await ring(empire, "hel-fenn").tap();
  const ways = empire.getByRole("group", { name: "To Hel Fenn" });
  await inSight(button(ways, /^1 CP/), button(ways, /^Free on 2\+/));
  await fixture.inspect(empire, "the ways to a place");
  await button(ways, /^Free on 2\+/).tap();
  for (const page of [chaos, empire]) await see(latest(page), /free move from Talabheim/);
  assert.equal(await muster("balance cp:empire"), "4");
  // A roll is for a referee to undo, and another's entry too.
  for (const page of [chaos, empire]) assert.equal(await button(page, UNDO).count(), 0);

  // The same from another page, for an order that its giver may undo.
  if (/chaos/i.test(await empire.locator(".waiting").innerText()))
    await muster("do pass --as chaos");
  const form = await openForm(empire, "Fortify");
  await form.getByRole("radio", { name: "Altdorf" }).check();
  await give(empire);
  const news = empire.getByRole("complementary", { name: "News" });
  await inSight(news.getByText(/Altdorf/), button(news, UNDO));
  await fixture.inspect(empire, "a notification");
  await visit(empire, "Map");
  await inSight(button(latest(empire), UNDO), empire.locator(".waiting li"));
  await button(empire, UNDO).tap();
  await button(dialog(empire), "Preview").tap();
  await button(dialog(empire), "Confirm").tap();
  await eventually(async () => assert.equal(await muster("balance cp:empire"), "4"));

  await close(fixture, muster, empire, ["Now", "Map"]);
  await piece(empire, "middenlanders").tap();
  await see(empire.locator(".selection"), "Middenlanders");
  assert.equal(await empire.locator("[data-target]").count(), 0);
});

const BORDER = `
system = "conquest"
seats = [{ id = "north", name = "the North" }, { id = "south", name = "the South" }]
[conquest]
countries = [{ id = "north", home = "0303" }, { id = "south", home = "0306" }]
hexes = [
  { id = "0304", terrain = "farmland", owner = "north" }, { id = "0305", terrain = "hills", owner = "south" },
  { id = "0403", terrain = "hills", owner = "north" }, { id = "0404", terrain = "hills", owner = "south" },
  { id = "0302", terrain = "ancient-woodlands" }, { id = "0301", terrain = "hills" },
]
armies = [
  { name = "Wolves", seat = "north", at = "0304", points = 2000, cavalry = true },
  { name = "Ravens", seat = "north", points = 1000 },
  { name = "Lions", seat = "south", at = "0305", points = 2000 },
  { name = "Bears", seat = "south", at = "0404", points = 1000 },
]`;

test("conquest: each named choice has a button, offers await an answer, and a gift is not left unwarned", async (fixture) => {
  const { server } = fixture;
  const muster = await server.create("war", `--file ${server.write("war.toml", BORDER)}`);
  await muster("do begin-turn");
  const north = await fixture.open(await muster("invite north"), SMALL_PHONE);
  const owed = north.locator("main .waiting .mine");

  // A sealed order is undone by the form that takes it back.
  const move = async () => {
    await piece(north, "north-ravens").tap();
    await ring(north, "0302").tap();
    await see(north.locator(".latest-entry"), /Ravens to move to .*0302/);
    await button(north, "Take back").waitFor();
  };
  await move();
  await inSight(north.locator(".latest-entry"), owed);
  await button(north, "Take back").tap();
  await give(north);
  await see(north.locator(".latest-entry"), "takes back");
  await button(north, "Take back").waitFor({ state: "detached" });
  await move();
  const ready = async () => {
    for (const seat of ["north", "south"]) await muster(`do ready --as ${seat}`);
  };
  await ready();
  await muster("do begin-turn");

  // Ancient woodlands give their first owner up to 250 points.
  const offer = (within: Page | Locator, words: string) =>
    within.locator(".waiting .mine", { hasText: words });
  await button(offer(north, "250 points"), "Take gift").waitFor();
  await piece(north, "north-ravens").tap();
  await ring(north, "0301").locator(".icon").waitFor();
  await ring(north, "0301").tap();
  await see(dialog(north).locator(".dialog-foot"), /gift of up to 250 points.*lost for good/);
  assert.doesNotMatch(await muster("table orders"), /0301/);
  await button(dialog(north), "Close").tap();

  await visit(north, "Chronicle");
  const news = north.getByRole("complementary", { name: "News" });
  for (const penalty of [100, 900])
    await muster(
      `do propose-treaty --as south name=Peace turns=3 penalty=${penalty} partners.0.seat=north`,
    );
  await inSight(button(offer(news, "900 points"), "Accept treaty"));
  await see(north.locator(".menu-count"), "4");
  await fixture.inspect(north, "two offers");
  await button(offer(news, "900 points"), "Decline treaty").tap();
  await see(dialog(north).getByRole("group", { name: "Terms" }), /900 points/);
  await give(north);
  for (const title of ["Now", "Map"]) {
    await visit(north, title);
    await button(offer(north, "100 points"), "Accept treaty").waitFor();
    await offer(north, "900 points").waitFor({ state: "detached" });
  }
  await button(offer(north, "100 points"), "Decline treaty").tap();
  await give(north);

  await muster("do move --as south army=south-lions to=0304");
  await muster("do move --as south army=south-bears to=0403");
  await ready();
  for (const title of ["Now", "Map"]) {
    await visit(north, title);
    await see(owed, "withdraw, call to arms or remain");
    await inSight(
      ...["Withdraw", "Call to arms", "Remain", "Ready"].map((name) => button(owed, name)),
    );
  }
  await fixture.inspect(north, "a choice of three");
  await button(owed, "Call to arms").tap();
  await dialog(north).locator('[name="points"]').fill("500");
  await give(north);
  await button(owed, "Remain").tap();
  await see(dialog(north).locator(".dialog-foot"), /call/i);
  await button(dialog(north), "Close").tap();
  assert.match(await muster("table orders"), /Call to arms at 0403, 500 points/);
  await close(fixture, muster, north, ["Map", "Now"]);
});

test("march: a plan that stops short warns beside its button, and a menu tells armies apart", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset grand-march");
  for (const army of ["wildwood-vanguard", "wildwood-outriders"])
    await muster(`override set-position army=${army} at=0903 --reason start --yes`);
  await muster("do begin-turn --dice 2,3");
  const page = await fixture.open(await muster("invite albrand"), SMALL_PHONE);

  // Rain leaves 3 MP, and the way costs 3½.
  await piece(page, "albrand-vanguard").tap();
  await ring(page, "0503").waitFor();
  await button(page, "Show the whole map").tap();
  await ring(page, "0903").tap();
  const planner = page.getByRole("group", { name: "The way there" });
  const [warning, seal] = [planner.getByRole("alert"), button(planner, "Seal the plan")];
  await see(warning, /0803/);
  await inSight(warning, seal);
  await fixture.inspect(page, "a plan's warning");
  await button(planner.getByRole("group", { name: "Forced" }), "1").tap();
  await warning.waitFor({ state: "detached" });
  await seal.tap();
  await see(page.locator(".latest-entry"), "In your draft");
  await inSight(page.locator(".latest-entry"), page.locator(".waiting .mine"));

  // An order given in its form puts the piece down, so that the result shows.
  await piece(page, "albrand-host").tap();
  await button(page, "Plan with options…").tap();
  await give(page);
  await inSight(page.locator(".latest-entry").getByText(/Albrand Host to rest/));

  for (const seat of ["albrand", "wildwood", "skullcrag", "rotwarren"])
    await muster(`do ready --as ${seat}`);
  await seeAt(page, "albrand-vanguard", "0903");
  for (const seat of ["albrand", "wildwood"]) await muster(`do ready --as ${seat}`);
  await button(page.locator(".waiting"), "Report").tap();
  const menu = dialog(page).locator('select[name="losses.0.army"]');
  await menu.selectOption("wildwood-outriders");
  const spare = await menu.evaluate((select: HTMLSelectElement) => {
    const pen = document.createElement("canvas").getContext("2d");
    if (pen) pen.font = getComputedStyle(select).font;
    // Its padding and arrow take about 30 pixels.
    return select.clientWidth - 30 - (pen?.measureText("Wildwood Outriders").width ?? Infinity);
  });
  assert(spare >= 0, `the menu is ${-spare} pixels too narrow for the army's name`);
});

test("ambush: a double tap takes one stand, refusals leave, and only a unit's own sections are offered", async (fixture) => {
  const { server } = fixture;
  const muster = await server.create("pass", "--preset baggage-train");
  for (const seat of ["empire", "high-elves", "levy"]) await muster(`do deploy --as ${seat}`);
  for (const [seat, sections] of [
    ["chaos", "0-1"],
    ["dark-elves", "1-2"],
    ["reavers", "1-2"],
  ])
    await muster(`do deploy sections=${sections} --as ${seat}`);
  const card = (page: Page, id: string) => page.locator(`[data-piece="${id}"]`);
  const chaos = await fixture.open(await muster("invite chaos"), SMALL_PHONE);
  const sections = card(chaos, "doom-riders-1").getByRole("button", { name: "Section" });
  await sections.first().waitFor();
  assert.deepEqual(await sections.allInnerTexts(), ["Section 0", "Section 1"]);

  const empire = await fixture.open(await muster("invite empire"), SMALL_PHONE);
  const pikes = card(empire, "town-pikes-3");
  const lose = pikes.getByRole("button", { name: "Lose stand" });
  // The last tap comes after the first has been answered, and 400 ms after it by the page's clock.
  await lose.evaluate(async (element: HTMLElement) => {
    const words = element.closest("li")?.querySelector("p");
    const began = performance.now();
    performance.now = () => began;
    element.click();
    element.click();
    const deadline = Date.now() + 30_000;
    while (!words?.textContent?.includes("2 of 3") && Date.now() < deadline)
      await new Promise((resolve) => setTimeout(resolve, 10));
    performance.now = () => began + 400;
    element.click();
    Reflect.deleteProperty(performance, "now");
  });
  await see(pikes, "2 of 3 stands");
  await eventually(async () => assert.equal(await lose.getAttribute("aria-disabled"), null));
  assert.equal((await muster("log")).match(/Town Pikes 3/g)?.length, 1);

  // The unit is destroyed from elsewhere while the tap is on its way.
  await empire.route(
    "**/Submit",
    async (route) => {
      await muster("do destroy unit=town-pikes-3 --as empire");
      await route.continue();
    },
    { times: 1 },
  );
  await lose.tap();
  await pikes.getByRole("alert").waitFor();
  await pikes.getByRole("alert").waitFor({ state: "detached" });

  for (const seat of ["empire", "chaos"]) await muster(`do agree-end --as ${seat}`);
  await see(empire.locator(".ending"), "The fighting stopped by agreement");
  await close(fixture, muster, empire, ["Table", "Now"]);
});

test("a club's standings and map ask for little of the log, and nothing once it is closed", async (fixture) => {
  const muster = await fixture.server.create("empires", "--preset tile-empires");
  const rolls = Array.from({ length: 60 }, (_, index) => `roll dice=D6 why=marker-${index}-`);
  await muster("do add-player name=Ash");
  await muster(`do --file ${fixture.server.write("rolls.txt", rolls.join("\n"))}`);
  const replies = fixture.relay.record("ListEntries");
  const page = await fixture.open(fixture.relay.link(await muster("invite ash")), SMALL_PHONE);
  await button(page, "Choose your first tile").waitFor();
  await see(page.locator(".latest-entry"), "marker-59-");
  await visit(page, "Standings");
  await see(page, "marker-59-");
  await close(fixture, muster, page, ["Standings", "Now", "Map"]);
  assert.equal(await button(page, /Choose your first tile|Report a game/).count(), 0);
  const fetched = Buffer.concat(replies);
  assert(fetched.includes("marker-59-"));
  assert(!fetched.includes("marker-0-"), "an old entry was fetched");
});
