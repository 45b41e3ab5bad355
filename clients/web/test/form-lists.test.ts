import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { FieldSchema, FieldType } from "@muster/form_pb";
import { withGiven } from "../src/forms/given-fields";
import { columnOf, columnsOf } from "../src/forms/list-columns";
import { everyField } from "../src/forms/values";

const { CHOICE, FLAG, GROUP, NUMBER, TEXT } = FieldType;

/** A list with one blank row. A name that ends in "!" is required. */
const listOf = (types: Record<string, FieldType>) =>
  create(FieldSchema, {
    key: "fallen",
    type: GROUP,
    max: 100n,
    rows: [
      {
        fields: Object.entries(types).map(([name, type]) => ({
          key: `fallen.0.${name.replace("!", "")}`,
          required: name.endsWith("!"),
          type,
        })),
      },
    ],
  });

test("a list's columns are what must be filled in, and then its first numbers", () => {
  const columns = (types: Record<string, FieldType>) => columnsOf(listOf(types)).map(columnOf);
  const rest = { routed: FLAG, models: NUMBER, cost: NUMBER, items: GROUP };
  assert.deepEqual(columns({ "unit!": TEXT, ...rest }), ["unit", "models", "cost"]);
  assert.deepEqual(columns({ army: CHOICE, "unit!": TEXT, ...rest }), ["army", "unit", "models"]);
  assert.deepEqual(columns({ to: CHOICE, activity: CHOICE, mp: NUMBER }), ["to", "activity", "mp"]);
});

test("rows that no form describes still make a table, with a blank row to add another", () => {
  const given = {
    winner: "draw",
    "fallen.0.unit": "guard",
    "fallen.1.unit": "knights",
    "fallen.1.models": "3",
  };
  for (const known of [[], [listOf({ "unit!": CHOICE, models: NUMBER })]]) {
    const fields = withGiven(known, given, given);
    const list = fields.find(({ type }) => type === GROUP)!;
    assert.deepEqual(
      list.rows.map((row) => row.fields.map(({ key }) => key)),
      [0, 1, 2].map((row) => [`fallen.${row}.unit`, `fallen.${row}.models`]),
    );
    assert(list.max >= 3n);
    assert.equal(everyField(fields).find(({ key }) => key === "fallen.0.models")?.type, NUMBER);
    assert(fields.some(({ key }) => key === "winner"));
  }
});
