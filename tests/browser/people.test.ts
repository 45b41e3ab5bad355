// Several people's links in one browser, and Home.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { button, outbox, reload, see, visit } from "./support/actions";
import { SMALL_PHONE, test } from "./support/fixture";
import { tokenOf, twoCountries, who } from "./support/people";

async function newTab(beside: Page, address: string) {
  const tab = await beside.context().newPage();
  await tab.goto(address);
  return tab;
}

/** Gives the question that was asked first. */
async function forget(page: Page, person: string) {
  const asked = page.waitForEvent("dialog").then(async (question) => {
    await question.accept();
    return question.message();
  });
  await button(page, `Forget the link of ${person}`).click();
  return asked;
}

test("an organiser tries an invitation, and is still the organiser when it is ended", async (fixture) => {
  const { server } = fixture;
  const muster = await twoCountries(fixture, "war");
  const link = await muster("invite north --name Ada");
  const page = await fixture.open(server.ownerLink, SMALL_PHONE);
  await see(who(page), "Server's owner");

  await page.goto(link);
  await see(page, "This link belongs to Ada (The North)");
  await fixture.inspect(page, "the question about a new link");
  await button(page, "Stay as the server's owner").click();
  await see(who(page), "Server's owner");
  assert(!(await page.evaluate(() => JSON.stringify(localStorage))).includes(tokenOf(link)));

  const tab = await newTab(page, link);
  await button(tab, "Switch to Ada (The North)").click();
  await see(who(tab), "Ada");
  // Each tab stays who it was, through a change of page and a reload.
  await visit(page, "Set-up");
  await reload(page);
  await see(who(page), "Server's owner");
  await reload(tab);
  await see(who(tab), "Ada");
  assert.equal(await tab.title(), "Map · war · Ada (The North) · Muster");

  await muster("revoke north");
  await see(tab, /revoked/);
  await fixture.inspect(tab, "a link that was ended");
  await button(tab, "Continue as the server's owner").click();
  await see(who(tab), "Server's owner");
  await who(tab).click();
  await see(tab.getByRole("group", { name: "Ada (The North)" }), "Link ended");
  await fixture.inspect(tab, "who you are");

  // A link that is pasted is meant, even one to another campaign.
  const elsewhere = await (await twoCountries(fixture, "peace"))("invite south --name Ben");
  await tab.getByText("Add someone's link").click();
  await tab.getByLabel("Your link or token").fill(elsewhere);
  await button(tab, "Enter").click();
  await see(who(tab), "Ben");
  await visit(tab, "Now");
  assert.equal(new URL(tab.url()).pathname, "/peace");
});

test("an unsent order stays with its giver, and goes when their link is forgotten", async (fixture) => {
  const { relay } = fixture;
  const muster = await twoCountries(fixture, "war");
  const ada = relay.link(await muster("invite north --name Ada"));
  const ben = relay.link(await muster("invite south --name Ben"));
  const page = await fixture.open(ben, SMALL_PHONE);
  await see(who(page), "Ben");
  await page.goto(ada);
  await button(page, "Switch to Ada (The North)").click();

  await visit(page, "Disputes");
  await button(page, "Dispute this turn").click();
  await page.getByLabel("What is wrong").fill("Never sent");
  await Promise.all([
    relay.plan("OpenDispute", "lose-request"),
    button(page, "Open the dispute").click(),
  ]);
  await see(outbox(page), "No answer yet");
  await button(page.getByRole("dialog"), "Close").click();
  await who(page).click();
  await button(page, "Switch to Ben (The South)").click();
  await see(page, "The server did not answer");
  relay.mend();
  await see(who(page), "Ben");
  assert.equal(await page.locator(".outbox-item").count(), 0);

  await who(page).click();
  await see(page.getByRole("group", { name: "Ada (The North)" }), "1 order has no answer yet");
  assert.match(await forget(page, "Ada (The North)"), /holds 1 order with no answer/);
  await page.getByRole("group", { name: "Ada (The North)" }).waitFor({ state: "detached" });
  await page.goto(ada);
  await see(page, "That link has been signed out of this browser");
  await page.getByLabel("Your link or token").fill(ada);
  await button(page, "Enter").click();
  await see(who(page), "Ada");
  await visit(page, "Chronicle");
  assert.equal(await page.locator(".outbox-item").count(), 0);
  assert(!relay.carried.some(({ method }) => ["OpenDispute", "FindRequest"].includes(method)));

  // A tab whose link is forgotten does not become the other person.
  const other = await newTab(page, new URL("/", ada).href);
  await forget(other, "Ada (The North)");
  await button(page, "Continue as Ben (The South)").waitFor();
  assert.equal(await who(page).count(), 0);
});

