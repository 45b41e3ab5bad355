// What members type and upload stays harmless to those who read it.
import assert from "node:assert/strict";
import { LAN_HOST, eventually, test } from "./support/fixture";
import { button, see, visit } from "./support/actions";
import { islandPng } from "./support/pictures";

const markup = (word: string) => `<img src=/${word} onerror=alert(1)><i id=planted>${word}</i>`;

test("names and notes stay text, and only a raster image is shown", async (fixture) => {
  const { server } = fixture;
  const settings = (await server.run("muster", "preset", "storm-of-chaos"))
    .replace('name = "the Empire"', `name = "${markup("seat")}"`)
    .replace('name = "Altdorf"', `name = "${markup("place")}"`)
    .replace('name = "The Army of Reikland"', `name = "${markup("army")}"`);
  const created = await server.run(
    "muster",
    "new",
    markup("campaign"),
    "--file",
    server.write("war.toml", settings),
    "--with",
    "reserves",
    "--json",
  );
  const muster = server.in((JSON.parse(created) as { campaign: { id: string } }).campaign.id);
  const drawing = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>';
  const files = [
    server.write("photo.png", islandPng()),
    server.write("drawing.svg", drawing),
    server.write("disguised.png", drawing),
  ];
  await muster(
    "do begin-turn --note",
    markup("note"),
    ...files.flatMap((file) => ["--attach", file]),
  );
  await muster("dispute open --account reserve:chaos", markup("complaint"));

  const page = await fixture.open(await muster("invite referee --name", markup("member")));
  page.on("dialog", (dialog) => {
    fixture.faults.push("a member's script ran");
    void dialog.dismiss();
  });
  for (const [title, word] of [
    ["Map", "place"],
    ["Now", "seat"],
    ["Battles", "campaign"],
    ["Books", "army"],
    ["Disputes", "complaint"],
    ["Armies", "seat"],
    ["Poster", "seat"],
    ["Set-up", "member"],
    ["Chronicle", "note"],
  ] as const) {
    await visit(page, title);
    await see(page, markup(word));
    assert.equal(
      await page.locator("#planted, [onerror]").count(),
      0,
      `markup came alive on ${title}`,
    );
  }

  await page
    .locator(".entry-list .entry", { hasText: "photo.png" })
    .getByRole("link", { name: "#" })
    .click();
  await page.getByRole("img", { name: "photo.png" }).waitFor();
  for (const name of ["drawing.svg", "disguised.png"]) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, new RegExp(name)).click(),
    ]);
    assert.equal(download.suggestedFilename(), name);
  }
  assert.equal(await page.locator(".attachments img").count(), 1);
});

test("the policy stops an inline script and a call to another origin", async (fixture) => {
  const page = await fixture.open(fixture.server.ownerLink);
  await see(page, "A new campaign");
  assert(!page.url().includes(fixture.server.ownerToken), "the token stays in the address bar");
  // The same server by another name, so that only the policy can be what stops the call.
  const elsewhere = `http://${LAN_HOST}:${new URL(page.url()).port}/`;
  const outcome = await page.evaluate(async (url) => {
    document.head.append(
      Object.assign(document.createElement("script"), { textContent: "document.title = 'ran'" }),
    );
    return [
      document.title === "ran",
      await fetch(url, { mode: "no-cors" }).then(Boolean, () => false),
    ];
  }, elsewhere);
  assert.deepEqual(outcome, [false, false]);
  await eventually(() =>
    assert(["script-src", "connect-src"].every((rule) => fixture.faults.join().includes(rule))),
  );
  fixture.faults.length = 0;
});
