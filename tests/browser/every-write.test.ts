// Every kind of write is dropped, then delayed, then carried out with its reply stalled. The page is
// loaded again, and only then does the delayed copy arrive. Each must be made once, and say so.
import assert from "node:assert/strict";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { type Fixture, PHONE, test } from "./support/fixture";
import { button, goTo, openForm, outbox, reload, see, visit } from "./support/actions";
import { islandPng } from "./support/pictures";

/** `state` gives something that the write changes, and that a second copy would change again. */
function trials({ relay }: Fixture, page: Page, state: () => Promise<string>) {
  return async (
    method: string,
    last: Locator,
    whileShown?: (notice: Locator) => Promise<unknown>,
  ) => {
    const before = await state();
    await last.waitFor();
    await Promise.all([
      relay.plan(method, "drop-request", "delay-request", "stall-reply"),
      last.click(),
    ]);
    const once = await state();
    assert.notEqual(once, before, `${method} was not made`);
    await reload(page);
    await see(outbox(page), "That order was made");
    await whileShown?.(outbox(page));
    await relay.deliverDelayed();
    await button(outbox(page), "OK").click();
    assert.equal(await state(), once, `${method} was made twice`);
  };
}

async function open(
  page: Page,
  label: string,
  fields: Record<string, string> = {},
): Promise<Locator> {
  await button(page, label).first().click();
  const form = page.getByRole("dialog");
  for (const [name, value] of Object.entries(fields)) await form.getByLabel(name).fill(value);
  return form;
}

async function previewed(form: Locator): Promise<Locator> {
  await button(form, "Preview").click();
  return button(form, "Confirm");
}

test("orders, corrections, disputes and files", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos --with reserves");
  const page = await fixture.open(fixture.relay.link(await muster("invite referee")), PHONE);
  const trial = trials(fixture, page, () => muster("head"));

  const order = await openForm(page, "Begin turn");
  await order.getByText("Note, photograph, real dice").click();
  await order
    .getByLabel("Photograph or files")
    .setInputFiles({ name: "table.png", mimeType: "image/png", buffer: islandPng() });
  await trial("Submit", button(order, "Begin turn"), (notice) => see(notice, /turn 1/i));

  await visit(page, "Chronicle");
  await page
    .locator(".entry-list .entry", { hasText: "table.png" })
    .getByRole("link", { name: "#" })
    .click();
  await trial(
    "WithdrawAttachment",
    button(await open(page, "Withdraw this file"), "Erase the file"),
  );

  await visit(page, "Disputes");
  const reserve = Number(await muster("balance reserve:chaos"));
  const adjustment = await open(page, "Adjust a total", {
    "Amount to add": "175",
    Reason: "a slip",
  });
  await adjustment.getByLabel("Account").selectOption("reserve:chaos");
  await trial("Adjust", await previewed(adjustment));
  assert.equal(Number(await muster("balance reserve:chaos")), reserve + 175);

  await page.locator(".entry", { hasText: "a slip" }).getByRole("link", { name: "#" }).click();
  // The form asks for its fields by the same method once typing stops, and must meet no fault.
  const [amendment] = await Promise.all([
    open(page, "Amend", { Amount: "100", Reason: "less" }),
    page.waitForResponse(
      (reply) =>
        reply.url().endsWith("/Amend") && !!reply.request().postDataBuffer()?.includes("100"),
    ),
  ]);
  await trial("Amend", await previewed(amendment));
  assert.equal(Number(await muster("balance reserve:chaos")), reserve + 100);

  // The undo takes back the amendment, and leaves the adjustment as it first was.
  await visit(page, "Disputes");
  await trial("Rewind", await previewed(await open(page, "Undo")));
  assert.equal(Number(await muster("balance reserve:chaos")), reserve + 175);

  await trial(
    "OpenDispute",
    button(
      await open(page, "Dispute this turn", { "What is wrong": "The dice" }),
      "Open the dispute",
    ),
  );
  await trial(
    "CommentOnDispute",
    button(await open(page, "Comment", { "Your comment": "They were fair" }), "Add the comment"),
  );
  await trial(
    "RuleOnDispute",
    button(await open(page, "Give a ruling", { "Your ruling": "They stand" }), "End the dispute"),
  );
});

test("members, archives and closing", async (fixture) => {
  const { server } = fixture;
  const muster = await server.create("war", "--preset storm-of-chaos --set referee=playing");
  await muster("invite empire --name Ada");
  await server.run("muster", "backup", "backups");
  await server.restore("backups");
  const page = await fixture.open(
    fixture.relay.link(`http://${server.web}/war#${server.ownerToken}`),
    PHONE,
  );
  const trial = trials(fixture, page, () => muster("head"));

  await trial("ConfirmMembers", button(await open(page, "Confirm the members"), "Confirm"));
  await visit(page, "Set-up");
  const renamed = async (label: string, name: string) =>
    button(await open(page, label, { "New name": name }), "Change the name");
  await trial("RenameMember", await renamed("Rename…", "Adah"));
  await trial("RenameCampaign", await renamed("Rename the campaign", "The Long Winter"));
  await trial("Revoke", button(await open(page, "End…"), "End the link"));
  await page.getByLabel("Their name").fill("Ben");
  await trial("Invite", button(page, "Make the invitation"), async (notice) => {
    await fixture.inspect(page, "an invitation in the outbox");
    const ben = await fixture.open(await notice.getByLabel("Link for Ben").inputValue(), PHONE);
    await see(ben.locator(".masthead-member"), "Chaos");
    await ben.close();
  });

  await visit(page, "Disputes");
  await trial("Unseal", button(await open(page, "Unseal", { Reason: "to take a copy" }), "Unseal"));
  await visit(page, "Books");
  await trial("Export", button(page, "Archive"), async (notice) => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(notice, "Save the archive").click(),
    ]);
    await server.run("muster", "import", await download.path(), "--name", "copy");
  });

  await visit(page, "Set-up");
  const closing = await open(page, "Close the campaign");
  await closing.getByLabel("It has moved").check();
  await trial("CloseCampaign", button(closing, "Close it for good"));
});

