// What a player on a phone does while an order has no answer.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { LAN_HOST, type Fixture, eventually, PHONE, test } from "./support/fixture";
import { button, openForm, outbox, piece, reload, see, signOut, visit } from "./support/actions";
import { islandPng } from "./support/pictures";

/** A page that reconnects gives up the try that it has begun, and may then find that it had arrived. */
const ARRIVED = /That order (has now been sent|was made)/;

/** Chaos has 3 CP and goes first. */
async function begin(fixture: Fixture, who = "chaos") {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos --with reserves");
  await muster("do begin-turn --dice 2,1,1,1,6,1");
  const link = fixture.relay.link(await muster(`invite ${who}`)).replace("127.0.0.1", LAN_HOST);
  return { muster, link, page: await fixture.open(link, PHONE) };
}

async function complain(page: Page, text: string) {
  await button(page, "Dispute this turn").click();
  await page.getByLabel("What is wrong").fill(text);
  return button(page, "Open the dispute");
}

const close = (page: Page) => button(page.getByRole("dialog"), "Close").click();
const isFree = (page: Page) =>
  eventually(async () => assert.equal(await page.locator('[aria-disabled="true"]').count(), 0));

test("a write that proves too large is refused, and holds up no later one", async (fixture) => {
  const { muster, page } = await begin(fixture);
  await visit(page, "Disputes");
  const large = await complain(page, "with too much evidence");
  const files = ["a", "b", "c"].map((name) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.alloc(12 << 20, name),
  }));
  await page.locator('input[type="file"]').setInputFiles(files);
  fixture.relay.cut();
  await large.click();
  await see(outbox(page), "No answer yet");
  await close(page);
  await (await complain(page, "a small complaint")).click();
  fixture.relay.mend();
  await see(outbox(page), "That order was refused");
  await eventually(async () => assert.match(await muster("log"), /a small complaint/));
});

test("an order given again from another button spends one CP", async (fixture) => {
  const { muster, page } = await begin(fixture);
  // With the Empire out of the way, Chaos could give the order twice running.
  await muster("adjust cp:empire -2 --yes --reason spent");
  // The form is filled in first, in another tab, while there is still a connection.
  const other = await page.context().newPage();
  await other.goto(page.url());
  const form = await openForm(other, "Move");
  await form.getByRole("radio", { name: "Swords of Chaos" }).check();
  await form.getByRole("group", { name: "To" }).getByRole("radio", { name: "Kislev" }).check();

  await piece(page, "swords-of-chaos").tap();
  await Promise.all([
    fixture.relay.plan("Submit", "lose-reply"),
    page.locator('[data-target="kislev"]').tap(),
  ]);
  await see(outbox(page), "No answer yet");
  await see(page, "The server is out of reach");
  await fixture.inspect(page, "an order that waits");
  await button(form, "Move").tap();
  await see(outbox(other), "No answer yet");
  await see(outbox(other), "given twice, and counts once");

  fixture.relay.mend();
  for (const tab of [page, other]) await see(outbox(tab), "That order was made");
  await see(outbox(page), /rolled \d/);
  await form.waitFor({ state: "detached" });
  assert.equal(fixture.relay.carried.filter(({ method }) => method === "Submit").length, 1);
  assert.equal(await muster("balance cp:chaos"), "2");
});

test("an adjustment given again is posted once, and a different one is posted too", async (fixture) => {
  const { muster, page } = await begin(fixture, "referee");
  const reserve = Number(await muster("balance reserve:chaos"));
  const form = page.getByRole("dialog");
  const preview = async (amount: string) => {
    await button(page, "Adjust a total").click();
    await form.getByLabel("Account").selectOption("reserve:chaos");
    await form.getByLabel("Amount to add").fill(amount);
    await form.getByLabel("Reason").fill("a slip");
    await button(form, "Preview").click();
    await button(form, "Confirm").waitFor();
  };
  await visit(page, "Disputes");
  await preview("175");
  await Promise.all([fixture.relay.plan("Adjust", "lose-reply"), button(form, "Confirm").click()]);
  await isFree(page);
  await button(form, "Confirm").click();
  await close(page);
  fixture.relay.mend();
  await see(outbox(page), "That order was made");

  await preview("175");
  await button(form, "Confirm").click();
  await see(form.getByRole("alert"), "That was made already");
  await fixture.inspect(page, "the outbox in a dialog");
  await close(page);
  await preview("50");
  await button(form, "Confirm").click();
  await form.waitFor({ state: "detached" });
  assert.equal(Number(await muster("balance reserve:chaos")), reserve + 175 + 50);

  // Once the notice has been read, the same again is meant.
  await button(outbox(page), "OK").click();
  await preview("175");
  await button(form, "Confirm").click();
  await form.waitFor({ state: "detached" });
  assert.equal(Number(await muster("balance reserve:chaos")), reserve + 175 + 50 + 175);
});

