// Looking back over a long campaign on a small phone: searching, replaying, disputing and correcting.
import assert from "node:assert/strict";
import { button, reload, see, settled, visit } from "./support/actions";
import { eventually, type Fixture, SMALL_PHONE, test } from "./support/fixture";

const TURNS = 25;
const NOTES = 40;

/** In each turn: its beginning, Chaos's notes, and two passes. The last turn has only begun. */
async function longCampaign({ server }: Fixture) {
  const muster = await server.create("war", "--preset storm-of-chaos --with reserves");
  const begin = "begin-turn --dice 1,1,1,1,6,1";
  const turn = (number: number) => [
    begin,
    ...Array.from(
      { length: NOTES },
      (_, day) => `note --as chaos text="Week ${number}, day ${day + 1}."`,
    ),
    "pass --as chaos",
    "pass --as empire",
  ];
  await muster("adjust reserve:chaos 1100 --yes --reason", "A levy");
  const script = [...Array.from({ length: TURNS - 1 }, (_, past) => turn(past + 1)).flat(), begin];
  for (const batch of [script.slice(0, 1000), script.slice(1000)])
    await muster(`do --file ${server.write("long.txt", batch.join("\n"))}`);
  return muster;
}

test("a long log is searched, replayed and disputed a page at a time", async (fixture, note) => {
  const muster = await longCampaign(fixture);
  const replies = fixture.relay.record("ListEntries", "GetEntry");
  const link = fixture.relay.link(await muster("invite referee --plays empire"));
  const page = await fixture.open(link, SMALL_PHONE);
  const entries = Number.parseInt(await muster("head"));
  // Each entry has two hashes of 32 bytes, which are only a small part of it.
  const hashes = 64 * entries;
  const isCheap = (what: string) => {
    const bytes = Buffer.concat(replies.splice(0)).length;
    note(`${what}: ${bytes} bytes of a log of ${entries} entries`);
    assert(bytes > 0 && bytes < hashes, `${what} fetched ${bytes} bytes`);
  };
  const listed = page.locator(".entry-list .entry");
  const by = page.getByRole("combobox", { name: /^By/ });
  const replay = page.getByRole("region", { name: "Replay" });

  await visit(page, "Chronicle");
  await see(page, "The latest 40 entries");
  await see(replay, `Turn ${TURNS}`);
  isCheap("the chronicle");
  await fixture.inspect(page, "the chronicle");
  await button(page, "Show earlier entries").tap();
  await see(page, "The latest 80 entries");
  await muster("do note --as chaos", "text=Just in.");
  await see(page, "The latest 81 entries");
  isCheap("earlier and later entries");

  await page.getByLabel("Search").fill("1100 levy");
  await see(page, /^1 entry$/);
  await by.selectOption("referee");
  await see(listed, "1,100");
  await listed.getByRole("link", { name: "#" }).tap();
  await see(page, "Postings");
  await fixture.inspect(page, "an entry");
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await see(page, /^1 entry$/);
    assert.equal(await page.getByLabel("Search").inputValue(), "1100 levy");
    assert.equal(await by.inputValue(), "referee");
  }
  isCheap("a search");

  await visit(page, "Disputes");
  await button(page, "Dispute an earlier turn").tap();
  const form = page.getByRole("dialog");
  await form.getByRole("combobox").selectOption("Turn 3");
  await form.getByLabel("What is wrong").fill("That week was too long.");
  await fixture.inspect(page, "a complaint");
  await button(form, "Open the dispute").tap();
  await form.waitFor({ state: "detached" });
  await page.getByRole("link", { name: "Replay this turn" }).tap();
  await see(replay, /Turn 3 begins/);
  await see(listed, "Week 3, day 40.");
  isCheap("a dispute and its turn");

  await button(replay, "Forward one entry").dblclick();
  await see(replay, "Week 3, day 2.");
  await button(replay, "Forward one turn").tap();
  await see(replay, /Turn 4 begins/);
  await button(replay, "Back one entry").tap();
  await see(replay, /Empire pass/);
  const slider = replay.getByRole("slider");
  for (const key of ["PageDown", "PageDown", ...Array<string>(3).fill("ArrowRight"), "ArrowLeft"])
    await slider.press(key);
  await see(replay, "Week 2, day 2.");
  await reload(page);
  await see(replay, "Week 2, day 2.");
  await slider.evaluate((input: HTMLInputElement) => {
    input.value = "20.5";
    input.dispatchEvent(new Event("change"));
  });
  await see(replay, /Week 20, day 2\d/);
  await button(replay, "Play the campaign").tap();
  const from = await slider.inputValue();
  await eventually(async () => assert(Number(await slider.inputValue()) > Number(from)));
  await button(replay, "Pause").tap();
  assert.deepEqual(await replay.locator(".turn-marks text").allTextContents(), [
    "3",
    "6",
    "9",
    "12",
    "15",
    "18",
    "21",
    "24",
  ]);
  isCheap("the replay");

  // This amendment decides every later entry again.
  await page.evaluate(() => (location.hash = "#/chronicle?search=Week+1,+day+40"));
  await listed.filter({ hasText: "Week 1, day 40." }).getByRole("link").tap();
  await button(page, "Amend").tap();
  await form.locator('[name="text"]').fill("A day of rest.");
  isCheap("an entry to amend");
  await button(form, "Add another edit").tap();
  await form.getByLabel("Search the entries").fill("levy");
  await form
    .getByLabel("Entry to edit")
    .locator("option", { hasText: "1,100" })
    .waitFor({ state: "attached" });
  isCheap("picking another entry");
  await fixture.inspect(page, "picking another entry");
  await form.getByLabel("Reason").fill("It was a feast day");
  await button(form, "Preview").tap();
  await button(form, "Confirm").tap();
  await see(page, "now reads as");
  await visit(page, "Disputes");
  await see(page, "It was a feast day");
  await settled(page);
  isCheap("the corrections");
});

test("a second Enter or a double tap does not confirm a correction", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos --with reserves");
  const page = await fixture.open(await muster("invite referee"), SMALL_PHONE);
  const form = page.getByRole("dialog");
  const preview = form.getByRole("group", { name: "What would happen" });
  const balance = async () => Number(await muster("balance reserve:chaos"));
  const opening = await balance();
  await visit(page, "Disputes");

  await button(page, "Adjust a total").tap();
  await form.getByLabel("Account").selectOption("reserve:chaos");
  await form.getByLabel("Amount").fill("50");
  await form.getByLabel("Reason").fill("A slip");
  await page.keyboard.press("Enter");
  await preview.waitFor();
  await page.keyboard.press("Enter");
  await form.getByLabel("Reason").press("Enter");
  await button(form, "Confirm").click({ trial: true });
  await fixture.inspect(page, "a preview");
  assert.equal(await balance(), opening);
  await button(form, "Confirm").press("Enter");
  await form.waitFor({ state: "detached" });
  assert.equal(await balance(), opening + 50);

  // The second tap comes from within the page, as soon as there is a button for it to land on.
  await button(page, "Undo").tap();
  await button(form, "Preview").evaluate((first: HTMLElement) => {
    const foot = first.parentElement ?? first;
    new MutationObserver((_, observer) => {
      const second = foot.querySelector("button");
      if (second?.textContent !== "Confirm") return;
      observer.disconnect();
      second.click();
    }).observe(foot, { childList: true, subtree: true, characterData: true });
    first.click();
  });
  await button(form, "Confirm").click({ trial: true });
  assert.equal(await balance(), opening + 50);
  await button(form, "Confirm").tap();
  await form.waitFor({ state: "detached" });
  assert.equal(await balance(), opening);
});
