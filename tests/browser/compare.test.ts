// Comparing two moments, on a small phone.
import assert from "node:assert/strict";
import { eventually, PHONE, test } from "./support/fixture";
import { button, reload, see, visit } from "./support/actions";

test("any two moments are compared by their names, and the address keeps them", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos --with reserves");
  const head = async () => (await muster("head")).split(" ")[0] ?? "";
  const reserve = async () => Number(await muster("balance reserve:chaos"));
  await muster("do begin-turn --dice 1,1,1,1,6,1");
  const [first, had] = [await head(), await reserve()];
  await muster("adjust reserve:chaos 1175 --reason gift --yes");
  await muster("override set-position army=swords-of-chaos at=kislev --reason slip --yes");
  await muster("set storm.road_cp=4 --reason dearer --yes");
  const second = await head();
  for (const seat of ["chaos", "empire"]) await muster(`do pass --as ${seat}`);
  await muster("do begin-turn");

  const small = { ...PHONE, viewport: { width: 320, height: 568 } };
  const page = await fixture.open(await muster("invite spectator"), small);
  const cells = (name: RegExp) => page.getByRole("row", { name }).getByRole("cell").allInnerTexts();
  await visit(page, "Compare");
  // At first it shows what has happened since the last turn ended.
  await eventually(async () => assert.deepEqual(await cells(/^Turn/), ["1", "2"]));

  for (const [side, title, entry] of [
    [0, "Before", first],
    [1, "After", second],
  ] as const) {
    await page.getByRole("combobox", { name: title }).selectOption("Just after an entry…");
    await page.getByLabel("The entry's number").nth(side).fill(entry);
  }
  await page.keyboard.press("Enter");
  await page.waitForURL(new RegExp(`#/compare/entry-${first}/entry-${second}$`));
  await reload(page);
  await see(page, "What differs");
  const amounts = [had, had + 1175].map((amount) => amount.toLocaleString("en"));
  await eventually(async () =>
    assert.deepEqual(await cells(/^Chaos's reserve/), [...amounts, "+1,175 pts"]),
  );
  assert.equal((await cells(/Swords of Chaos/)).at(-1), "Kislev");
  assert.equal((await cells(/Road CP/i)).at(-1), "4");
  assert.equal(await page.locator("figure .map").count(), 2);
  const tables = (await page.getByRole("table").allInnerTexts()).join("\n");
  assert.doesNotMatch(tables, /[a-z][_:.][a-z]|swords-of-chaos|kislev/);
  await fixture.inspect(page, "a comparison");

  await page.getByText(`From just after entry ${first} to just after entry ${second}`).click();
  await page.getByRole("combobox", { name: "Before" }).selectOption("Now");
  await page.getByRole("combobox", { name: "After" }).selectOption("Now");
  await button(page, "Compare").click();
  await see(page, "Nothing that you can see differs");
  await page.goBack();
  await see(page, "+1,175 pts");

  await page.evaluate(() => (location.hash = "#/compare/turn-9/now"));
  await see(page.getByRole("alert"), /no turn 9/);
  await page.evaluate(() => (location.hash = "#/compare/yesterday"));
  await see(page.getByRole("alert"), "does not name two moments");
});
