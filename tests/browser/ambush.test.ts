// Six phones round a table: an ambush from deployment to the final score, alone and in a campaign.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { type Fixture, PHONE, test } from "./support/fixture";
import { button, see, send, visit } from "./support/actions";

const piece = (page: Page, id: string) => page.locator(`[data-piece="${id}"]`);
const tap = (page: Page, id: string, name: string) =>
  piece(page, id).getByRole("button", { name }).tap();
const score = (page: Page, army: string) => page.locator(`[data-score="${army}"]`);

async function give(page: Page, verb: string, choice?: string, dice: number[] = []) {
  await button(page.locator(".tabletop > .row"), verb).tap();
  const form = page.getByRole("dialog");
  if (choice) await form.getByLabel(choice).check();
  await send(form, dice);
}

/**
 * The Empire and Chaos play on their phones, and `muster` deploys their allies. The defenders end with
 * 145 + 42.5 + 120 VP. The attackers have 30 VP and two wagons, which are still to be rolled for.
 */
async function fight(
  fixture: Fixture,
  muster: (line: string) => Promise<string>,
  empire: Page,
  chaos: Page,
) {
  await tap(empire, "town-pikes-2", "Rearguard");
  await see(piece(empire, "town-pikes-2").locator("p"), "Rearguard");
  await tap(empire, "town-pikes-1", "Even is real");
  await empire.getByRole("group", { name: "Outriders" }).getByText("Town Pikes 1").waitFor();
  await fixture.inspect(empire, "deploying");
  await chaos.getByRole("group", { name: "Tokens" }).getByText("1 and 2").waitFor();
  assert.equal(await chaos.getByRole("group", { name: "Outriders" }).count(), 0);
  await give(empire, "Deploy");
  for (const ally of ["high-elves", "levy"]) await muster(`do deploy --as ${ally}`);

  await tap(chaos, "iron-sworn-1", "Brigade 1");
  await see(piece(chaos, "iron-sworn-1"), "On table");
  for (const ally of ["dark-elves", "reavers"]) await muster(`do deploy sections=1-2 --as ${ally}`);
  await give(chaos, "Deploy", "Sections 0 to 1");
  await chaos.getByRole("group", { name: "Outriders" }).getByText("Town Pikes 1").waitFor();
  await give(empire, "Begin battle");

  await tap(empire, "town-pikes-3", "Lose stand");
  await see(piece(empire, "town-pikes-3"), "2 of 3 stands");
  await tap(empire, "town-pikes-3", "Lose stand");
  await see(score(chaos, "attacker"), "30 VP");
  await see(score(empire, "attacker"), "30 from breaking");
  await tap(chaos, "iron-sworn-1", "Destroy");
  await see(score(empire, "attacker"), "29 from breaking");
  await tap(chaos, "doom-riders-1", "Section 1");
  await see(piece(chaos, "doom-riders-1"), "On table");
  await tap(empire, "town-pikes-2", "Escape");
  await muster("do escape unit=glade-bows-1");
  await see(score(chaos, "defender"), "307.5 VP");

  await chaos.getByText("Wagons", { exact: true }).tap();
  for (const wagon of ["wagon-1", "wagon-10"]) {
    await tap(chaos, wagon, "Take wagon");
    await see(piece(chaos, wagon), "Taken");
  }
  const board = await chaos.getByRole("region", { name: "Score" }).boundingBox();
  assert(board && board.y >= 0 && board.y < 100, "the score has scrolled out of sight");
  await fixture.inspect(chaos, "fighting");
  await give(empire, "Agree end");
  await see(chaos, "Agree to stop");
  await give(chaos, "Agree end");
}

test("an ambush is played on phones from deployment to the final score", async (fixture) => {
  const muster = await fixture.server.create("pass", "--preset baggage-train");
  const empire = await fixture.open(await muster("invite empire"), PHONE);
  const chaos = await fixture.open(await muster("invite chaos"), PHONE);
  await fight(fixture, muster, empire, chaos);
  await give(chaos, "Plunder", undefined, [2, 4]);

  await see(empire, "Evil wins, by 330 VP to 307.5.");
  const result = empire.getByRole("group", { name: "Victory points" });
  await see(result.getByRole("row", { name: "Glade Bows 1" }), "42.5");
  await see(result.getByRole("row", { name: "Wagon 10" }), "Plundered on a 4");
  await fixture.inspect(empire, "the result");

  await visit(empire, "Briefing");
  await see(empire, "One hit takes a wagon off the table.");
  await fixture.inspect(empire, "the briefing");
  const paper = (await empire.pdf({ format: "A4" })).toString("latin1");
  assert.equal(paper.match(/\/Type\s*\/Page\b/g)?.length, 1);
  assert.match(await muster("briefing"), /\nWagons\n- In its command phase a wagon may roll 20 cm/);
});

test("a storm battle is played as an ambush, and its result comes back to be confirmed", async (fixture) => {
  const war = await fixture.server.create(
    "war",
    "--preset storm-of-chaos --with reserves --set physical_dice=anyone",
  );
  await war("override set-position army=swords-of-chaos at=altdorf --reason start --yes");
  for (const line of ["begin-turn --dice 1,1,1,1,6,1", "pass --as chaos", "pass --as empire"])
    await war(`do ${line}`);
  const referee = await fixture.open(await war("invite referee"), PHONE);
  await visit(referee, "Battles");
  await button(referee, "Play as a scenario").tap();
  await button(referee, "Start the scenario").tap();
  const linkOf = (who: string) => referee.getByLabel(`Link for ${who}`).inputValue();
  const empire = await fixture.open(await linkOf("The Empire, defending for the Empire"), PHONE);
  const chaos = await fixture.open(await linkOf("Chaos, attacking for Chaos"), PHONE);
  assert.equal(await referee.locator(".setup-invitation").count(), 7);
  await fixture.inspect(referee, "the invitations");
  await button(referee, "Close").tap();

  const scenario = fixture.server.in("war-altdorf-turn-1");
  await fight(fixture, scenario, empire, chaos);
  await give(chaos, "Plunder", undefined, [1, 2]);
  await see(chaos, "The Empire wins, by 307.5 VP to 130.");

  await button(referee, "Report its result").tap();
  await button(referee.getByRole("dialog"), "Report").tap();
  const loser = await fixture.open(await war("invite chaos"), PHONE);
  await visit(loser, "Battles");
  const fingerprint = /[0-9a-f]{64}/.exec(await scenario("head"))?.[0];
  await see(loser, `fingerprint ${fingerprint}`);
  await fixture.inspect(loser, "the report");
  await button(loser, "Confirm").tap();
  await send(loser.getByRole("dialog"));
  // Two stands of a unit of three that costs 60, and a whole unit that costs 145. In proportion, 40
  // of 6,935 points is 11 of 2,000, and 145 of 7,110 is 40.
  assert.equal(await war("balance army:reikland"), "1989");
  assert.equal(await war("balance army:swords-of-chaos"), "1960");
  assert.match(await war("scenario list altdorf"), /war-altdorf-turn-1.*The Empire wins/);
});
