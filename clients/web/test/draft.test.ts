import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../src/new-campaign/draft";

test("a draft is neither shown to nor discarded by the holder of another token", () => {
  const [ada, ben] = [new Draft("ada"), new Draft("ben")];
  ada.write("name", "Isles");
  ben.write("name", "Vale");
  assert.equal(ada.read("name"), "Isles");
  ben.startAgain();
  assert.equal(ben.read("name"), undefined);
  assert.equal(new Draft("ada").read("name"), "Isles");
});
