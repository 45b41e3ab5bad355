// What an organiser does on the page for a new campaign.
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { button, see } from "./actions";

export const footer = (page: Page) => page.locator(".setup-verdict");

export const pickPreset = (page: Page, title: string) =>
  page.getByRole("radio", { name: new RegExp(`^${title}`) }).check();

export async function unfold(page: Page, title: string) {
  const summary = page.locator(".setup-part > summary", { hasText: new RegExp(`^${title}`) });
  if ((await summary.locator("..").getAttribute("open")) === null) await summary.click();
}

/** `label` is as a row's controls are named: "Seats 2: Name". */
export const cell = (page: Page, label: string) => page.getByLabel(label, { exact: true });

export async function type(control: Locator, value: string) {
  await control.fill(value);
  await control.blur();
}

/** Presses a button that asks first, agrees, and gives the question. */
export async function agree(page: Page, control: Locator): Promise<string> {
  const asked = page.waitForEvent("dialog").then(async (dialog) => {
    await dialog.accept();
    return dialog.message();
  });
  await control.click();
  return asked;
}

/** Waits for a refusal at the foot, which must have nothing of a file in it. */
export async function seeRefusal(page: Page, words: string | RegExp) {
  const refusal = footer(page).getByRole("alert").filter({ hasText: words });
  assert.doesNotMatch(await refusal.innerText(), /\bline \d|\bids?\b|[a-z][._][a-z]|muster /i);
}

export async function start(page: Page) {
  await see(footer(page), "Ready to play");
  await page.getByLabel("I only referee").check();
  await button(page, "Start the campaign").click();
  await button(page, "Change the settings").waitFor();
}
