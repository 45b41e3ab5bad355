// Expected hashes come from Node's own SHA-256, and faces from RFC 4231's second HMAC.
import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { DiceTallySchema, RollSchema, RollSource } from "@muster/dice_pb";
import { EntrySchema } from "@muster/entry_pb";
import { type ShownEntry, ShownEntrySchema } from "@muster/log_pb";
import { RecordSchema } from "@muster/record_pb";
import { fingerprintOf, type ListHashes } from "../src/proof/chain";
import { DiceChecker, facesFromSeed } from "../src/proof/dice";
import { acceptChange, checkHistory, describeChange, readSeen } from "../src/proof/history";
import { judged, luckOf } from "../src/proof/luck";
import { claimOfLink, claimOfText, lookFor, proofLink } from "../src/proof/poster-fingerprint";

const sha = (...parts: (string | Uint8Array)[]) =>
  new Uint8Array(parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest());

// Its items are its own keys, as a browser's are.
const items: Record<string, string> = {};
Object.setPrototypeOf(items, {
  getItem: (key: string) => items[key] ?? null,
  setItem: (key: string, value: string) => (items[key] = value),
});
Object.assign(globalThis, { localStorage: items });

/** A server whose log has an entry for each letter, and which sends two hashes a page. */
function serverOf(letters: string) {
  const inner = [...letters].map((letter) => sha(letter));
  const hash = inner.reduce((before, each) => sha(before, each), new Uint8Array(32));
  const head = { number: BigInt(inner.length), hash };
  const sent: Uint8Array[] = [];
  const list: ListHashes = ({ after = 0n, pageToken, pageSize }) => {
    const start = Number(pageToken || after);
    const end = start + Math.min(2, pageSize);
    const innerHashes = inner.slice(start, end);
    sent.push(...innerHashes);
    return Promise.resolve({
      innerHashes,
      head,
      nextPageToken: end < inner.length ? `${end}` : "",
    });
  };
  return { list, head: fingerprintOf(head), sent };
}

async function found(id: string, letters: string) {
  const { head, list } = serverOf(letters);
  await checkHistory({ id, name: id }, head, list);
  const seen = readSeen(id);
  assert(seen);
  return describeChange(seen)?.found;
}

test("only new entries are fetched, and a changed history is reported until it is accepted", async () => {
  assert.equal(await found("war", "abcd"), undefined);
  const grown = serverOf("abcdefg");
  await checkHistory({ id: "war", name: "Renamed" }, grown.head, grown.list);
  assert.deepEqual([grown.sent.length, readSeen("war")?.latest], [3, grown.head]);

  assert.equal(await found("war", "abcde"), "You saw it reach #7, but it now ends at #5.");
  for (const letters of ["abcdeXg", "abcdeXghij", "abcdeXghij"])
    assert.equal(await found("war", letters), "Its entries up to #7 are not those that you saw.");
  assert.match((await found("war", "Xbcdefg")) ?? "", /its first entry/);
  assert.equal(await found("war", "abcdefgh"), undefined, "the true history is back");

  assert(await found("war", "abcY"));
  const shown = readSeen("war");
  assert(shown);
  acceptChange("war", shown);
  assert.equal(await found("war", "abcYZ"), undefined);
  assert.deepEqual(readSeen("war")?.givenUp, [serverOf("abcdefgh").head]);
  assert(await found("war", "abcdefgh"), "the history that was given up is now the changed one");
});

test("a campaign that is imported again under a new id is held to the history that was seen", async () => {
  const check = async (id: string, letters: string) => {
    const { head, list } = serverOf(letters);
    await checkHistory({ id, name: "Moved" }, head, list);
    return [readSeen(id)?.changedTo?.latest.entry, !!readSeen(id)?.hasNamesake];
  };
  await check("moved", "mnop");
  assert.deepEqual(await check("moved-2", "mnopq"), [undefined, false]);
  assert.deepEqual(await check("moved-3", "mnX"), [3, false]);
  assert.deepEqual(await check("moved-4", "other"), [undefined, true]);
});

