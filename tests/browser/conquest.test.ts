// A turn of hex conquest, whose orders are sealed until everyone is ready.
import assert from "node:assert/strict";
import { LAN_HOST, PHONE, test } from "./support/fixture";
import { button, openForm, piece, see, seeAt, send, visit } from "./support/actions";

const SETTINGS = `
system = "conquest"
seats = [{ id = "north", name = "the North" }, { id = "south", name = "the South" }]
[conquest]
countries = [{ id = "north", home = "0303" }, { id = "south", home = "0808" }]
hexes = [{ id = "0304", terrain = "farmland" }, { id = "0807", terrain = "hills" }]
armies = [
  { name = "Wolves", seat = "north", points = 3000 },
  { name = "Lions", seat = "south", points = 3000 },
]`;

test("two players give sealed orders, which open together", async (fixture) => {
  const muster = await fixture.server.create(
    "war",
    `--file ${fixture.server.write("war.toml", SETTINGS)}`,
  );
  const north = await fixture.open(
    (await muster("invite north")).replace("127.0.0.1", LAN_HOST),
    PHONE,
  );
  const south = await fixture.open(await muster("invite south"));
  const referee = await fixture.open(await muster("invite referee"));
  await send(await openForm(referee, "Begin turn"));
  await see(north.getByRole("banner"), "Turn 1");
  await see(south.getByRole("banner"), "Turn 1");

  await piece(north, "north-wolves").tap();
  await north.locator('[data-target="0304"]').waitFor();
  await fixture.inspect(north, "a hex map, with an army picked");
  await north.locator('[data-target="0304"]').tap();
  await see(north.locator(".latest-entry"), "0304");
  const raise = await openForm(north, "Raise");
  await raise.locator('[name="name"]').fill("Ravens");
  await raise.getByRole("radio", { name: "0303" }).check();
  await raise.locator('[name="points"]').fill("499");
  await see(raise.locator('.field:has([name="points"])').getByRole("alert"), "500");
  await raise.locator('[name="points"]').fill("1200");
  await send(raise);
  await send(await openForm(north, "Ready"));
  await visit(north, "Map");

  // The South has heard that the North is ready, and nothing of its orders.
  await visit(south, "Chronicle");
  await see(south.locator(".entry-list"), /North.* ready/);
  assert.doesNotMatch(await south.locator("main").innerHTML(), /Ravens|0304/);

  await visit(south, "Map");
  await piece(south, "south-lions").click();
  await south.locator('[data-target="0807"]').click();
  await see(south.locator(".latest-entry"), "0807");
  await seeAt(north, "south-lions", "0808");
  await button(south.locator(".waiting"), "Ready").click();
  await send(south.getByRole("dialog"));

  await seeAt(north, "south-lions", "0807");
  await seeAt(south, "north-wolves", "0304");
  await seeAt(south, "north-ravens", "0303");
  // 6,000 and a city on plains, less the new army.
  await visit(south, "Books");
  await see(south.locator('[data-account="reserve:north"]'), "4,900");

  await send(await openForm(referee, "Begin turn"));
  await see(south.locator('[data-account="reserve:north"]'), "5,050");
  await visit(referee, "Books");
  await button(referee, "Audit the books").click();
  await see(referee, "The audit passed");
});
