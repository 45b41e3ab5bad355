import assert from "node:assert/strict";
import { test } from "node:test";
import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { BalanceSchema, Unit } from "@muster/books_pb";
import { ShownEntrySchema } from "@muster/log_pb";
import { Role } from "@muster/member_pb";
import { pointsOf } from "../src/books/balances";
import { EVERYTHING, momentsAround, type LogFilter, filterLog } from "../src/chronicle/log";
import { runsOf } from "../src/view/rows";
import { sampleTurns, ticksTo } from "../src/books/axes";

const logOf = (...entries: MessageInitShape<typeof ShownEntrySchema>[]) =>
  entries.map((entry, index) =>
    create(ShownEntrySchema, { ...entry, number: BigInt(index + 1) } as typeof entry),
  );

test("the chronicle is searched without case or accents, and filtered", () => {
  const log = logOf(
    { turn: 1, summary: "The Légion marches", actor: { seat: "red" }, rolls: [{ sides: 6 }] },
    { turn: 1, summary: "Blue passes", actor: { seat: "blue" }, voided: { reason: "Misheard" } },
    { turn: 2, verb: "adjust", note: "legion's levy", actor: { role: Role.REFEREE } },
  );
  const found = (filter: Partial<LogFilter>) =>
    filterLog(log, { ...EVERYTHING, ...filter }).map(({ number }) => Number(number));
  assert.deepEqual(found({ search: "LEGION" }), [1, 3]);
  assert.deepEqual(found({ search: "misheard blue" }), [2]);
  assert.deepEqual(found({ search: "#3" }), [3]);
  assert.deepEqual(found({ turn: "1", only: "standing" }), [1]);
  assert.deepEqual(found({ seat: "referee" }), [3]);
  assert.deepEqual(found({ only: "dice" }), [1]);
  assert.deepEqual(found({ only: "corrections" }), [2, 3]);
});

test("a correction is compared from the tip before it to the tip after", () => {
  const log = logOf(
    {},
    { parent: 1n },
    { parent: 2n },
    { record: { kind: { case: "amended", value: { from: 3n, to: 1n } } } },
    { parent: 1n, replaces: 2n },
    { parent: 5n, replaces: 3n },
    { parent: 6n },
    { record: { kind: { case: "rewound", value: { from: 7n, to: 5n } } } },
    { record: { kind: { case: "amended", value: { from: 5n, to: 1n } } } },
    { record: { kind: { case: "unsealed", value: {} } } },
  );
  const round = (number: number) => momentsAround(log[number - 1]!, log);
  assert.deepEqual([1, 3, 4, 8, 9, 10].map(round), [
    undefined,
    [2n, 3n],
    [3n, 6n],
    [7n, 5n],
    [5n, 1n],
    undefined,
  ]);
});

test("an amendment reaches past the commands that it inserted", () => {
  const log = logOf(
    {},
    { parent: 1n },
    { record: { kind: { case: "amended", value: { from: 2n, to: 1n } } } },
    { parent: 1n, inserted: true },
    { parent: 4n, replaces: 2n },
    { parent: 5n },
  );
  assert.deepEqual(momentsAround(log[2]!, log), [2n, 5n]);
});

test("the chronicle finds a member's entries, and takes no carried entry for a correction", () => {
  const log = logOf(
    { actor: { member: "red-1", seat: "red", name: "Ada" }, voided: { standsAs: 3n } },
    { actor: { member: "red-2", seat: "red", name: "Ben" }, voided: {} },
    { actor: { member: "red-1", seat: "red", name: "Ada" }, replaces: 1n },
  );
  const found = (filter: Partial<LogFilter>) =>
    filterLog(log, { ...EVERYTHING, ...filter }).map(({ number }) => Number(number));
  assert.deepEqual(found({ member: "red-1" }), [1, 3]);
  assert.deepEqual(found({ search: "ben" }), [2]);
  assert.deepEqual(found({ only: "corrections" }), [2]);
});

test("a turn that was rewound into is listed again, in the log's order", () => {
  assert.deepEqual(
    runsOf([3, 4, 4, 3], (turn) => turn),
    [
      [3, [3]],
      [4, [4, 4]],
      [3, [3]],
    ],
  );
});

test("a seat's points leave out CP and other seats", () => {
  const held: [string, string, bigint, Unit][] = [
    ["cp:red", "red", 3n, Unit.CP],
    ["reserve:red", "red", 100n, Unit.PTS],
    ["army:first", "red", 20n, Unit.PTS],
    ["army:other", "blue", 7n, Unit.PTS],
  ];
  const balances = held.map(([account, seat, amount, unit]) =>
    create(BalanceSchema, { account, seat, amount, unit }),
  );
  assert.deepEqual([pointsOf(balances, "red"), pointsOf(balances, "red", "army")], [120n, 20n]);
});

test("a chart's axes are round, and end at the present turn", () => {
  assert.deepEqual(ticksTo(6075), [0, 2000, 4000, 6000, 8000]);
  assert.deepEqual(ticksTo(0), [0, 1]);
  assert.deepEqual(sampleTurns(3, 31), [0, 1, 2, 3]);
  assert.deepEqual(sampleTurns(10, 4), [1, 4, 7, 10]);
});
