// A turn of Storm of Chaos in three browsers. Ada's is a phone on a plain-HTTP address.
import assert from "node:assert/strict";
import { LAN_HOST, PHONE, test } from "./support/fixture";
import { button, openForm, piece, reload, see, seeAt, send, visit } from "./support/actions";
import { islandPng } from "./support/pictures";

test("two players play a turn, the referee amends it, and a crash loses nothing", async (fixture) => {
  const { server } = fixture;
  const muster = await server.create(
    "war",
    "--preset storm-of-chaos --with reserves --set physical_dice=anyone",
  );
  const ada = await fixture.open(
    (await muster("invite chaos --name Ada")).replace("127.0.0.1", LAN_HOST),
    PHONE,
  );
  const ben = await fixture.open(await muster("invite empire --name Ben"));
  const referee = await fixture.open(await muster("invite referee"));
  await seeAt(ada, "swords-of-chaos", "Erengrad");
  assert.deepEqual(await ada.evaluate(() => [isSecureContext, "subtle" in crypto, location.hash]), [
    false,
    false,
    "",
  ]);

  // Chaos gets 3 CP and goes first, and the Empire gets 2.
  await send(await openForm(referee, "Begin turn"), [2, 1, 1, 1, 6, 1]);
  await see(ada, "Turn 1");

  // A tap on the army shows where it can go, and a tap there moves it, on the server's die.
  await piece(ada, "swords-of-chaos").tap();
  const target = (page: typeof ada, id: string) => page.locator(`[data-target="${id}"]`);
  assert.match((await target(ada, "kislev").getAttribute("title")) ?? "", /1 CP.*67%/);
  await fixture.inspect(ada, "the map, with an army picked");
  await target(ada, "kislev").tap();
  await see(ben.locator(".latest-entry"), /Swords of Chaos.*rolled \d, needed 3/);
  await ben.locator(".latest-entry .die").first().waitFor();
  const arrived = /rolled [3-6]/.test(await ben.locator(".latest-entry").innerText());
  await seeAt(ben, "swords-of-chaos", arrived ? "Kislev" : "Erengrad");

  await piece(ben, "middenlanders").click();
  await button(ben, "Move with options…").click();
  await ben.getByRole("radio", { name: "Talabheim" }).check();
  await send(ben.getByRole("dialog"), [6]);
  await seeAt(ada, "middenlanders", "Talabheim");

  // The server dies in mid-turn. Nobody reloads, and each page keeps its place.
  await button(ben, "Zoom in").click();
  const camera = () => ben.locator(".map-layer").getAttribute("style");
  const [digest, zoomed] = [await muster("digest"), await camera()];
  await server.stop("SIGKILL");
  await see(ada, "Reconnecting");
  await server.start();
  assert.equal(await muster("digest"), digest);

  const march = async (page: typeof ada, army: string, to: string) => {
    const form = await openForm(page, "Move");
    await form.getByRole("radio", { name: army }).check();
    await form.getByRole("group", { name: "To" }).getByRole("radio", { name: to }).check();
    await send(form, [6]);
  };
  await march(ada, "Kurgan Horde", "Hel Fenn");
  await seeAt(ben, "kurgan-horde", "Hel Fenn");
  assert.equal(await camera(), zoomed);
  await march(ben, "Middenlanders", "Hel Fenn");
  await send(await openForm(ada, "Pass"));

  await visit(ada, "Battles");
  await visit(ben, "Battles");
  await button(ada, "Report").click();
  const report = ada.getByRole("dialog");
  await report.getByRole("group", { name: "Winner" }).getByRole("radio", { name: "Chaos" }).check();
  await report.locator('[name="losses.0.army"]').selectOption("middenlanders");
  await report.locator('[name="losses.0.points"]').fill("300");
  await report
    .getByLabel("Photograph or files")
    .setInputFiles({ name: "table.png", mimeType: "image/png", buffer: islandPng() });
  await fixture.inspect(ada, "a battle's report");
  await send(report);
  await ben.getByRole("img", { name: "table.png" }).waitFor();
  await button(ben, "Confirm").click();
  await send(ben.getByRole("dialog"));
  await visit(ada, "Map");
  const retreat = await openForm(ben, "Retreat");
  await retreat
    .getByRole("group", { name: "To" })
    .getByRole("radio", { name: "Talabheim" })
    .check();
  await send(retreat, [6]);
  await seeAt(ada, "middenlanders", "Talabheim");

  await visit(ben, "Books");
  const total = ben.locator('[data-account="army:middenlanders"]');
  await see(total, "1,700");

  // The losses were 250, not 300.
  await visit(referee, "Chronicle");
  await referee
    .locator(".entry-list .entry", { hasText: "table.png" })
    .getByRole("link", { name: "#" })
    .click();
  await button(referee, "Amend").click();
  const amendment = referee.getByRole("dialog");
  await amendment.locator('[name="losses.0.points"]').fill("250");
  await amendment.getByLabel("Reason").fill("a unit was counted twice");
  await button(amendment, "Preview").click();
  await see(amendment, "1,750");
  await fixture.inspect(referee, "an amendment's preview");
  assert.equal(await muster("balance army:middenlanders"), "1700");
  await button(amendment, "Confirm").click();
  await see(total, "1,750");
  await visit(ada, "Chronicle");
  await see(ada.locator(".entry.void", { hasText: "lost 300" }), "a unit was counted twice");

  await visit(referee, "Books");
  await button(referee, "Audit the books").click();
  await see(referee, "The audit passed");

  // The same after an orderly stop, for someone who comes back without their link.
  await server.stop("SIGTERM");
  await server.start();
  await reload(ben);
  await see(total, "1,750");
  await send(await openForm(referee, "Begin turn"));
  await see(ada.getByRole("banner"), "Turn 2");
});
