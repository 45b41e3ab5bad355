// An author writes rules in the browser, checks them, tries them and changes them in mid-season.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { button, reload, see, send, visit } from "./support/actions";
import { eventually, type Fixture, PHONE, test } from "./support/fixture";
import { cursorLine, editor, openRules, RAID, retypeLine } from "./support/rules";

const PRESETS = ["league", "ladder", "tile-empires", "turf-war", "warbands"];

const pickPreset = (page: Page, id: string) =>
  page.getByRole("radio", { name: new RegExp(`^${id.replace("-", " ")}`, "i") }).check();

async function beginFile(fixture: Fixture, text: string, device = PHONE): Promise<Page> {
  const page = await fixture.open(fixture.server.ownerLink, device);
  await page.getByLabel("Name of the campaign").fill("Raiders");
  await button(page, "As a rules file").click();
  await openRules(page, text);
  await see(editor(page), "Ash Company");
  return page;
}

async function downloaded(page: Page, name = "Download"): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await file.path(), "utf8");
}

const report = (page: Page) => page.getByRole("region", { name: "The check" });
const seeCursorAt = (page: Page, line: number) =>
  eventually(async () => assert.equal(await cursorLine(page), line));

async function start(page: Page) {
  await see(page, "Ready to play");
  await page.getByLabel("I only referee").check();
  await button(page, "Start the campaign").click();
  await button(page, "Make the invitation").waitFor();
}

test("a file is opened, checked, mended by its lines and started, on a phone", async (fixture) => {
  const flawed = RAID.replace("opening = 10", 'opening = "ten"').replace("row.gold)", "me.loot)");
  const page = await beginFile(fixture, `\uFEFF${flawed.replaceAll("\n", "\r\n")}`);
  await button(page, "Check").tap();
  await see(report(page), "1 fault in the file");
  await button(report(page), /^Line 8: fault/).tap();
  await seeCursorAt(page, 8);
  await page.keyboard.insertText("# Gold is all.\n");
  await button(report(page), /^Line 8: fault/).tap();
  await seeCursorAt(page, 9);
  await retypeLine(page, "a slip");
  await see(editor(page), "a slip");
  await button(page, "Check").tap();
  await button(report(page), /^Line 9: fault.*not valid TOML/).tap();
  await retypeLine(page, 'currencies = [{ id = "gold", opening = 10 }]');

  await reload(page);
  assert.equal(await page.getByLabel("Name of the campaign").inputValue(), "Raiders");
  await button(page, "Check").tap();
  const problem = report(page).getByRole("listitem").filter({ hasText: "Line 24: a script fails" });
  await see(problem, "loot");
  assert.match((await problem.locator("pre").textContent()) ?? "", /raid target=/);
  await fixture.inspect(page, "a check of the rules");
  await problem.getByRole("button").tap();
  await seeCursorAt(page, 24);
  // `local` is a word of Lua in the script, and `raid` is a text of the TOML.
  await see(page.locator(".code-keyword"), "local");
  await see(page.locator(".code-string"), '"raid"');
  await retypeLine(page, '  gain(me, "gold", row.gold)');
  await see(report(page), "You have changed the file since");
  await button(page, "Check").tap();
  await see(report(page), /^No problem in 0 examples/);
  const mended = RAID.replace("currencies", "# Gold is all.\ncurrencies");
  assert.equal(await downloaded(page), mended);

  await start(page);
  const muster = fixture.server.in("raiders");
  await muster("do raid target=birch --as ash --dice 4,4");
  assert.equal(await muster("balance gold:ash"), "12");
  await page.getByRole("link", { name: "Edit the rules file" }).tap();
  assert.equal(await downloaded(page), mended);
});

test("a file that is not UTF-8 is opened once its encoding is picked", async (fixture) => {
  const page = await beginFile(fixture, RAID);
  await openRules(page, Buffer.from(RAID.replace("Ash Company", "Frêne"), "latin1"));
  await button(page, /windows-1252/).tap();
  await see(editor(page), "Frêne");
  await button(page, "Undo").tap();
  await see(editor(page), "Ash Company");
});

test("a trial is played from every seat, replaced and thrown away", async (fixture) => {
  const seatless = RAID.replace(/seats = \[[^]*?\n]/, "# Ash Company joins later.");
  const page = await beginFile(fixture, seatless);
  const trials = async () =>
    (await fixture.server.run("muster", "campaigns")).match(/trial-of-raiders\S*/g) ?? [];
  const bar = page.getByRole("region", { name: "Trial campaign" });
  const raid = async (target: string, dice: number[]) => {
    await button(page, "Raid").tap();
    await page.getByRole("radio", { name: target }).check();
    await send(page.getByRole("dialog"), dice);
  };

  await button(page, "Play a trial").tap();
  await see(page.locator(".masthead-member"), "Ash");
  await bar.waitFor();
  assert.deepEqual(await bar.locator("option").allInnerTexts(), [
    ...["Referee", "Ash", "Birch", "Cedar", "Dogwood"],
  ]);
  await raid("Birch", [4, 4]);
  await bar.getByLabel("Play as").selectOption("Cedar");
  await see(page.locator(".masthead-member"), "Cedar");
  await raid("Ash", [1, 2]);
  await see(page, "Cedar raids Ash for 0 gold.");
  await fixture.inspect(page, "a trial");
  const [first = ""] = await trials();
  assert.equal(await fixture.server.in(first)("balance gold:ash"), "12");
  assert.equal(await fixture.server.in(first)("balance gold:cedar"), "9");
  await bar.getByLabel("Play as").selectOption("Referee");
  await see(page.locator(".masthead-member"), "Referee");

  // A file with a fault leaves the last trial as it is.
  await bar.getByRole("link", { name: "Edit rules" }).tap();
  await openRules(page, RAID.replace("2D6", "two dice"));
  await see(editor(page), "two dice");
  await button(page, "Play a trial").tap();
  await see(report(page), "Line 13: fault");
  assert.deepEqual(await trials(), [first]);

  await openRules(page, RAID.replace("target ~= me", "(round == 1 or me.rond) and target ~= me"));
  await see(editor(page), "2D6");
  await button(page, "Play a trial").tap();
  await see(page.locator(".masthead-member"), "Ash Company");
  const [second, another] = await trials();
  assert(second && second !== first && !another);
  await fixture.server.in(second)("do next-round");
  await visit(page, "Now");
  await see(page, /line 19.*rond/);
  await button(bar, "Throw away").tap();
  await see(editor(page), "Birch Company");
  assert.deepEqual(await trials(), []);
});

