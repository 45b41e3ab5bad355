import assert from "node:assert/strict";
import { test } from "node:test";
import { Code, ConnectError } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { PlayService } from "@muster/play_service_pb";
import { leavesOutcomeUnknown, refusalOf } from "../src/api/refusal";
import { refusalText } from "../src/ui/text";

test("a field is called by its label, and a user's own text is left alone", () => {
  const text = (sentence: string) => refusalText({ sentence, hint: "" });
  assert.equal(text("losses.0.points cannot be -5"), "“Points” cannot be -5.");
  assert.equal(text("units.2.items.0.uses cannot be 0"), "“Uses” cannot be 0.");
  assert.equal(text("forced=1 would finish it"), "“Forced” set to 1 would finish it.");
  assert.equal(text('"the old_guard x=1" is taken'), '"the old_guard x=1" is taken.');
  assert.equal(text("the file my_army_list.csv is empty"), "The file my_army_list.csv is empty.");
});

test("a hint for a terminal is left out", () => {
  assert.equal(refusalText({ sentence: "no", hint: "unready", hintIsCommand: true }), "No.");
});

test("no library's message is shown, and the page's own is", async () => {
  const transport = createConnectTransport({ baseUrl: "http://127.0.0.1", useBinaryFormat: true });
  const tooLarge = await transport
    .unary(PlayService.method.submit, undefined, undefined, undefined, { expectedHead: 10n ** 30n })
    .catch((error: unknown) => error);
  assert.match(refusalOf(tooLarge).sentence, /^a number in it is too large/);
  assert.equal(leavesOutcomeUnknown(tooLarge, false), false);
  for (const error of [
    new ConnectError("parse binary: illegal tag", Code.Internal),
    new ConnectError("HTTP 500", Code.Unknown),
    new SyntaxError("Cannot convert 1.5 to a BigInt"),
    new TypeError("Failed to fetch"),
  ])
    assert.doesNotMatch(refusalOf(error).sentence, /binary|HTTP|BigInt|fetch/);
  assert.equal(
    refusalOf(new Error("first say whether you play")).sentence,
    "first say whether you play",
  );
});
