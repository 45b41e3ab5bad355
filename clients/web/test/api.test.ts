import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { RefusalSchema } from "@muster/error_pb";
import { ShownEntrySchema } from "@muster/log_pb";
import { allPages } from "../src/api/client";
import { rasterType } from "../src/api/files";
import { refusalOf } from "../src/api/refusal";
import { withRetries } from "../src/api/retry";
import { follow } from "../src/api/watch";

const never = new AbortController().signal;

/** Follows streams that each give some entries and then fail, or end if there is no error. */
async function watch(streams: [numbers: bigint[], end?: Error][]) {
  const heard = {
    asked: [] as bigint[],
    entries: [] as bigint[],
    links: [] as boolean[],
    drafts: 0,
    denied: false,
  };
  const stop = new AbortController();
  await follow(
    {
      async *open(after) {
        heard.asked.push(after);
        const stream = await Promise.resolve(streams.shift());
        if (!stream) return stop.abort();
        if (stream[0].length > 0) yield { draftChanged: true };
        for (const number of stream[0]) yield { entry: create(ShownEntrySchema, { number }) };
        if (stream[1]) throw stream[1];
      },
      onEntry: ({ number }) => heard.entries.push(number),
      onDraftChanged: () => heard.drafts++,
      onConnection: (up) => heard.links.push(up),
      onAccessDenied: () => (heard.denied = true),
    },
    { after: 4n },
    stop.signal,
    1,
  );
  return heard;
}

test("a watch goes on from its last entry, with no gap and no repeat", async () => {
  const heard = await watch([
    [[5n, 6n], new TypeError("network")],
    [[], new ConnectError("", Code.Unavailable)],
    [[6n, 7n]],
  ]);
  assert.deepEqual(heard, {
    asked: [4n, 6n, 6n, 7n],
    entries: [5n, 6n, 7n],
    links: [true, false, false, true, false],
    drafts: 2,
    denied: false,
  });
});

test("a watch stops for good when the token is revoked", async () => {
  const heard = await watch([[[5n], new ConnectError("", Code.Unauthenticated)], [[6n]]]);
  assert.deepEqual([heard.entries, heard.denied], [[5n], true]);
});

test("a call is tried again while its outcome is unknown, and no longer", async () => {
  const tries = async (...failures: Error[]) => {
    let count = 0;
    const call = () =>
      ++count > failures.length
        ? Promise.resolve("done")
        : Promise.reject(failures[count - 1] as Error);
    return [
      await withRetries(call, never, [1, 1]).catch((error) => refusalOf(error).reason),
      count,
    ];
  };
  const [lost, stopping] = [new TypeError("network"), new ConnectError("", Code.Unavailable)];
  assert.deepEqual(await tries(lost, stopping), ["done", 3]);
  assert.deepEqual(await tries(lost, lost, lost), ["NO_ANSWER", 3]);
  assert.deepEqual(await tries(new ConnectError("no", Code.FailedPrecondition)), ["FAILED", 1]);
});

test("a refusal is read from the error's details", () => {
  const value = { reason: "NOT_YOUR_GO", field: "army" };
  const { reason, field } = refusalOf(
    new ConnectError("", Code.FailedPrecondition, {}, [{ desc: RefusalSchema, value }]),
  );
  assert.deepEqual({ reason, field }, value);
});

test("a list is read past an empty page to its end", async () => {
  const pages = new Map([
    ["", { items: [1], nextPageToken: "a" }],
    ["a", { items: [], nextPageToken: "b" }],
    ["b", { items: [2], nextPageToken: "" }],
  ]);
  assert.deepEqual(
    await allPages(
      ({ pageToken }) => Promise.resolve(pages.get(pageToken)!),
      ({ items }) => items,
    ),
    [1, 2],
  );
});

test("only a raster image's own first bytes get it shown", () => {
  const typeOf = (text: string) => rasterType(Buffer.from(text, "latin1"));
  assert.equal(typeOf("\x89PNG\r\n\x1a\n...."), "image/png");
  assert.equal(typeOf("\xff\xd8\xff\xe0"), "image/jpeg");
  assert.equal(typeOf("RIFF....WEBPVP8 "), "image/webp");
  for (const other of ["<svg xmlns=", "<!doctype html>", "RIFF....WAVE", ""])
    assert.equal(typeOf(other), undefined);
});
