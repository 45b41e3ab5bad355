// Firefox and WebKit as Debian builds them, driven by WebDriver. Playwright drives only its own builds.
import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { Builder, type WebDriver } from "selenium-webdriver";
import { eventually } from "./fixture";

function onPath(program: string): string | undefined {
  // tools/test installs what Debian lacks beside the programs' folder.
  const installed = resolve(process.env.MUSTER_BIN_DIR ?? "build/bin", "..", program, "bin");
  return [...(process.env.PATH ?? "").split(delimiter), installed]
    .map((folder) => join(folder, program))
    .find(existsSync);
}

export const ENGINES = [
  {
    name: "Firefox",
    driver: onPath("geckodriver"),
    capabilities: {
      browserName: "firefox",
      // With no name lookups, it cannot call its maker.
      "moz:firefoxOptions": { args: ["-headless"], prefs: { "network.dns.disabled": true } },
    },
  },
  {
    name: "WebKit",
    driver: onPath("WebKitWebDriver"),
    capabilities: { browserName: "MiniBrowser" },
    needsDisplay: true,
  },
];

async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

async function startDisplay(started: ChildProcess[]): Promise<string> {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  started.push(screen);
  const number = await createInterface(screen.stdout)[Symbol.asyncIterator]().next();
  return `:${String(number.value)}`;
}

/** A browser with an empty profile, which is closed when the test ends. `home` is a scratch folder. */
export async function launch(
  { name, driver, capabilities, needsDisplay }: (typeof ENGINES)[number],
  home: string,
  context: TestContext,
): Promise<WebDriver> {
  assert(driver, `there is no WebDriver for ${name}`);
  const started: ChildProcess[] = [];
  const browsers: WebDriver[] = [];
  context.after(async () => {
    await Promise.allSettled(browsers.map((browser) => browser.quit()));
    for (const child of started) child.kill();
  });
  const env: NodeJS.ProcessEnv = { PATH: process.env.PATH, HOME: home };
  if (needsDisplay) env.DISPLAY = await startDisplay(started);
  const port = await freePort();
  started.push(spawn(driver, ["--host=127.0.0.1", `--port=${port}`], { env, stdio: "ignore" }));
  const address = `http://127.0.0.1:${port}`;
  await eventually(async () => assert((await fetch(`${address}/status`)).ok));
  const browser = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(address)
    .withCapabilities(capabilities)
    .build();
  browsers.push(browser);
  return browser;
}
