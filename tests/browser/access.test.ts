// Who a browser is signed in as, and what becomes of links, files and campaigns.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { PHONE, test } from "./support/fixture";
import { button, reload, see, signOut, visit } from "./support/actions";
import { islandPng } from "./support/pictures";

const gate = (page: Page) => page.getByLabel("Your link or token");
const stored = (page: Page) =>
  page.evaluate(() => JSON.stringify({ ...localStorage, ...sessionStorage }));
const member = (page: Page) => page.locator(".masthead-member");

async function paste(page: Page, text: string) {
  await gate(page).fill(text);
  await button(page, "Enter").click();
}

test("signing out leaves nobody signed in, in any tab or campaign", async (fixture) => {
  const { server } = fixture;
  const links = [];
  for (const name of ["war", "peace"])
    links.push(await (await server.create(name, "--preset storm-of-chaos"))("invite chaos"));
  const owner = await fixture.open(`http://${server.web}/`, PHONE);
  const tabs = [owner];
  for (const link of links) {
    const tab = await owner.context().newPage();
    await tab.goto(link);
    await see(member(tab), "Chaos");
    tabs.unshift(tab);
  }
  await paste(owner, server.ownerToken);
  await see(owner, "Start a new campaign");
  await signOut(tabs[0] ?? owner);
  for (const tab of tabs) await gate(tab).waitFor();
  for (const link of [server.ownerLink, ...links])
    assert(!(await stored(owner)).includes(new URL(link).hash.slice(1)));
  await owner.goto(`http://${server.web}/war`);
  await gate(owner).waitFor();
});

test("after signing out, a link from the browser's history signs no one in", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos");
  const [referee, chaos, empire] = [
    await muster("invite referee"),
    await muster("invite chaos"),
    await muster("invite empire"),
  ];
  const page = await fixture.open(referee, PHONE);
  await see(page, "Before the first turn");
  await page.goto(chaos);
  await button(page, "Switch to Chaos").click();
  await see(member(page), "Chaos");
  await signOut(page);
  await gate(page).waitFor();
  for (const link of [referee, chaos]) {
    await page.goto("about:blank");
    await page.goto(link);
    await see(page, "That link has been signed out of this browser");
    assert(!(page.url() + (await stored(page))).includes(new URL(link).hash.slice(1)));
  }
  await fixture.inspect(page, "a link that was signed out");

  await page.goto(empire);
  await see(member(page), "Empire");
  await page.goto(chaos);
  await see(page, "That link has been signed out of this browser");
  await paste(page, chaos);
  await see(member(page), "Chaos");
  await page.goto("about:blank");
  await page.goto(chaos);
  await see(member(page), "Chaos");
});

test("signing out spends a link that was pasted, which the history may hold too", async (fixture) => {
  const link = await (
    await fixture.server.create("war", "--preset storm-of-chaos")
  )("invite chaos");
  const page = await fixture.open(`http://${fixture.server.web}/`, PHONE);
  await paste(page, link);
  await see(member(page), "Chaos");
  await signOut(page);
  await gate(page).waitFor();
  await page.goto(link);
  await see(page, "That link has been signed out of this browser");
});

test("an owner who hands the browser over can leave nothing of theirs in it", async (fixture) => {
  const { server } = fixture;
  const link = await (await server.create("war", "--preset storm-of-chaos"))("invite chaos");
  const page = await fixture.open(server.ownerLink, PHONE);
  await see(page, "Campaigns");
  await page.goto(link);
  page.once("dialog", (question) => void question.accept());
  await button(page, "Forget the link of the server's owner").click();
  await see(member(page), "Chaos");
  assert(!(await stored(page)).includes(server.ownerToken));
  await page.goto(`http://${server.web}/`);
  await see(page, "Your campaigns");
  await page.goto(`http://${server.web}/War`);
  await page.getByRole("heading", { name: "Muster" }).waitFor();
  await page.goto(server.ownerLink);
  await see(page, "That link has been signed out of this browser");
});

