// What people do in the client, by clicking.
import type { Locator, Page } from "playwright-core";
import { eventually } from "./fixture";

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

/** Waits until some words can be seen. */
export const see = (within: Page | Locator, words: string | RegExp) =>
  within.getByText(words).filter({ visible: true }).first().waitFor();

/** Goes to a page by the menu, which on a phone may have to be opened. */
export async function visit(page: Page, title: string) {
  const menu = page.getByRole("navigation", { name: "Pages" });
  await menu.waitFor();
  const link = menu.locator("a", { hasText: title });
  if (!(await link.isVisible())) await button(menu, "More").click();
  await link.click();
  await page.waitForFunction((title) => document.title.startsWith(title), title);
  await settled(page);
}

/** Waits until the page has all that it asked the server for. */
export async function settled(page: Page) {
  await page.getByRole("heading", { level: 1 }).waitFor({ state: "attached" });
  await page.waitForFunction(() => !document.body.innerText.includes("Reading the ledger…"));
}

/** A dialog that closes at that very moment goes back in the history, which cancels a reload. */
export const reload = (page: Page) =>
  eventually(async () => void (await page.reload({ timeout: 10_000 })));

/** Loads an address. It too is tried again if a dialog that closes cancels it. */
export const goTo = (page: Page, address: string) =>
  eventually(async () => void (await page.goto(address, { timeout: 10_000 })));

/** Opens one of the server's forms from the Now page. */
export async function openForm(page: Page, verb: string): Promise<Locator> {
  await visit(page, "Now");
  await button(page.locator(".verbs"), verb).click();
  return page.getByRole("dialog");
}

/** Opens the latest entry of the chronicle that has these words. */
export async function openEntry(page: Page, words: string | RegExp) {
  await visit(page, "Chronicle");
  await page
    .locator(".entry-list .entry", { hasText: words })
    .first()
    .getByRole("link", { name: "#" })
    .click();
}

/** Answers the form's questions for real dice, in turn. */
export async function giveDice(form: Locator, dice: number[]) {
  const prompt = form.locator(".die-prompt");
  const given = await form.locator(".thrown").count();
  for (const [thrown, face] of dice.entries()) {
    await prompt.waitFor();
    if (await prompt.getByLabel("It shows").isVisible()) {
      await prompt.getByLabel("It shows").fill(String(face));
      await button(prompt, "Enter the die").click();
    } else {
      await prompt
        .locator(".die-button")
        .nth(face - 1)
        .click();
    }
    await form
      .locator(".thrown")
      .nth(given + thrown)
      .waitFor();
  }
}

/** Sends the open form, with real dice if any are given, and waits until it is accepted. */
export async function send(form: Locator, dice: number[] = []) {
  const sendButton = form.locator(".dialog-foot > button");
  // It is enabled once the server has said whether real dice are offered.
  await sendButton.click({ trial: true });
  const real = form.getByLabel("I roll real dice");
  if (dice.length > 0 || ((await real.count()) > 0 && (await real.isChecked()))) {
    if (!(await real.isVisible())) await form.getByText("Note, photograph, real dice").click();
    await real.setChecked(dice.length > 0);
  }
  await sendButton.click();
  if (dice.length > 0) {
    await giveDice(form, dice);
    await sendButton.click();
  }
  await form.waitFor({ state: "detached" });
}

export const piece = (page: Page, id: string) => page.locator(`[data-mark="${id}"]`);

/** Waits until the map shows a piece at a place. */
export const seeAt = (page: Page, id: string, place: string) =>
  piece(page, id)
    .and(page.getByLabel(`at ${place}`))
    .waitFor();

/** The outbox that can be seen: that of the open dialog, or else the page's. */
export const outbox = (page: Page) => page.getByRole("region", { name: "Outbox" });

/** Signs out by the menu, and gives the question that was asked first. */
export async function signOut(page: Page): Promise<string> {
  const asked = page.waitForEvent("dialog").then(async (dialog) => {
    await dialog.accept();
    return dialog.message();
  });
  if (!(await button(page, "Sign out").isVisible())) await button(page, "More").click();
  await button(page, "Sign out").click();
  return asked;
}
