// A short journey in Firefox and in WebKit. The other files run in Chromium.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { By, type WebDriver } from "selenium-webdriver";
import { eventually } from "./support/fixture";
import { Server } from "./support/server";
import { ENGINES, launch } from "./support/webdriver";

/** What a person does in a browser. */
function personAt(browser: WebDriver) {
  const text = () => browser.executeScript<string>("return document.body.innerText");
  return {
    see: (words: RegExp) => eventually(async () => assert.match(await text(), words)),
    press: (name: string, within = "") =>
      eventually(async () => {
        const path = `${within}//*[self::a or self::button][normalize-space(text())="${name}"]`;
        for (const control of await browser.findElements(By.xpath(path))) {
          if (await control.isDisplayed()) return control.click();
        }
        assert.fail(`there is no ${name} among: ${await text()}`);
      }),
    dialogs: (count: number) =>
      eventually(async () =>
        assert.equal((await browser.findElements(By.css("dialog[open]"))).length, count),
      ),
  };
}

for (const engine of ENGINES) {
  const skip = !engine.driver && "its WebDriver is not installed";
  void test(`a player plays and checks the proof in ${engine.name}`, { skip }, async (context) => {
    const server = new Server();
    await server.start();
    const browser = await launch(engine, server.folder, context).finally(() =>
      context.after(() => server.remove()),
    );
    const { see, press, dialogs } = personAt(browser);
    const visit = async (title: string) => {
      const more = await browser.findElement(By.css(".menu-more"));
      if (await more.isDisplayed()) await more.click();
      await press(title, "//nav");
    };
    const muster = await server.create("war", "--preset storm-of-chaos");
    await browser.manage().window().setRect({ width: 500, height: 844 });
    await browser.get(await muster("invite chaos --name Ada"));
    await see(/Ada/);

    // The page follows the log. Chaos gets 3 CP and goes first.
    await muster("do begin-turn --dice 2,1,1,1,6,1");
    await see(/Your go/);
    await browser.findElement(By.css('[data-mark="swords-of-chaos"]')).click();
    await eventually(() => browser.findElement(By.css('[data-target="kislev"]')).click());
    await see(/rolled \d, needed 3/);
    assert.match(await muster("log"), /Ada.*Swords of Chaos/);
    if (process.env.MUSTER_SCREENSHOTS) {
      const file = join(process.env.MUSTER_SCREENSHOTS, `${engine.name}.png`);
      writeFileSync(file, await browser.takeScreenshot(), "base64");
    }

    await visit("Now");
    await press("Import a turn sheet", "//main");
    await dialogs(1);
    await browser.navigate().back();
    await dialogs(0);
    assert.match(await browser.getCurrentUrl(), /#\/now$/);

    await muster("dice rotate");
    await browser.navigate().refresh();
    await see(/Ada/);
    await visit("Proof");
    const [entry, hash = ""] = (await muster("head")).split(" ");
    await see(new RegExp(`Fingerprint at #${entry}:\\s+${hash.slice(0, 8)}`));
    await press("Check the dice");
    await see(/1 roll follows from 2 seeds/);
  });
}
