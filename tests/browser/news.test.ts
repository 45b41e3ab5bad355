// Webhooks, reminders, bots and the public page, from a phone.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { button, see, visit } from "./support/actions";
import { eventually, keepPicture, LAPTOP, PHONE, SMALL_PHONE, test } from "./support/fixture";
import { who } from "./support/people";

/** Runs `work` with the origin of a web server on loopback. */
async function serving(listener: RequestListener, work: (origin: string) => Promise<void>) {
  const site = createServer(listener).listen(0, "127.0.0.1");
  await once(site, "listening");
  try {
    await work(`http://127.0.0.1:${(site.address() as AddressInfo).port}`);
  } finally {
    site.close();
    site.closeAllConnections();
  }
}

test("a referee adds a webhook, sees it fail, tests it and removes it", async (fixture) => {
  const bodies: string[] = [];
  let status = 404;
  const receiver: RequestListener = (request, response) =>
    void text(request).then((body) => {
      bodies.push(body);
      response.writeHead(status).end();
    });
  await serving(receiver, async (origin) => {
    await fixture.server.restart("--allow-webhook", origin);
    const muster = await fixture.server.create("war", "--preset storm-of-chaos --with reserves");
    const page = await fixture.open(await muster("invite referee"), PHONE);
    await visit(page, "Set-up");
    const add = async (url: string) => {
      await page.getByLabel("A webhook's address").fill(url);
      await button(page, "Send the news there").click();
    };
    await add("http://chat.example/hook");
    await see(page, "must be HTTPS");
    await add(` ${origin}/api/webhooks/12/hush-hush `);
    await see(page, "1. Discord, to 127.0.0.1");
    assert(!(await page.content()).includes("hush-hush"));

    await muster("adjust reserve:chaos 5 --yes --reason Painting");
    await see(page, /It no longer exists \(HTTP 404\)\. Nothing more is sent/);
    await page.getByText("1. Discord").scrollIntoViewIfNeeded();
    await fixture.inspect(page, "a webhook that has failed");
    await keepPicture(page, "webhook-failed");
    status = 200;
    await button(page, "Send a test").click();
    await see(page, "The test arrived.");
    await eventually(() => assert.match(bodies.at(-1) ?? "", /Painting/));

    await button(page, "Remove…").click();
    await button(page, "Remove it").click();
    await page.getByText("1. Discord").waitFor({ state: "detached" });
    await add(`${origin}/json`);
    assert.match(await page.getByLabel("Signing secret").inputValue(), /^whsec_/);
  });
});

test("a player sets their reminders and allows a bot", async (fixture) => {
  const muster = await fixture.server.create("war", "--preset storm-of-chaos");
  const bot = await muster("invite --bot --name Herald --token-only");
  await muster("do begin-turn --dice 2,1,1,1,6,1");
  const page = await fixture.open(await muster("invite chaos --name Ada"), SMALL_PHONE);
  await who(page).click();
  await button(page, "Reminders and bots").click();
  await page.getByLabel("Your Discord user id").fill("ada#1234");
  await button(page, "Save the id").click();
  await see(page, "and not a name");
  await page.getByLabel("Your Discord user id").fill("111111111111111111");
  await button(page, "Save the id").click();
  await see(page, "Saved.");

  await button(page, "Make my calendar").click();
  const address = await page.getByLabel("Your calendar's address").inputValue();
  assert.match(await (await fetch(address)).text(), /BEGIN:VEVENT/);
  await button(page, "Allow it").click();
  await see(page, "Herald may act for you");
  await fixture.inspect(page, "reminders and bots");
  await keepPicture(page, "reminders");
  await button(page, "End it").click();
  await button(page, "Make my calendar").waitFor();
  assert.equal((await fetch(address)).status, 404);

  await button(page, "Close").click();
  await muster(`do pass --for Ada --token=${bot}`);
  await visit(page, "Chronicle");
  await see(page, "Ada (Chaos), through Herald");
});

test("a published campaign is read with no link, until it is made private", async (fixture) => {
  const { server } = fixture;
  const muster = await server.demo();
  const visitor = await fixture.open(`http://${server.web}/public/demo`, PHONE);
  await see(visitor, "Nothing to show");

  const referee = await fixture.open(await muster("invite referee"), PHONE);
  await visit(referee, "Set-up");
  await button(referee, "Publish the campaign").click();
  await button(referee, "Publish it").click();
  assert.equal(await referee.getByLabel("The public page's address").inputValue(), visitor.url());
  await referee.getByText("For the club's site").scrollIntoViewIfNeeded();
  await fixture.inspect(referee, "a published campaign's Set-up");
  await keepPicture(referee, "publishing");

  const refused: string[] = [];
  await visitor.reload();
  visitor.on(
    "response",
    (response) => response.ok() || response.status() === 304 || refused.push(response.url()),
  );
  for (const [title, words] of [
    ["Standings", "Chaos"],
    ["Map", "Chaos"],
    ["Chronicle", "Turn 4"],
    ["Bulletin", "demo: turn 4"],
  ] as const) {
    await visit(visitor, title);
    await see(visitor.locator("main"), words);
    await fixture.inspect(visitor, `the public ${title}`);
    await keepPicture(visitor, `public-${title}`);
  }
  await muster("adjust reserve:chaos 5 --yes --reason", "<b>Paint</b> **all** `day`");
  await see(visitor, "<b>Paint</b> **all** `day`");
  assert.deepEqual(refused, []);
  assert.deepEqual(await visitor.evaluate(() => Object.keys(localStorage)), []);

  await button(referee, "Make it private again").click();
  await see(visitor, "Nothing to show");
});

test("a club's site embeds the public page and fetches its standings, and frames no other", async (fixture) => {
  const { server } = fixture;
  await server.run(`${process.env.MUSTER_SOURCE_DIR}/tools/demo`, "club");
  await server.in("demo-club")("publish");
  const address = `http://${server.web}/public/demo-club`;
  const html = `<iframe src="${address}" width="100%" height="640"></iframe><iframe src="http://${server.web}/demo-club"></iframe>`;
  const site: RequestListener = (_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(html);
  await serving(site, async (origin) => {
    const page = await fixture.browser.newPage(LAPTOP);
    await page.goto(origin);
    await see(page.frameLocator("iframe >> nth=0").locator("table").first(), "Grey Pilgrims");
    await keepPicture(page, "embedded");
    assert.equal(await page.frameLocator("iframe >> nth=1").locator("main").count(), 0);
    const standings = await page.evaluate(
      async (url) => (await fetch(url)).text(),
      `${address}/standings.json`,
    );
    assert.match(standings, /Grey Pilgrims/);
  });
});