test("writes given with no connection outlast the page, with their files, and go in order", async (fixture) => {
  const { muster, page } = await begin(fixture);
  await visit(page, "Disputes");
  fixture.relay.cut();
  for (const text of ["First", "Second", "Second", "Never mind"]) {
    const give = await complain(page, text);
    if (text === "First")
      await page
        .getByLabel("Evidence")
        .setInputFiles({ name: "table.png", mimeType: "image/png", buffer: islandPng() });
    await give.click();
    await isFree(page);
    await close(page);
  }
  assert.equal(await button(outbox(page), "Stop trying").count(), 3);
  await button(outbox(page), "Stop trying").last().click();
  await see(outbox(page), "It will not be sent again");

  await reload(page);
  await see(page, "The server did not answer");
  fixture.relay.mend();
  await eventually(async () => assert.equal(await outbox(page).getByText(ARRIVED).count(), 2));
  await page.getByRole("img", { name: "table.png" }).waitFor();
  assert.deepEqual((await muster("log")).match(/First|Second|Never mind/g), ["First", "Second"]);
});

test("a silent connection shows the red bar and frees the button, and a refusal that comes late is told", async (fixture) => {
  const { muster, page } = await begin(fixture);
  const form = await openForm(page, "Pass");
  await see(form, "Note, photograph");
  fixture.relay.stall();
  await button(form, "Pass").click();
  await see(outbox(page), "No answer yet");
  await isFree(page);
  await close(page);
  await see(page, "The server is out of reach");

  await muster("close --yes");
  fixture.relay.mend();
  await eventually(() => see(outbox(page), "That order was refused"));
  await see(outbox(page), "The campaign is closed");
  await see(page.getByRole("banner"), "Closed");
  await page.getByText("The server is out of reach").waitFor({ state: "detached" });
});

test("one person's outbox is not another's, and signing out empties it", async (fixture) => {
  const { muster, link, page } = await begin(fixture);
  const { relay } = fixture;
  const queue = async (text: string) => {
    await visit(page, "Disputes");
    const give = await complain(page, text);
    await Promise.all([relay.plan("OpenDispute", "lose-request"), give.click()]);
    await see(outbox(page), "No answer yet");
    await close(page);
  };
  await queue("From Chaos");
  await page.goto(relay.link(await muster("invite empire")).replace("127.0.0.1", LAN_HOST));
  await see(page, "The server did not answer");
  relay.mend();
  await see(page.getByRole("group", { name: "Chaos" }), "1 order has no answer yet");
  await button(page, "Switch to The Empire").click();
  await see(page.locator(".masthead-member"), "The Empire");
  await visit(page, "Chronicle");
  assert.equal(await page.locator(".outbox-item").count(), 0);
  assert.deepEqual(
    relay.carried.filter(({ method }) => method === "OpenDispute" || method === "FindRequest"),
    [],
  );

  await page.goto(link);
  await see(outbox(page), ARRIVED);
  assert.deepEqual(
    relay.carried.filter(({ method }) => method === "OpenDispute").map(({ token }) => token),
    [new URL(link).hash.slice(1)],
  );
  await button(outbox(page), "OK").click();

  await queue("Left behind");
  assert.match(await signOut(page), /holds 1 order with no answer/);
  await page.getByLabel("Your link or token").fill(link);
  relay.mend();
  await button(page, "Enter").click();
  await visit(page, "Chronicle");
  assert.equal(await page.locator(".outbox-item").count(), 0);
  assert.doesNotMatch(await muster("log"), /Left behind/);
});
