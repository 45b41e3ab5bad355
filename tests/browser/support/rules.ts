// Rules files for the tests, and typing in the rules editor.
import type { Page } from "playwright-core";

export const RAID = `system = "club"
seats = [
  { id = "ash", name = "Ash Company", team = "north" },
  { id = "birch", name = "Birch Company", team = "south" },
]

[club]
currencies = [{ id = "gold", opening = 10 }]
counters = [{ id = "renown", of = "seat", most = 10 }]

[[club.tables]]
id = "plunder"
dice = "2D6"
rows = [{ up_to = 6, gold = 0 }, { up_to = 12, gold = 3 }]

[[club.actions]]
id = "raid"
fields = [{ id = "target", names = "seat" }]
require = [{ that = "target ~= me", otherwise = "You cannot raid yourself." }]
cost = { gold = 1 }
does = """
  local row = roll_on("plunder")
  gain(me, "gold", row.gold)
  add(me, "renown", 1)
  say("{me} raids {target} for {gold} gold.", { gold = row.gold })
"""

[club.on]
game = """
  if winner then gain(winner, "gold", 5) end
"""
`;

export const editor = (page: Page) => page.getByRole("textbox", { name: "Rules file" });

export async function openRules(page: Page, text: string | Buffer) {
  await editor(page).waitFor();
  await page
    .getByLabel("Open a rules file")
    .setInputFiles({ name: "ours.toml", mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Types over the line that the cursor is on, however it wraps. */
export async function retypeLine(page: Page, text: string) {
  await page.keyboard.press("Alt+l");
  await page.keyboard.insertText(`${text}\n`);
}

/** The number of the line that the cursor is on. */
export const cursorLine = async (page: Page) =>
  Number(await page.locator(".cm-activeLineGutter").innerText());