test("a referee changes a script in mid-season, and sees its lines in the preview", async (fixture) => {
  const file = fixture.server.write("raid.toml", RAID);
  const muster = await fixture.server.create("raiders", `--file ${file}`);
  await muster("do raid target=birch --as ash --dice 4,4");
  const page = await fixture.open(await muster("invite referee"));
  await visit(page, "Set-up");
  await page.getByRole("link", { name: "Edit the rules file" }).click();
  await button(page, "Play a trial").click();
  await see(page.getByRole("alert"), "A trial needs the owner of this server");

  await editor(page).click();
  await button(page, "Find").click();
  await page.keyboard.type('add(me, "renown"');
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await retypeLine(page, '  add(me, "renown", 2)');
  await muster("do add-player name=Cedar");
  await reload(page);
  await see(page, "Your draft is not in force yet.");
  await button(page, "Check").click();
  await see(report(page), /^No problem/);
  assert.equal(await page.getByText("since you began this draft").count(), 0);

  await button(page, "Review…").click();
  await page.getByLabel("Reason").fill("raids are too dull");
  await button(page, "Preview").click();
  const changes = page.locator(".line-changes");
  await changes.waitFor();
  assert.deepEqual(await changes.locator("del, ins").allInnerTexts(), [
    '−   add(me, "renown", 1)',
    '+   add(me, "renown", 2)',
  ]);
  await fixture.inspect(page, "a change of rules");
  await button(page, "Confirm").click();
  await button(page, "Change the settings").waitFor();
  await muster("do raid target=cedar --as ash --dice 4,4");
  await muster("do raid target=ash --as birch --dice 1,1");
  assert.match(await muster("table seats"), /Ash Company.*\t14\t3$/m);

  // A draft that would undo someone else's change says so.
  await page.getByRole("link", { name: "Edit the rules file" }).click();
  await editor(page).press("Control+Home");
  await page.keyboard.insertText("# Mine.\n");
  await muster("set club.points.win=4 --reason closer --yes");
  await see(page, "The settings have changed since you began this draft");
  await button(page, "Discard the draft").click();
  assert.match(await downloaded(page), /win = 4/);
});

test("the forms leave each preset's scripts, examples and comments as they are", async (fixture) => {
  const page = await fixture.open(fixture.server.ownerLink, PHONE);
  const unfold = (title: string) =>
    page.locator("summary", { hasText: new RegExp(`^${title}`) }).tap();
  for (const id of PRESETS) {
    await pickPreset(page, id);
    const text = `${await fixture.server.run("muster", "preset", id)}\n`;
    await see(page, text.slice(2, 30));
    await see(page, "Ready to play");
    await see(page, "These rules have actions or scripts");
    await fixture.inspect(page, `the forms of ${id}`);
    assert.doesNotMatch((await page.locator("main").textContent()) ?? "", /Functions|On start/);
    await unfold("As a file");
    assert.equal(await downloaded(page, "Download these settings"), text);

    await unfold("The ending");
    await page.getByLabel("Points to win").fill("77");
    await page.getByLabel("Points to win").blur();
    const edited = await downloaded(page, "Download these settings");
    assert.equal(edited.replace("\npoints_to_win = 77", ""), text);
    assert.notEqual(edited, text);
  }

  // Scripts name a currency by its id, so a new name leaves that alone.
  await pickPreset(page, "tile-empires");
  await unfold("Currencies");
  await button(page, /^Gold/).tap();
  await page.getByLabel("Currencies 1: Name").fill("Crowns");
  await page.getByLabel("Name of the campaign").fill("Empires");
  await start(page);
  const muster = fixture.server.in("empires");
  assert.match(await muster("settings"), /id = "gold", name = "Crowns"/);

  // In mid-season, rows that move take along their scripts and their other keys.
  await button(page, "Change the settings").tap();
  await page.locator("summary", { hasText: /phases/i }).tap();
  await button(page, "Phases 3: move up").tap();
  await unfold("Tables");
  await button(page, "Tables 2: move up").tap();
  await button(page, "Review…").tap();
  await page.getByLabel("Reason").fill("challenges before taxes");
  await button(page, "Preview").tap();
  await button(page, "Confirm").tap();
  await button(page, "Change the settings").waitFor();
  await muster("do add-player name=Ash");
  await muster("do add-player name=Birch");
  await muster("do settle tile=0202 --as ash");
  await muster("do settle tile=0404 --as birch");
  await muster("do next-phase --dice 4,1");
  // Each began with 20. A harvest adds 10 and bandits take 10, and a tile's 5 now come after the goes.
  assert.equal(await muster("balance gold:ash"), "30");
  await muster("do declare rival=birch --as ash");
  await muster("do pass --as birch");
  assert.equal(await muster("balance gold:birch"), "15");
  assert.match(await muster("settings"), /name = "Two empires are founded"/);
});
