import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { FieldType, FormRole, FormSchema } from "@muster/form_pb";
import { ColumnRole, RowState, TableRole, TableSchema, ViewSchema } from "@muster/view_pb";
import { armsOf } from "../src/art/heraldry";
import { gamesOf, likelyOpponents, outcomeFor } from "../src/battles/games";
import { ticksBetween } from "../src/books/axes";
import { thingsOf } from "../src/force/things";
import { sortFields } from "../src/forms/rare-fields";
import { withoutOmitted } from "../src/forms/values";
import { leadersOf, ordinal, rowsAround } from "../src/standings/ranks";
import { matches } from "../src/ui/text";
import { turnName } from "../src/view/turns";

const cellOf = (text: string) => ({
  value: { case: "text" as const, value: text },
  values: text.includes(",") ? text.split(",") : [],
});

/** Each row is its key and then its cells. A cell with commas is a list. */
function table(role: TableRole, title: string, columns: (ColumnRole | string)[], rows: string[][]) {
  return create(TableSchema, {
    role,
    title,
    columns: columns.map((each) => (typeof each === "string" ? { title: each } : { role: each })),
    rows: rows.map(([key, ...cells]) => ({
      key,
      state: RowState.SETTLED,
      cells: cells.map(cellOf),
    })),
  });
}

const { NAME, SEAT, THING, DETAIL, SIDES, WINNER, RANK } = ColumnRole;

test("a seat's things hold their contents and their secret values", () => {
  const view = create(ViewSchema, {
    tables: [
      table(
        TableRole.THINGS,
        "Items",
        [NAME, SEAT, THING],
        [
          ["axe", "Axe", "ash", "guard"],
          ["map", "Map", "ash", "unseen-spy"],
          ["well", "Well", "", ""],
        ],
      ),
      table(
        TableRole.THINGS,
        "Units",
        [NAME, SEAT, THING, "Models", "Motto"],
        [
          ["guard", "Guard", "ash", "", "20", ""],
          ["bows", "Bows", "birch", "", "10", ""],
        ],
      ),
      table(
        TableRole.SECRET_VALUES,
        "Secrets",
        [SEAT, THING, NAME, DETAIL],
        [
          ["1", "ash", "guard", "Oath", "Revenge"],
          ["2", "ash", "", "Plots", "2"],
        ],
      ),
    ],
  });
  const bare = { values: [], contents: [] };
  assert.deepEqual(thingsOf(view, "ash"), [
    { id: "map", name: "Map", kind: "Items", ...bare },
    {
      id: "guard",
      name: "Guard",
      kind: "Units",
      values: [
        { name: "Models", text: "20" },
        { name: "Oath", text: "Revenge", secret: true },
      ],
      contents: [{ id: "axe", name: "Axe", kind: "Items", ...bare }],
    },
  ]);
  assert.deepEqual(thingsOf(view, ""), [{ id: "well", name: "Well", kind: "Items", ...bare }]);
});

test("a seat's games are won, drawn, lost or void, and its latest opponents come first", () => {
  const games = [
    ["1", "ash,birch", "birch"],
    ["2", "birch,cedar", "cedar"],
    ["3", "ash,cedar,elm", "ash,elm"],
    ["4", "fir,ash", "draw"],
    ["5", "ash,birch", ""],
  ];
  const view = create(ViewSchema, {
    tables: [table(TableRole.BATTLES, "Games", [SIDES, WINNER], games)],
  });
  assert.deepEqual(
    gamesOf(view, "ash").map((game) => outcomeFor(game, "ash")),
    [undefined, "drawn", "won", "lost"],
  );
  assert.deepEqual(likelyOpponents(view, "ash"), ["birch", "fir", "cedar", "elm"]);
});

test("nobody leads while all are level", () => {
  const leaders = (...ranks: string[]) =>
    leadersOf(
      table(
        TableRole.STANDINGS,
        "Standings",
        [RANK],
        ranks.map((rank, index) => ["abcd".charAt(index), rank]),
      ),
    ).map(({ key }) => key);
  assert.deepEqual(leaders("1", "1", "1", "1"), []);
  assert.deepEqual(leaders("1", "1", "3", "4"), ["a", "b", "c"]);
});

test("the reader's row is shown with its neighbours, and no row twice", () => {
  const rows = [..."abcdef"].map((key) => ({ key }));
  const around = (key: string) =>
    rowsAround(rows, key, 2)
      .map((row) => row.key)
      .join("");
  assert.deepEqual(["b", "c", "e", "f", ""].map(around), ["", "cd", "def", "ef", ""]);
});

test("ranks, turns and searches in words", () => {
  const ranks = "1 2 3 4 11 12 13 21 102 113".split(" ");
  assert.equal(ranks.map(ordinal).join(" "), "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 113th");
  const view = create(ViewSchema, {
    turn: 2,
    turnTitle: "Round 2: The Thaw",
    tables: [{ role: TableRole.BATTLES, columns: [{ role: ColumnRole.TURN, title: "Round" }] }],
  });
  assert.deepEqual([turnName(view), turnName(view, 1)], ["Round 2: The Thaw", "Round 1"]);
  assert.equal(turnName(create(ViewSchema)), "Before the first turn");
  assert(matches(" legion ADA", "The Légion", "Ada"));
  assert(!matches("legion ben", "The Légion", undefined));
});

test("a report asks for the opponent first, and folds away what is optional but the scores", () => {
  const fields = [
    { key: "opponent", type: FieldType.CHOICE, required: true },
    { key: "winner", type: FieldType.CHOICE, required: true },
    { key: "score", type: FieldType.NUMBER },
    { key: "others", type: FieldType.GROUP },
  ];
  const sorted = (role: FormRole, values = {}) =>
    Object.values(sortFields(create(FormSchema, { role, fields }), values)).map((some) =>
      some.map(({ key }) => key).join(),
    );
  assert.deepEqual(sorted(FormRole.REPORT_GAME), ["opponent", ""]);
  assert.deepEqual(sorted(FormRole.REPORT_GAME, { opponent: "ash" }), [
    "opponent,winner,score",
    "others",
  ]);
  assert.deepEqual(sorted(FormRole.UNSPECIFIED), ["opponent,winner,score,others", ""]);
});

test("a value goes with its field, unless the server could not read the form", () => {
  const values = { winner: "draw", grade: "major" };
  const formWith = (value: string) => create(FormSchema, { fields: [{ key: "winner", value }] });
  assert.deepEqual(withoutOmitted(formWith("draw"), values), { winner: "draw" });
  assert.equal(withoutOmitted(formWith(""), values), values);
});

test("a chart's axis reaches down to a debt, through 0", () => {
  assert.deepEqual(ticksBetween(-7, 32), [-10, 0, 10, 20, 30, 40]);
  assert.deepEqual(ticksBetween(-3, -1), [-3, -2, -1, 0]);
  assert.deepEqual(ticksBetween(2, 9), [0, 2, 4, 6, 8, 10]);
});

test("500 seats differ in colour, and have 11 devices on 7 divisions of the shield", () => {
  const seats = Array.from({ length: 500 }, (_, index) => ({ id: `seat-${index}` }));
  const arms = seats.map(({ id }) => armsOf(seats, id));
  assert.equal(new Set(arms.map(({ colour }) => colour)).size, 500);
  assert.equal(new Set(arms.map(({ device, division }) => device + division)).size, 77);
});
