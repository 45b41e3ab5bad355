import assert from "node:assert/strict";
import { test } from "node:test";
import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { FieldSchema, FieldType } from "@muster/form_pb";
import {
  GetEntryResponseSchema,
  ListEntriesRequestSchema,
  ListEntriesResponseSchema,
} from "@muster/ledger_service_pb";
import { type ShownEntry, ShownEntrySchema } from "@muster/log_pb";
import { ViewSchema } from "@muster/view_pb";
import { chronicleHref, parseChronicleAddress } from "../src/chronicle/address";
import { readEarlier, readLatest } from "../src/chronicle/latest-entries";
import { LogReader } from "../src/chronicle/log-reader";
import { momentsAround } from "../src/chronicle/moments";
import { fieldWords } from "../src/chronicle/order-words";
import { Timeline } from "../src/chronicle/timeline";
import { parseAddress } from "../src/shell/address";

type Entry = MessageInitShape<typeof ShownEntrySchema>;

/** A log whose server looks at ten entries for a page, so that a page may be empty and not the last. */
function logOf(...given: Entry[]) {
  const entries = given.map((entry, index) =>
    create(ShownEntrySchema, { ...entry, number: BigInt(index + 1) } as Entry),
  );
  const sent = { count: 0 };
  const reader = new LogReader(
    {
      getEntry: ({ number }) => {
        sent.count++;
        return Promise.resolve(
          create(GetEntryResponseSchema, { entry: entries[Number(number) - 1] }),
        );
      },
      listEntries: (request) => {
        const asked = create(ListEntriesRequestSchema, request);
        const range = entries.slice(Number(asked.after), Number(asked.through) || undefined);
        if (asked.newestFirst) range.reverse();
        const start = asked.pageToken
          ? range.findIndex(({ number }) => `${number}` === asked.pageToken)
          : 0;
        const page = create(ListEntriesResponseSchema);
        for (const [read, entry] of range.slice(start).entries()) {
          if (read === 10 || page.entries.length === asked.pageSize) {
            page.nextPageToken = String(entry.number);
            break;
          }
          const ofTurn = (asked.turn ?? entry.turn) === entry.turn;
          if (ofTurn && (asked.withVoid || !entry.voided) && entry.summary.includes(asked.search))
            page.entries.push(entry);
        }
        sent.count += page.entries.length;
        return Promise.resolve(page);
      },
    },
    "war",
  );
  return { reader, sent };
}

const times = (count: number, entry: (index: number) => Entry = () => ({})) =>
  Array.from({ length: count }, (_, index) => entry(index));
const numbers = ({ entries }: { entries: ShownEntry[] }) =>
  entries.map(({ number }) => Number(number));
const amended = (from: bigint, to: bigint): Entry => ({
  record: { kind: { case: "amended", value: { from, to } } },
});

test("a search goes on past empty pages", async () => {
  const { reader } = logOf({ summary: "rare" }, ...times(50));
  const found = await readLatest(reader, { selection: { search: "rare" }, atATime: 5 }, 51n);
  assert.deepEqual([numbers(found), found.pageToken], [[1], ""]);
});

test("a list grows at both ends with no entry twice, and starts again after a long gap", async () => {
  const { reader } = logOf(...times(30));
  const listing = { selection: {}, atATime: 3 };
  const first = await readLatest(reader, listing, 10n);
  const grown = await readEarlier(reader, listing, await readLatest(reader, listing, 12n, first));
  assert.deepEqual(numbers(grown), [12, 11, 10, 9, 8, 7, 6, 5]);
  assert.deepEqual(numbers(await readLatest(reader, listing, 30n, grown)), [30, 29, 28]);
});

test("a filter that finds nothing does not fetch the whole log", async () => {
  const { reader, sent } = logOf(...times(500));
  const found = await readLatest(reader, { selection: {}, atATime: 5, keep: () => false }, 500n);
  assert(sent.count <= 20 && found.pageToken);
});