test("the map's picture, a fork and an import", async (fixture) => {
  const { server, relay } = fixture;
  const muster = await server.create("war", "--preset storm-of-chaos");
  const campaigns = () => server.run("muster", "campaigns");
  const page = await fixture.open(relay.link(await muster("invite referee")), PHONE);
  const trial = trials(fixture, page, async () => (await muster("head")) + (await campaigns()));

  await visit(page, "Set-up");
  const form = await open(page, "Add a picture");
  await form
    .getByLabel("A picture")
    .setInputFiles({ name: "island.png", mimeType: "image/png", buffer: islandPng() });
  await trial("SetMapPicture", button(form, "Use this picture"));

  await page.getByRole("link", { name: "Fork the campaign" }).click();
  await page.getByLabel("Name of the fork").fill("What if");
  await trial("Fork", button(page, "Make the fork"), (notice) => see(notice, "Open the copy"));
  // The token in the lost reply has been fetched again.
  await goTo(page, relay.link(`http://${server.web}/what-if`));
  await see(page.locator(".masthead"), "What if");

  await muster("export --format archive -o war.muster");
  const owner = await fixture.open(relay.link(server.ownerLink), PHONE);
  const importing = await open(owner, "Import an archive", { "A new name": "Moved" });
  await importing.getByLabel("The archive").setInputFiles(join(server.folder, "war.muster"));
  await trials(fixture, owner, campaigns)("Import", button(importing, "Import"), (notice) =>
    see(notice, "Open the copy"),
  );
});

test("a new campaign, a scenario and its report", async (fixture) => {
  const { server } = fixture;
  const page = await fixture.open(fixture.relay.link(server.ownerLink), PHONE);
  const creating = trials(fixture, page, () => server.run("muster", "campaigns"));
  // The page previews by the same method, and that call must not meet the faults meant for the write.
  const checked = page.waitForResponse(
    (response) => !!response.request().postDataBuffer()?.includes("Isles"),
  );
  await page.getByLabel("Name of the campaign").fill("Isles");
  await checked;
  await page.getByLabel("I only referee").check();
  await creating("CreateCampaign", button(page, "Start the campaign"), (notice) =>
    see(notice, "Open the campaign"),
  );

  const war = await server.create("war", "--preset storm-of-chaos");
  await war("override set-position army=swords-of-chaos at=altdorf --reason start --yes");
  for (const line of ["begin-turn --dice 1,1,1,1,6,1", "pass --as chaos", "pass --as empire"])
    await war(`do ${line}`);
  await goTo(page, fixture.relay.link(`http://${server.web}/war#/battles`));
  await creating(
    "CreateScenario",
    button(await open(page, "Play as a scenario"), "Start the scenario"),
    (notice) => notice.getByLabel("Link for Chaos").waitFor(),
  );

  const scenario = server.in("war-altdorf-turn-1");
  for (const seat of ["empire", "high-elves", "levy"]) await scenario(`do deploy --as ${seat}`);
  for (const seat of ["chaos", "dark-elves", "reavers"])
    await scenario(`do deploy sections=1-2 --as ${seat}`);
  for (const line of ["agree-end --as empire", "agree-end --as chaos"])
    await scenario(`do ${line}`);
  await trials(fixture, page, () => war("head"))(
    "ReportScenario",
    button(await open(page, "Report its result"), "Report"),
  );
});

test("an open invitation, asking for a seat, and a change of settings", async (fixture) => {
  const { server, relay } = fixture;
  const muster = await server.create("league", "--preset open");
  const page = await fixture.open(relay.link(await muster("invite referee")), PHONE);
  const trial = trials(fixture, page, () => muster("head"));

  await visit(page, "Set-up");
  let link = "";
  await trial("Invite", button(page, "Make an open invitation"), async (notice) => {
    link = await notice.getByRole("textbox").inputValue();
  });

  // Asking is outside the outbox, which needs a member's token, and has to be as careful.
  const ada = await fixture.open(link, PHONE);
  await ada.getByLabel("Your name").fill("Ada");
  await Promise.all([
    relay.plan("AskForSeat", "drop-request", "delay-request", "stall-reply"),
    button(ada, "Ask for a seat").click(),
  ]);
  const once = await muster("head");
  await reload(ada);
  await see(ada, "You have asked for a seat as Ada");
  await relay.deliverDelayed();
  assert.equal(await muster("head"), once, "AskForSeat was made twice");

  await trial("Admit", button(page, "Let in"));
  await see(ada.locator(".masthead-member"), "Ada");

  await button(page, "Change the settings").click();
  await page.locator("summary", { hasText: "Currencies" }).click();
  // The page checks by the same method, and that call must not meet the faults meant for the write.
  await Promise.all([page.waitForResponse(/Adjust$/), button(page, "Add to currencies").click()]);
  await trial("Adjust", await previewed(await open(page, "Review…", { Reason: "for loot" })));
});
