import assert from "node:assert/strict";
import { test } from "node:test";
import { href, parseAddress, parsePastedLink } from "../src/shell/address";

test("an invitation gives its campaign and token, and no route", () => {
  assert.deepEqual(parseAddress({ pathname: "/winter-war", hash: "#mst_abc" }), {
    campaign: "winter-war",
    token: "mst_abc",
    route: [],
  });
  assert.deepEqual(parseAddress({ pathname: "/", hash: "#mst_abc" }), {
    campaign: "",
    token: "mst_abc",
    route: [],
  });
});

test("a pasted link is read however it was copied, and a bare token is no link", () => {
  for (const start of [
    "https://club.example:7461/war",
    "musters://[::1]:7460/war",
    "127.0.0.1:7461/war",
    "http://club/war/",
    "http://club/war?from=chat",
  ]) {
    assert.deepEqual(
      parsePastedLink(`${start}#mst_abc`),
      { campaign: "war", token: "mst_abc", route: [] },
      start,
    );
  }
  assert.equal(parsePastedLink("http://club/%E5%9F%8E#mst_abc").campaign, "城");
  assert.deepEqual(parsePastedLink("muster://127.0.0.1:7460#mst_abc"), {
    campaign: "",
    token: "mst_abc",
    route: [],
  });
  assert.equal(parsePastedLink("mst_abc").token, undefined);
});

test("a link to a page is never taken for a token", () => {
  assert.deepEqual(parseAddress({ pathname: "/w", hash: href("books", "army:a/b#c") }), {
    campaign: "w",
    route: ["books", "army:a/b#c"],
  });
  assert.deepEqual(parseAddress({ pathname: "/w", hash: href() }), { campaign: "w", route: [] });
});

test("a broken escape is kept as it is", () => {
  assert.deepEqual(parseAddress({ pathname: "/50%", hash: "#/%zz" }), {
    campaign: "50%",
    route: ["%zz"],
  });
});
