// Every page of a campaign that is under way.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { LAN_HOST, LAPTOP, PHONE, test } from "./support/fixture";
import { button, see, settled, visit } from "./support/actions";

const PAGES = ["Map", "Now", "Battles", "Books", "Chronicle", "Disputes", "Armies", "Poster"];

test("axe finds nothing serious, in the light on a laptop or in the dark on a phone", async (fixture) => {
  const muster = await fixture.server.demo();
  await muster("dispute open --account reserve:chaos", "This looks too high.");
  await muster("adjust reserve:chaos --yes --reason", "A slip", "25");
  const player = (await muster("invite chaos")).replace("127.0.0.1", LAN_HOST);
  for (const [who, link, device, pages] of [
    ["a referee", await muster("invite referee"), LAPTOP, [...PAGES, "Set-up"]],
    ["a player", player, { ...PHONE, colorScheme: "dark" }, PAGES],
  ] as const) {
    const page = await fixture.open(link, device);
    for (const title of pages) {
      await visit(page, title);
      await fixture.inspect(page, `${title}, for ${who}`);
    }
    await visit(page, "Books");
    await page.locator('[data-account="reserve:chaos"] a').click();
    await see(page, "Balance now");
    await fixture.inspect(page, `a statement, for ${who}`);
    await page.getByRole("link", { name: "#" }).last().click();
    await see(page, "Postings");
    await settled(page);
    await fixture.inspect(page, `an entry, for ${who}`);
  }

  const stranger = await fixture.open(`http://${fixture.server.web}/demo#not-a-token`, PHONE);
  await stranger.getByRole("alert").waitFor();
  await fixture.inspect(stranger, "a link that is no good");
});

/** Each account's postings, added up. The columns up to `amount` hold no commas. */
function totalsOfCsv(csv: string): Record<string, number> {
  const [heading = [], ...rows] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const totals: Record<string, number> = {};
  for (const row of rows) {
    const account = row[heading.indexOf("account")] ?? "";
    totals[account] = (totals[account] ?? 0) + Number(row[heading.indexOf("amount")]);
  }
  return totals;
}

test("the browser, the command line and the CSV give the same totals", async (fixture) => {
  const muster = await fixture.server.demo();
  // Void entries must count in none of them.
  await muster("adjust reserve:empire 777 --yes --reason gift");
  await muster("undo --yes --reason withdrawn");
  const page = await fixture.open(await muster("invite spectator"));
  const shown = async (title: string) => {
    await visit(page, title);
    await page.locator("[data-account]").first().waitFor();
    // What a person reads, and not the attribute beside it.
    const rows = await page
      .locator("[data-account]")
      .evaluateAll((rows) =>
        rows.map((row) => [row.dataset.account, row.querySelector("td")?.innerText]),
      );
    return Object.fromEntries(
      rows.map(([account = "", text = ""]) => [account, parseInt(text.replaceAll(",", ""))]),
    );
  };
  const poster = await shown("Poster");
  const books = await shown("Books");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Spreadsheet (CSV)").click(),
  ]);
  const csv = totalsOfCsv(readFileSync(await download.path(), "utf8"));
  const { balances } = JSON.parse(await muster("reserves --json")) as {
    balances: { account: string; amount: number }[];
  };

  assert.equal(balances.length, 6, "two reserves and four armies");
  for (const { account, amount } of balances) {
    const total = Number(amount);
    assert.deepEqual(
      { account, books: books[account], poster: poster[account], csv: csv[account] },
      { account, books: total, poster: total, csv: total },
    );
  }
  assert.deepEqual(csv, totalsOfCsv(await muster("export --format csv")));
});