test("a token or link that is pasted is never in an address", async (fixture) => {
  const { server } = fixture;
  const link = await (await server.create("war", "--preset storm-of-chaos"))("invite chaos");
  const addresses: string[] = [];
  const page = await fixture.open(`http://${server.web}/`, PHONE, (blank) =>
    Promise.resolve(blank.on("framenavigated", (frame) => addresses.push(frame.url()))),
  );
  await paste(page, "mistyped");
  await see(page, "does not know that token");
  await paste(page, ` ${server.ownerToken} `);
  await page.getByRole("link", { name: "war" }).waitFor();
  await reload(page);
  await page.getByRole("link", { name: "war" }).waitFor();
  await signOut(page);
  await paste(page, link);
  await see(member(page), "Chaos");
  await reload(page);
  await see(member(page), "Chaos");
  assert.deepEqual([...new Set(addresses)], [`http://${server.web}/`, `http://${server.web}/war`]);
});

test("an organiser who plays is sealed, and no longer holds the owner's token", async (fixture) => {
  const { server } = fixture;
  const page = await fixture.open(server.ownerLink, PHONE);
  await page.getByLabel("Name of the campaign").fill("War");
  await page.getByRole("radio", { name: "Hex conquest" }).check();
  await page.getByLabel(/I play .*East/).waitFor();
  await button(page, "Start the campaign").click();
  await see(page.getByRole("alert"), "First say whether you play");
  await page.getByLabel(/I play .*East/).check();
  await button(page, "Start the campaign").click();
  const link = await page.getByLabel("Link for You").inputValue();
  await fixture.inspect(page, "the organiser's own link");
  await button(page, "Open the campaign").click();
  await see(member(page), "East");
  await button(page, "Make the invitation").waitFor();
  assert(!(await stored(page)).includes(server.ownerToken));
  assert((await stored(page)).includes(new URL(link).hash.slice(1)));

  await visit(page, "Disputes");
  await button(page, "Unseal").waitFor();
  await page.goto(`http://${server.web}/`);
  await gate(page).waitFor();
});

test("a file is withdrawn by its sender, and not by a rival", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos");
  const sender = await fixture.open(await muster("invite chaos"), PHONE);
  const rival = await fixture.open(await muster("invite empire"), PHONE);
  await muster("do begin-turn");
  for (const page of [sender, rival]) await visit(page, "Disputes");
  await button(sender, "Dispute this turn").click();
  await sender.getByLabel("What is wrong").fill("See the photograph");
  await sender
    .getByLabel("Evidence")
    .setInputFiles({ name: "table.png", mimeType: "image/png", buffer: islandPng() });
  await button(sender, "Open the dispute").click();
  await rival.getByRole("img", { name: "table.png" }).waitFor();
  assert.equal(await button(rival, "Withdraw this file").count(), 0);

  await button(sender, "Withdraw this file").click();
  await fixture.inspect(sender, "withdrawing a file");
  await button(sender, "Erase the file").click();
  await see(rival, "table.png was withdrawn.");
  assert.equal(await rival.locator(".attachments img").count(), 0);
  await visit(rival, "Chronicle");
  await see(rival, "table.png was withdrawn.");
});

test("links wait after a restore until the owner confirms them, and a campaign closes as moved", async (fixture) => {
  const { server } = fixture;
  const muster = await server.create("war", "--preset storm-of-chaos");
  const ada = await fixture.open(await muster("invite chaos --name Ada"), PHONE);
  const ben = await fixture.open(await muster("invite empire --name Ben"), PHONE);
  await server.run("muster", "backup", "backups");
  for (const text of ["One", "Two", "Three", "Four"])
    await muster("dispute open --account cp:chaos", `${text} after the backup`);
  await visit(ada, "Chronicle");
  await see(ada, "Four after the backup");
  await server.restore("backups");
  for (const page of [ada, ben])
    await see(page, "Your link waits until the server's owner confirms the members");
  await fixture.inspect(ada, "a link that waits");

  const owner = await fixture.open(`http://${server.web}/war#${server.ownerToken}`, PHONE);
  await button(owner, "Confirm the members").click();
  await owner.getByLabel("Ben").uncheck();
  await fixture.inspect(owner, "confirming the members");
  await button(owner, "Confirm, and end 1 link").click();
  await see(ben, /revoked/);
  await see(ada.locator(".entry-list"), /(?<!after the )backup/);
  assert.equal(await ada.getByText("after the backup").count(), 0);

  await visit(owner, "Set-up");
  await button(owner, "Close the campaign").click();
  await owner.getByLabel("It has moved").check();
  await fixture.inspect(owner, "closing");
  await button(owner, "Close it for good").click();
  await see(ada, "This campaign has moved");
  await visit(ada, "Books");
  await button(ada, "Spreadsheet (CSV)").waitFor();
  assert.equal(await button(ada, "Archive").count(), 0, "a player sees everything");
});
