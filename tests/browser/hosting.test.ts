// The page behind a proxy, in a browser that forgets, and on a server whose backups fail.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { button, openForm, reload, see, signOut, visit } from "./support/actions";
import { eventually, keepPicture, PHONE, test } from "./support/fixture";
import { tokenOf, who } from "./support/people";
import { behind, caddy, nginx } from "./support/proxies";

for (const proxy of [nginx, caddy]) {
  test(`behind ${proxy.name} the page updates, and sends a large file`, async (fixture) => {
    const { server } = fixture;
    const muster = await server.create("war", "--preset storm-of-chaos");
    await behind(server, proxy, async (origin) => {
      const link = await muster("invite chaos");
      assert(link.startsWith(`${origin}/war#`), link);
      const page = await fixture.open(link, { ...PHONE, ignoreHTTPSErrors: true });
      await see(page, "Chaos");
      await page.waitForTimeout(1000);
      const began = Date.now();
      await muster("do begin-turn --dice 2,1,1,1,6,1");
      await see(page, "Your go");
      assert(
        Date.now() - began < 10_000,
        "it came only when the silent stream was given up, after 12 seconds",
      );

      // It is no picture that the page could shrink.
      const buffer = randomBytes(2_500_000);
      const order = await openForm(page, "Pass");
      await order.getByText(/^Note, photograph/).click();
      await order
        .getByLabel("Photograph or files")
        .setInputFiles({ name: "sheet.dat", mimeType: "", buffer });
      await button(order, "Pass").click();
      await see(page, "Chaos passes");
      await muster("attachment", (await muster("head")).split(" ")[0] ?? "", "-o", "copy");
      assert(readFileSync(join(server.folder, "copy")).equals(buffer));

      const owner = await fixture.open(`http://${server.web}/war#${server.ownerToken}`, PHONE);
      await visit(owner, "Set-up");
      await button(owner, "Make the invitation").click();
      await eventually(async () =>
        assert((await owner.getByLabel(/^Link for/).inputValue()).startsWith(`${origin}/war#`)),
      );
    });
  });
}

/** What Safari does after a week without a visit: it keeps only the cookies that a server set. */
async function eraseScriptStorage(page: Page) {
  const address = page.url();
  const debugging = await page.context().newCDPSession(page);
  await page.evaluate(() => sessionStorage.clear());
  await page.goto("about:blank");
  await debugging.send("Storage.clearDataForOrigin", {
    origin: new URL(address).origin,
    storageTypes: "local_storage,indexeddb,cache_storage,service_workers",
  });
  await page.goto(address);
}

test("a browser whose storage is erased stays signed in, until it signs out", async (fixture) => {
  const { server } = fixture;
  const muster = await server.create("war", "--preset storm-of-chaos");
  const link = await muster("invite chaos --name Ada");
  const saved: string[] = [];
  const page = await fixture.open(link, PHONE, (opened) => {
    opened.on(
      "response",
      (response) =>
        void response.headerValue("set-cookie").then((header) => saved.push(header ?? ""), String),
    );
    return Promise.resolve();
  });
  const held = async () =>
    (await page.context().cookies()).find(({ value }) => value.includes(tokenOf(link)));
  await eventually(async () => assert(await held()));
  await eventually(() =>
    assert(
      saved.some((header) => header.includes(tokenOf(link))),
      "a script set it, so Safari would erase it too",
    ),
  );
  assert(((await held())?.expires ?? 0) * 1000 > Date.now() + 300 * 86_400_000);

  await eraseScriptStorage(page);
  await see(who(page), "Ada");

  await Promise.all([page.waitForEvent("load"), signOut(page)]);
  await eventually(async () => assert.equal(await held(), undefined));
  await eraseScriptStorage(page);
  await page.getByRole("heading", { name: "Muster" }).waitFor();
  assert.equal(await who(page).count(), 0);
});

test("the owner is told of the daily backups, and of one that fails", async (fixture) => {
  const { server } = fixture;
  const setClock = (time: string) =>
    renameSync(join(server.folder, server.write("next", time)), join(server.folder, "clock"));
  setClock("2030-01-01T18:00:00Z");
  await server.restart("--clock-file", "clock");
  await server.create("war", "--preset storm-of-chaos");
  setClock("2030-01-01T19:00:00Z");
  await eventually(() => assert.match(server.log, /"daily_backup"/));
  const page = await fixture.open(server.ownerLink, PHONE);
  await see(page, "The newest is from");
  assert.equal(await page.getByRole("alert").count(), 0);

  await server.run("mkdir", "-p", "data/backups/muster-daily.unchecked/in-the-way");
  setClock("2030-01-04T20:00:00Z");
  await eventually(() => assert.match(server.log, /daily backup failed/));
  await reload(page);
  await see(page.getByRole("alert"), /The last daily backup failed: .* is 3 days old/);
  await fixture.inspect(page, "the warning of a failed backup");
  await keepPicture(page, "backup-warning");
  await page.getByRole("link", { name: "war", exact: true }).click();
  await who(page).filter({ hasText: "Referee" }).waitFor();
  await see(page.getByRole("alert"), "The last daily backup failed");
});
