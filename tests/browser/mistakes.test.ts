// What a newcomer on a phone gets wrong, and what must not be lost by it.
import assert from "node:assert/strict";
import { eventually, PHONE, test } from "./support/fixture";
import { button, reload, see, send, visit } from "./support/actions";

test("a roster starts from the one that stands, and outlives a slip in a number", async (fixture) => {
  const muster = await fixture.server.demo();
  const page = await fixture.open(await muster("invite chaos"), PHONE);
  await visit(page, "Armies");
  const army = page.locator('[data-army="swords-of-chaos"]');
  await button(army, "Roster").click();
  const form = page.getByRole("dialog");
  const points = form.locator('[name="units.2.points"]');
  // Two of the fifteen that were filed have fallen.
  await eventually(async () => assert.equal(await points.inputValue(), "780"));
  await points.fill("7x");
  await see(
    form.getByRole("rowgroup", { name: "Units, row 3" }).getByRole("alert"),
    "not a whole number",
  );
  await points.fill("715");
  await fixture.inspect(page, "a roster's form");
  await send(form);
  await see(army, "715");
  await see(army, "Chaos Warriors");
});

test("a report is shown to whoever is asked to confirm it", async (fixture) => {
  const muster = await fixture.server.demo();
  await muster(
    "do report --as empire battle=nuln-turn-4 winner=empire losses.0.army=kurgan-horde losses.0.points=400",
  );
  const page = await fixture.open(await muster("invite chaos"), PHONE);
  await button(page.locator(".waiting"), "Confirm").click();
  await see(page.getByRole("dialog"), "Kurgan Horde lost 400 points");
});

test("a bad link signs no one out, and a good one changes who is signed in", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos");
  const page = await fixture.open(await muster("invite chaos"), PHONE);
  const member = page.locator(".masthead-member");
  await see(member, "Chaos");
  await page.goto(`http://${fixture.server.web}/war#chronicle/1`);
  await page.getByRole("alert").waitFor();
  await reload(page);
  await see(member, "Chaos");

  const link = await muster("invite empire");
  await page.goto(link);
  await button(page, "Switch to The Empire").click();
  await see(member, "The Empire");
  await reload(page);
  await see(member, "The Empire");
});
