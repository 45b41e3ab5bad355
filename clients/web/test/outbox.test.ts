import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { Code, ConnectError } from "@connectrpc/connect";
import { RefusalSchema } from "@muster/error_pb";
import type { Api } from "../src/api/client";
import { fetchWithDeadline } from "../src/api/deadline";
import { leavesOutcomeUnknown } from "../src/api/refusal";
import { Outbox } from "../src/outbox/outbox";
import { sameEffect, sameRequest } from "../src/outbox/same";
import type { OutboxStorage, StoredWrite } from "../src/outbox/storage";

const refusal = (code: Code) =>
  new ConnectError("no", code, {}, [{ desc: RefusalSchema, value: { reason: "NO" } }]);

/** A server that records unsealings, and one browser's storage. */
function world() {
  const stored = new Map<string, StoredWrite>();
  const storage: OutboxStorage = {
    list: () => Promise.resolve([...stored.values()]),
    add: (write) => Promise.resolve(!!stored.set(write.id, write)),
    remove: (id) => Promise.resolve(void stored.delete(id)),
  };
  const server = { made: [] as string[], refuses: false };
  const tab = () => {
    const line = { up: false };
    const answer = <T>(make: () => T) =>
      Promise.resolve().then(() => (line.up ? make() : Promise.reject(new TypeError("network"))));
    const unseal = ({ requestId }: { requestId: string }) =>
      answer(() => {
        if (server.refuses) throw refusal(Code.FailedPrecondition);
        server.made.push(requestId);
        return { entries: [] };
      });
    const findRequest = ({ id }: { id: string }) =>
      answer(() => ({ found: server.made.includes(id), entries: [] }));
    return {
      line,
      outbox: new Outbox(
        { members: { unseal }, ledger: { findRequest } } as unknown as Api,
        storage,
      ),
    };
  };
  return { server, stored, tab };
}

function reaches(outbox: Outbox, status: string): Promise<void> {
  return new Promise((resolve) =>
    outbox.subscribe(() => outbox.items[0]?.status === status && resolve()),
  );
}

const gone = { signal: AbortSignal.abort(), onWaiting: () => undefined };

test("a write that one tab saw refused is not sent by another", async () => {
  const { server, stored, tab } = world();
  const [first, second] = [tab(), tab()];
  void first.outbox.send("unseal", { reason: "why" }, gone);
  await reaches(first.outbox, "waiting");
  second.outbox.resume();
  await reaches(second.outbox, "waiting");

  server.refuses = first.line.up = true;
  await reaches(first.outbox, "refused");
  server.refuses = false;
  second.line.up = true;
  await reaches(second.outbox, "unsent");
  assert.deepEqual([server.made, stored.size], [[], 0]);
});

test("a write that was stopped is said to be made if it had arrived", async () => {
  const { server, tab } = world();
  const { outbox, line } = tab();
  void outbox.send("unseal", { reason: "why" }, gone);
  await reaches(outbox, "waiting");
  const [item] = outbox.items;
  assert(item);
  outbox.stop(item);
  await assert.rejects(
    outbox.send("unseal", { reason: "why" }, gone),
    /may have been made already/,
  );
  server.made.push(item.id);
  line.up = true;
  await reaches(outbox, "made");
  assert.equal(server.made.length, 1);
});

test("an order is the same whatever the order of its fields, and whenever it was seen", () => {
  const order = (fields: string, rest = {}) => ({
    submissions: [
      {
        order: {
          verb: "move",
          arguments: fields
            .split(" ")
            .map((field) => ({ key: field.split("=")[0], value: field.split("=")[1] })),
        },
        ...rest,
      },
    ],
  });
  const tapped = order("army=a to=b", { lastSeen: 4n });
  assert(
    sameRequest(
      tapped,
      order("to=b forced=false army=a", {
        lastSeen: 9n,
        note: "",
        dice: [],
        files: [],
        typedDice: false,
      }),
    ),
  );
  assert(!sameEffect(tapped, order("army=a to=c")));
  assert(!sameEffect(order("reason=a"), order("reason=b")));
  const photographed = (byte: number) =>
    order("army=a to=b", { files: [{ name: "a.png", content: Uint8Array.of(byte) }] });
  assert.deepEqual(
    [
      sameEffect(tapped, photographed(1)),
      sameRequest(photographed(1), photographed(1)),
      sameRequest(photographed(1), photographed(2)),
    ],
    [true, true, false],
  );
});

test("only the server's own refusal settles a write", () => {
  const unknown = (error: unknown) =>
    [false, true].map((again) => leavesOutcomeUnknown(error, again));
  for (const error of [
    new TypeError("network"),
    refusal(Code.Unavailable),
    new ConnectError("HTTP 500", Code.Unknown),
  ])
    assert.deepEqual(unknown(error), [true, true]);
  for (const code of [Code.Unauthenticated, Code.ResourceExhausted])
    assert.deepEqual(unknown(refusal(code)), [false, true]);
  for (const error of [
    refusal(Code.FailedPrecondition),
    new ConnectError("HTTP 413", Code.Unknown),
  ])
    assert.deepEqual(unknown(error), [false, false]);
});

test("a call fails when it falls silent, and not for being slow", async () => {
  const server = createServer(({ url }, answer) => {
    if (url === "/mute") return;
    let sent = 0;
    const timer = setInterval(
      () => (++sent <= 15 ? answer.write("x") : url === "/slow" && answer.end()),
      100,
    );
    answer.on("close", () => clearInterval(timer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const read = (path: string) =>
    fetchWithDeadline(
      `http://127.0.0.1:${(server.address() as AddressInfo).port}/${path}`,
      {},
      1000,
    )
      .then((response) => response.text())
      .catch((error) => ConnectError.from(error).code);
  const outcomes = await Promise.all(["mute", "stalls", "slow"].map(read));
  server.close();
  server.closeAllConnections();
  assert.deepEqual(outcomes, [Code.DeadlineExceeded, Code.DeadlineExceeded, "x".repeat(15)]);
});
