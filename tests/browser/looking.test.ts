// A referee looks at a campaign as one seat, or as a spectator.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { button, reload, see, visit } from "./support/actions";
import { SMALL_PHONE, test } from "./support/fixture";
import { twoCountries, who } from "./support/people";

const banner = (page: Page) => page.getByRole("region", { name: "Looking as someone else" });

async function lookAs(page: Page, viewer: string) {
  await who(page).click();
  await page.getByRole("combobox", { name: "Look as" }).selectOption(viewer);
  await button(page, "Look").click();
  await see(banner(page), new RegExp(`Looking as ${viewer}`, "i"));
}

test("every page shows only what the seat sees, and nothing is sent", async (fixture) => {
  const muster = await twoCountries(fixture, "war");
  await muster("do raise --as north name=Ravens at=0303 points=1200");
  const page = await fixture.open(fixture.relay.link(await muster("invite referee")), SMALL_PHONE);
  await visit(page, "Now");
  await see(page, "Ravens");

  await lookAs(page, "The North");
  await see(page, "Ravens");
  await lookAs(page, "The South");
  await see(who(page), "Referee");
  await fixture.inspect(page, "looking as a seat");
  // A secret that is written during the look comes down the referee's own stream.
  await muster("do ready --as north");
  await see(page.getByRole("complementary", { name: "News" }), /North.* ready/);
  assert.match(await muster("log"), /Ravens/);
  for (const title of [
    "Now",
    "Map",
    "Battles",
    "Books",
    "Armies",
    "Poster",
    "Proof",
    "Chronicle",
  ]) {
    assert.doesNotMatch(await page.locator("body").innerHTML(), /Ravens/i);
    await visit(page, title);
    await banner(page).waitFor();
    // The count of each seat's luck cannot be asked for as another viewer.
    if (title !== "Proof")
      assert.equal(await page.locator("main .refusal").count(), 0, `${title} was refused a read`);
  }
  await see(page.locator("main"), /North.* ready/);
  assert.doesNotMatch(await page.locator("body").innerHTML(), /Ravens/i);
  assert.equal(await page.locator('.menu a[href="#/setup"]').count(), 0);

  await reload(page);
  await visit(page, "Disputes");
  await button(page, "Dispute this turn").click();
  await page.getByLabel("What is wrong").fill("By mistake");
  await button(page, "Open the dispute").click();
  await see(page.getByRole("dialog"), "cannot be done while you look as someone else");
  await button(page.getByRole("dialog"), "Close").click();

  await button(page, "Stop looking").click();
  await banner(page).waitFor({ state: "detached" });
  await visit(page, "Now");
  await see(page, "Ravens");
  assert(!fixture.relay.carried.some(({ method }) => method === "OpenDispute"));
  await lookAs(page, "A spectator");
  await visit(page, "Now");
  assert.doesNotMatch(await page.locator("body").innerHTML(), /Ravens/i);
});

test("a sealed referee is offered no rival's seat, and a player no look at all", async (fixture) => {
  const muster = await twoCountries(fixture, "war");
  const page = await fixture.open(await muster("invite referee --plays north"), SMALL_PHONE);
  await who(page).click();
  const viewers = page.getByRole("combobox", { name: "Look as" }).locator("option");
  await see(page, "first press Unseal");
  assert.deepEqual(await viewers.allInnerTexts(), ["A spectator", "The North"]);

  await page.getByText("Add someone's link").click();
  await page.getByLabel("Your link or token").fill(await muster("invite south"));
  await button(page, "Enter").click();
  await see(who(page), "The South");
  await who(page).click();
  await button(page, "Switch to The North, referee").waitFor();
  assert.equal(await viewers.count(), 0);
});