test("a correction is compared from the tip before it to the tip after", async () => {
  const { reader } = logOf(
    {},
    { parent: 1n },
    { parent: 2n },
    amended(3n, 1n),
    { parent: 1n, inserted: true },
    { parent: 5n, replaces: 3n },
    { parent: 6n },
    { record: { kind: { case: "rewound", value: { from: 7n, to: 5n } } } },
    amended(5n, 1n),
    { record: { kind: { case: "unsealed", value: {} } } },
  );
  const round = async (number: bigint) => momentsAround(reader, await reader.entry(number));
  assert.deepEqual(await Promise.all([1n, 3n, 4n, 8n, 9n, 10n].map(round)), [
    undefined,
    [2n, 3n],
    [3n, 6n],
    [7n, 5n],
    [5n, 1n],
    undefined,
  ]);
});

test("the end of a long amendment is found without reading it", async () => {
  const { reader, sent } = logOf(
    {},
    ...times(100, (index) => ({ voided: { entry: 102n, standsAs: BigInt(103 + index) } })),
    amended(101n, 1n),
    ...times(100, (index) => ({
      replaces: BigInt(2 + index),
      parent: BigInt(index ? 102 + index : 1),
    })),
    { parent: 202n, inserted: true },
    { parent: 203n },
  );
  assert.deepEqual(await momentsAround(reader, await reader.entry(102n)), [101n, 203n]);
  assert(sent.count < 10);
});

test("the replay steps over records, secrets and void entries", async () => {
  const { reader } = logOf(
    { turn: 0 },
    { turn: 1 },
    { turn: 1, record: {} },
    { turn: 1, hidden: true },
    { turn: 1 },
    { turn: 2, voided: {} },
    { turn: 2 },
    { turn: 2 },
    { turn: 2, record: {} },
  );
  const timeline = new Timeline(reader, 2);
  const entry = (number: number) => reader.entry(BigInt(number));
  const steps = await Promise.all([
    timeline.after(await entry(2)),
    timeline.before(await entry(7)),
    timeline.before(await entry(1)),
    timeline.startOf(2),
    timeline.startOf(3),
    timeline.turnBefore(await entry(8)),
    timeline.turnBefore(await entry(7)),
    timeline.at(4n),
    timeline.atPosition(1.99),
    timeline.atPosition(3),
  ]);
  assert.deepEqual(
    steps.map((step) => step?.number),
    [5n, 5n, undefined, 7n, 8n, 7n, 2n, 2n, 5n, 8n],
  );
  assert.equal(await timeline.positionOf(await entry(5)), 1.75);
});

test("the chronicle's address holds any search, and is no part of the route", () => {
  const hash = chronicleHref({ search: "#3 a/b? 1,100 & more", turn: "0", seat: "" });
  assert.deepEqual(parseAddress({ pathname: "/war", hash }).route, ["chronicle"]);
  const { search, turn } = parseChronicleAddress(hash);
  assert.deepEqual([search, turn], ["#3 a/b? 1,100 & more", "0"]);
  const bad = parseChronicleAddress("#/chronicle?turn=soon&at=-1");
  assert.deepEqual([bad.turn, bad.at], ["", ""]);
});

test("an order is told with names, and what was typed stays as it was", () => {
  const view = create(ViewSchema, {
    seats: [{ id: "south", name: "the South" }],
    map: { marks: [{ id: "north-wolves", name: "Wolves" }] },
  });
  const given = Object.entries({
    army: "north-wolves",
    into: "long-gone",
    name: "south",
    by_night: "true",
    "partners.0.seat": "south",
    "partners.1.points": "-5",
  }).map(([key, value]) => ({ key, value }));
  assert.equal(
    fieldWords(view, [create(FieldSchema, { key: "name", type: FieldType.TEXT })], given),
    "army Wolves, into long gone, name south, by night yes, partners (seat the South; points -5)",
  );
});