test("a tab that is behind, or slow, raises no alarm and forgets nothing", async () => {
  const campaign = { id: "tabs", name: "Tabs" };
  await found("tabs", "ab");
  const [early, late] = [serverOf("abc"), serverOf("abcde")];
  let overtaken = false;
  await checkHistory(campaign, early.head, async (request) => {
    if (overtaken) return late.list(request);
    overtaken = true;
    await checkHistory(campaign, late.head, late.list);
    return early.list(request);
  });
  assert.deepEqual([readSeen("tabs")?.latest, readSeen("tabs")?.changedTo], [late.head, undefined]);
});

test("a fingerprint is read in any case and spacing, and looked for in the whole chain", async () => {
  const { hash } = serverOf("abc").head;
  const spaced = hash.toUpperCase().replace(/.{8}/g, "$& ").replaceAll("0", "O");
  assert.deepEqual(claimOfText(` ${spaced}\n`), { hash });
  assert.deepEqual(claimOfText(`3 ${hash}`), { hash, entry: 3 });
  assert.deepEqual(claimOfText(`#3: ${hash.slice(0, 32)}`), { hash: hash.slice(0, 32), entry: 3 });
  assert.deepEqual(claimOfText("1234 ".repeat(8)), { hash: "1234".repeat(8) });
  for (const [text, problem] of [
    [hash.slice(0, 24), "This has 24 in all"],
    [hash.slice(1), "This has 63 in all"],
    [`${hash.slice(1)}x`, "“x”"],
    ["http://club.test/war#mst_token", "not the one on a poster"],
  ] as const) {
    const said = claimOfText(text);
    assert(typeof said === "string" && said.includes(problem), text);
  }
  assert.deepEqual(claimOfLink(proofLink("http://club.test:80", "été", { entry: 3, hash })), {
    entry: 3,
    hash,
    campaign: "été",
  });

  const look = (letters: string, text = hash) =>
    lookFor({ hash: text, entry: 3 }, serverOf(letters).list);
  assert.deepEqual(await look("abcde", hash.slice(0, 32)), { kind: "matches", entry: 3, head: 5 });
  assert.deepEqual(await look("abXde"), { kind: "differs" });
  assert.deepEqual(await look("ab"), { kind: "beyond", entry: 3, head: 2 });
  const slip = hash.slice(0, 17) + (hash[17] === "a" ? "b" : "a") + hash.slice(18);
  assert.deepEqual(await look("abc", slip), { kind: "mistyped", entry: 3, group: 3 });
  const otherHead: ListHashes = async (request) => ({
    ...(await serverOf("abc").list(request)),
    head: { number: 3n, hash: sha("other") },
  });
  assert.deepEqual(await lookFor({ hash }, otherHead), { kind: "broken" });
});

// Their HMAC begins 91, 220, 193, 70.
const SEED = new TextEncoder().encode("Jefe");
const LABEL = "what do ya want for nothing?";

test("faces are the bytes of the HMAC, less those that would favour low faces", () => {
  const faces = (count: number, sides: number) =>
    facesFromSeed(SEED, { label: LABEL, count, sides });
  assert.deepEqual(faces(4, 6), [2, 5, 2, 5]);
  assert.deepEqual(faces(3, 100), [92, 94, 71]);
  const first = createHmac("sha256", SEED).update(LABEL).digest();
  const second = createHmac("sha256", SEED).update(first).digest();
  assert.equal(faces(33, 256).at(-1), second.readUInt8(0) + 1);
});

type RollInit = MessageInitShape<typeof RollSchema>;
const rolled = (changes: object = {}): RollInit => ({
  label: LABEL,
  count: 2,
  sides: 6,
  faces: [2, 5],
  source: RollSource.SERVER,
  seededAt: 1n,
  audience: { everyone: true },
  ...changes,
});
const seeded = (revealed?: Uint8Array) =>
  create(RecordSchema, {
    kind: {
      case: "seeded",
      value: {
        publicSeedHash: sha(SEED),
        revealed: revealed ? [{ seededAt: 1n, seed: revealed }] : [],
      },
    },
  });