test("a draft of the rules is shown only to the referee who typed it", async (fixture) => {
  const muster = await twoCountries(fixture, "war");
  const page = await fixture.open(await muster("invite referee --name Ada"));
  await see(who(page), "Ada");
  // As an earlier release stored it.
  const draft = `# Not yet for Ben\n${await muster("settings")}`;
  await page.evaluate(
    (text) => localStorage.setItem("muster.draft/campaign/war/text", text),
    draft,
  );
  const rules = `http://${fixture.server.web}/war#/setup/rules`;
  await page.goto(rules);
  await see(page, "Not yet for Ben");

  await page.goto(await muster("invite referee --name Ben"));
  await button(page, "Switch to Ben (Referee)").click();
  await see(who(page), "Ben");
  await page.goto(rules);
  await see(page, "These rules are in force");
  assert.doesNotMatch(await page.locator("main").innerText(), /Not yet for Ben/);
  await who(page).click();
  await button(page, "Switch to Ada (Referee)").click();
  await see(page, "Not yet for Ben");
});

test("Home shows each campaign of the links that an earlier release stored", async (fixture) => {
  const { server } = fixture;
  const [war, truce, past] = [
    await twoCountries(fixture, "war"),
    await twoCountries(fixture, "truce"),
    await twoCountries(fixture, "past"),
  ];
  const stored = {
    "muster.token/war": tokenOf(await war("invite north --name Ada")),
    "muster.token/truce": tokenOf(await truce("invite south --name Ada")),
    // A token that was pasted with no campaign was stored where the owner's is.
    "muster.token/": tokenOf(await past("invite north --name Ada")),
  };
  await war("do ready --as north");
  await truce("do propose-treaty --as north partners.0.seat=south name=Peace turns=6 penalty=600");
  await past("close --yes");
  const page = await fixture.open(`http://${server.web}/`, SMALL_PHONE);
  await page.getByLabel("Your link or token").waitFor();
  await page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
  await reload(page);

  const card = (name: string) =>
    page.getByRole("listitem").filter({ has: page.getByRole("heading", { name }) });
  await see(card("war"), "Turn 1");
  await see(card("war"), "Nothing waits for you");
  await see(card("truce"), /Waits for you:.*Peace/);
  await see(card("past"), "Turn 1 · Closed");
  assert.doesNotMatch(await card("past").innerText(), /waits/i);
  assert.equal(await page.title(), "Your campaigns · Muster");
  await fixture.inspect(page, "a player's Home");

  // The South owes its orders, and has an offer.
  await button(card("truce"), "Open as Ada (The South)").click();
  await page.getByTitle("2 awaiting you").waitFor();
  await page.getByTitle("All campaigns").click();
  await card("past").getByRole("link").click();
  await see(page.getByRole("banner"), "Closed");
  assert.equal(await page.locator(".menu-count").count(), 0);
  assert.doesNotMatch(await page.locator("body").innerText(), /Your go/);

  await page.goto(server.ownerLink);
  await see(page, "Start a new campaign");
  await see(card("war").getByRole("group", { name: "Server's owner" }), /waits for you/i);
  await page.getByRole("button", { name: /back ?up/i }).waitFor();
  await fixture.inspect(page, "the owner's Home");
});

test("the frame works by keyboard alone on a small phone", async (fixture) => {
  const muster = await twoCountries(fixture, "war");
  const page = await fixture.open(await muster("invite referee"), SMALL_PHONE);
  const { keyboard } = page;
  const focused = () =>
    page.evaluate(() => {
      const element = document.activeElement as HTMLElement;
      return element.matches("main") ? "the page" : element.innerText.trim();
    });
  const tabTo = async (name: RegExp, key = "Tab") => {
    for (let presses = 0; !name.test(await focused()); presses++) {
      assert(presses < 20, `${key} never reaches ${name}`);
      await keyboard.press(key);
    }
    const box = await page.locator(":focus").boundingBox();
    assert(box && box.y >= 0 && box.y + box.height <= 568, `${name} is off the screen`);
  };
  await see(who(page), "Referee");
  await keyboard.press("Tab");
  assert.equal(await focused(), "Skip to the page");
  await keyboard.press("Enter");
  assert.equal(await focused(), "the page");

  await tabTo(/^More/, "Shift+Tab");
  await keyboard.press("Enter");
  await tabTo(/^Sign out/);
  await fixture.inspect(page, "the open menu");
  await keyboard.press("Escape");
  assert.equal(await focused(), "More");
  await keyboard.press("Enter");
  await tabTo(/^Proof/);
  await keyboard.press("Enter");
  await page.locator("main:focus").waitFor();
  assert.equal(await page.title(), "Proof · war · Referee · Muster");

  // The widths at which the whole menu comes into the header, grows, and gains its icons.
  for (const width of [901, 1151, 1651]) {
    await page.setViewportSize({ width, height: 600 });
    const name = await page.getByTitle("All campaigns").boundingBox();
    const person = await who(page).boundingBox();
    assert(name && name.width > 60, `the campaign's name has no room at ${width}`);
    assert(person && person.x + person.width <= width, `the person is cut off at ${width}`);
  }
});
