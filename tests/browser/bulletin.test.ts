// The bulletin's button, on an address that has no clipboard API.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { LAN_HOST, LAPTOP, PHONE, test } from "./support/fixture";
import { button, see, visit } from "./support/actions";

async function pasted(page: Page): Promise<string> {
  const chat = await page.context().newPage();
  await chat.setContent("<textarea></textarea>");
  await chat.locator("textarea").press("Control+V");
  const text = await chat.locator("textarea").inputValue();
  await chat.close();
  return text;
}

test("each message is copied as the command line prints it", async (fixture) => {
  const muster = await fixture.server.demo();
  const link = (await muster("invite chaos")).replace("127.0.0.1", LAN_HOST);
  for (const [device, turn] of [
    [LAPTOP, "2"],
    [PHONE, "1"],
  ] as const) {
    const page = await fixture.open(link, device);
    await visit(page, "Chronicle");
    assert.equal(await page.evaluate(() => "clipboard" in navigator), false);
    await button(page, "Bulletin").click();
    const dialog = page.getByRole("dialog");
    const first = dialog.locator("textarea").first();
    assert.match(await first.inputValue(), /^## demo: turn 4\n/);

    await dialog.getByRole("combobox").selectOption(turn);
    await page.waitForFunction(
      (turn) => document.querySelector("textarea")?.value.startsWith(`## demo: turn ${turn}`),
      turn,
    );
    const { messages } = JSON.parse(await muster(`bulletin --json --turn ${turn}`)) as {
      messages: string[];
    };
    const copies = await button(dialog, /^Copy /).all();
    assert.equal(copies.length, messages.length);
    for (const [index, copy] of copies.entries()) {
      await copy.click();
      await see(dialog.locator("li").nth(index), "Copied.");
      assert.equal(await pasted(page), messages[index]);
    }
    await fixture.inspect(page, `the bulletin of turn ${turn}`);
  }
});