/** A well-chained log, as a referee is shown it. */
function logOf(...bodies: (RollInit[] | ReturnType<typeof seeded>)[]): ShownEntry[] {
  let hash = new Uint8Array(32);
  return bodies.map((body, index) => {
    const shown = Array.isArray(body) ? { rolls: body } : { record: body };
    const entry = create(EntrySchema, {
      body: shown.record ? { case: "record", value: shown.record } : { case: "play", value: shown },
    });
    const stored = toBinary(EntrySchema, entry);
    const innerHash = sha(stored);
    hash = sha(hash, innerHash);
    const number = BigInt(index + 1);
    return create(ShownEntrySchema, { ...shown, number, stored, innerHash, hash });
  });
}

function verdictOn(log: ShownEntry[], head = log.at(-1)) {
  const checker = new DiceChecker();
  for (const entry of log) checker.add(entry);
  return checker.verdict(fingerprintOf(head));
}

test("each roll is verified, or has a reason why it cannot be", () => {
  const { verified, ...counts } = verdictOn(
    logOf(
      seeded(),
      [rolled(), rolled({ audience: {} }), rolled({ source: RollSource.TYPED })],
      seeded(SEED),
      [rolled({ repeats: 2n }), rolled({ seededAt: 3n })],
      seeded(),
      [rolled({ seededAt: 5n })],
    ),
  );
  assert.deepEqual(
    verified.map(({ entry }) => entry),
    [2n, 4n],
  );
  assert.deepEqual(counts, { seeds: 1, current: 1, secret: 1, withheld: 1, typed: 1, faults: [] });
});

test("a tampered roll, seed or entry is caught", () => {
  const faults = (log: ShownEntry[], head?: ShownEntry) =>
    verdictOn(log, head)
      .faults.map(({ entry, sentence }) => `#${entry} ${sentence}`)
      .join(" ");
  const withRoll = (changes: object) => logOf(seeded(), [rolled(changes)], seeded(SEED));
  assert.equal(
    faults(withRoll({ faces: [6, 6] })),
    "#2 Its 2D6 shows 6 6, but the seed gives 2 5.",
  );
  for (const changes of [{ sides: 0 }, { sides: 257 }, { count: 2e9 }])
    assert.match(faults(withRoll(changes)), /^#2 .* not a possible roll\.$/);
  assert.match(faults(logOf(seeded(), [], seeded(sha("other")))), /^#3 .* promised at #1\.$/);
  assert.match(faults(logOf(seeded(), seeded(SEED), [rolled()])), /^#3 .* then in force\.$/);

  const [first, second, third] = withRoll({});
  assert(first && second && third);
  assert.match(faults([first, third]), /^#3 It does not follow/);
  assert.match(faults([first, second], third), /^#3 .* does not lead to its fingerprint/);
  assert.match(faults([first, { ...second, rolls: [] }, third]), /^#2 What is shown of it/);
  assert.match(faults([first, { ...second, stored: third.stored }, third]), /^#2 What is shown/);
});

test("luck is in standard deviations, and leaves out void rolls", () => {
  const tally = (seat: string, sides: number, dice: bigint, total: bigint, voided = false) =>
    create(DiceTallySchema, { seat, sides, dice, total, voided });
  const luck = luckOf([
    // A D2 deviates by a half, so sixteen of them by 2 from their 24.
    tally("red", 2, 16n, 30n),
    tally("red", 6, 50n, 50n, true),
    tally("blue", 6, 10n, 35n),
    tally("blue", 100, 2n, 101n),
    tally("green", 6, 9n, 54n),
  ]);
  assert.deepEqual([luck[0]?.deviations, luck[1]?.deviations, luck[1]?.dice], [3, 0, 12]);
  assert.deepEqual(
    luck.map((each) => judged(each).words),
    ["unusually high", "ordinary luck", "too few to judge"],
  );
});
