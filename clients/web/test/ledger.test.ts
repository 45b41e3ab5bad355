import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { BalanceSchema, Unit } from "@muster/books_pb";
import { pointsOf } from "../src/books/balances";
import { runsOf } from "../src/view/rows";
import { sampleTurns, ticksTo } from "../src/books/axes";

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
