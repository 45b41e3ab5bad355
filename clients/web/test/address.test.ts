import assert from "node:assert/strict";
import { test } from "node:test";
import { href, parseAddress } from "../src/shell/address";

test("an invitation gives its campaign and token, and no route", () => {
  assert.deepEqual(parseAddress({ pathname: "/winter-war", hash: "#mst_abc" }), { campaign: "winter-war", token: "mst_abc", route: [] });
  assert.deepEqual(parseAddress({ pathname: "/", hash: "#mst_abc" }), { campaign: "", token: "mst_abc", route: [] });
});

test("a link to a page is never taken for a token", () => {
  assert.deepEqual(parseAddress({ pathname: "/w", hash: href("books", "army:a/b#c") }), { campaign: "w", route: ["books", "army:a/b#c"] });
  assert.deepEqual(parseAddress({ pathname: "/w", hash: href() }), { campaign: "w", route: [] });
});

test("a broken escape is kept as it is", () => {
  assert.deepEqual(parseAddress({ pathname: "/50%", hash: "#/%zz" }), { campaign: "50%", route: ["%zz"] });
});
