// Wounds and magic items, from a roster to a battle's report, on a phone.
import assert from "node:assert/strict";
import { PHONE, test } from "./support/fixture";
import { button, openForm, see, send, visit } from "./support/actions";

test("a general is filed with a potion, and drinks it as he loses a wound for good", async (fixture) => {
  const muster = await fixture.server.create(
    "war",
    "--preset storm-of-chaos --with casualties,veterans --set physical_dice=anyone",
  );
  const page = await fixture.open(await muster("invite empire"), PHONE);
  await visit(page, "Armies");
  await button(page.locator('[data-army="reikland"]'), "Roster").click();
  const form = page.getByRole("dialog");
  const field = (key: string) => form.locator(`[name="${key}"]`);
  for (const [key, value] of Object.entries({ name: "General", models: "1", points: "200" }))
    await field(`units.0.${key}`).fill(value);
  await button(form, "More of row 1").click();
  await field("units.0.role").selectOption("character");
  for (const [key, value] of Object.entries({
    wounds: "3",
    "items.0.name": "Potion",
    "items.0.points": "50",
    "items.0.uses": "1",
  })) {
    await field(`units.0.${key}`).fill(value);
  }
  await field("units.0.items.1.name").waitFor();
  await fixture.inspect(page, "a roster with an item");
  await send(form);

  await muster("override set-position army=swords-of-chaos at=altdorf --yes --reason", "to meet");
  await muster("do begin-turn --dice 1,1,1,1,6,1");
  for (const seat of ["chaos", "empire"]) await muster(`do pass --as ${seat}`);
  await muster("do report --as chaos battle=altdorf winner=draw");
  await openForm(page, "Confirm");
  await form.locator('select[name="fallen.0.unit"]').selectOption("general");
  await button(form, "More of row 1").click();
  await field("fallen.0.wounds").fill("2");
  await field("fallen.0.used").selectOption("potion");
  assert.equal(await field("fallen.0.burned").count(), 0);
  await fixture.inspect(page, "a confirmation with wounds");
  await send(form, [1, 6, 2, 2, 2]);

  await visit(page, "Chronicle");
  await see(page, "lost 1 for good");
  await see(page, "Potion: rolled 6, replaced in turn 7");
});
