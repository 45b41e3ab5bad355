// A server and a Chromium for one file of tests, and people with a browser profile each.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test as nodeTest } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { flawsOf } from "./checks";
import { Relay } from "./relay";
import { Server } from "./server";

/** Chromium resolves it to loopback, yet treats it as any plain-HTTP host: not a secure context. */
export const LAN_HOST = "club.test";

export const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 844 },
  hasTouch: true,
  isMobile: true,
};
export const SMALL_PHONE: BrowserContextOptions = {
  ...PHONE,
  viewport: { width: 320, height: 568 },
};
export const LAPTOP: BrowserContextOptions = { viewport: { width: 1440, height: 900 } };

/** How long anything may take. It is reached only by a failure, so it allows for a busy machine. */
const TIMEOUT_MS = 30_000;

function launch(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  // The first is the same engine without the rest of the browser, and far quicker.
  const candidates = ["chromium-headless-shell", "chromium", "chromium-browser"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.MUSTER_CHROMIUM ?? candidates.find(existsSync);
  assert(executablePath, "there is no chromium on the PATH; install it, or set MUSTER_CHROMIUM");
  const rules = `MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return chromium.launch({
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-proxy-server",
      `--host-resolver-rules=${rules}`,
    ],
  });
}

export class Fixture {
  /** What no page may ever do. Every test fails if this is not empty at its end. */
  readonly faults: string[] = [];
  readonly tokens: string[] = [];

  constructor(
    readonly server: Server,
    readonly browser: Browser,
    /** Another way to the server, for pages whose connection is to fail. */
    readonly relay: Relay,
  ) {}

  /** Opens a link in a new profile, which shares nothing with any other. */
  async open(
    link: string,
    device = LAPTOP,
    before?: (page: Page) => Promise<unknown>,
  ): Promise<Page> {
    const { origin, hash } = new URL(link);
    if (hash) this.tokens.push(hash.slice(1));
    const context = await this.browser.newContext({ reducedMotion: "reduce", ...device });
    context.setDefaultTimeout(TIMEOUT_MS);
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith("data:") && new URL(url).origin !== origin)
        this.faults.push(`an outside request: ${url}`);
      if (this.tokens.some((token) => url.split("#")[0]?.includes(token)))
        this.faults.push("a token in a request's address");
    });
    context.on("weberror", (error) =>
      this.faults.push(`an uncaught error: ${error.error().stack}`),
    );
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.faults.push(message.text());
    });
    const page = await context.newPage();
    await before?.(page);
    await page.goto(link);
    return page;
  }

  /** It is a fault if axe finds anything serious, or the page scrolls sideways. */
  async inspect(page: Page, what: string) {
    this.faults.push(...(await flawsOf(page)).map((flaw) => `${what}: ${flaw}`));
  }
}

/** Saves what the page shows, if MUSTER_SCREENSHOTS names a folder. */
export async function keepPicture(page: Page, name: string) {
  const folder = process.env.MUSTER_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

/** A test with a fixture of its own. `note` prints a measurement. */
export function test(
  title: string,
  body: (fixture: Fixture, note: (text: string) => void) => Promise<void>,
) {
  void nodeTest(title, { timeout: 300_000 }, async (context) => {
    const server = new Server();
    context.after(() => server.remove());
    await server.start();
    const relay = new Relay(server.web);
    context.after(() => relay.close());
    await relay.start();
    const browser = await launch();
    const fixture = new Fixture(server, browser, relay);
    try {
      await body(fixture, (text) => context.diagnostic(text));
      assert(fixture.faults.length === 0, fixture.faults.join("\n"));
      assert(
        !fixture.tokens.some((token) => server.log.includes(token)),
        "the server logged a token",
      );
    } catch (failure) {
      for (const page of browser.contexts().flatMap((profile) => profile.pages())) {
        await keepPicture(page, `failed-${Date.now()}`).catch(String);
        context.diagnostic(
          `${page.url()} showed: ${(await page.locator("body").innerText().catch(String)).replace(/\s+/g, " ")}`,
        );
      }
      throw failure;
    } finally {
      await browser.close();
    }
  });
}

/** Waits until `check` stops throwing, and otherwise fails as it does. */
export async function eventually(check: () => void | Promise<void>) {
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline;) {
    try {
      return await check();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
  return check();
}
