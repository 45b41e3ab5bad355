import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { ShownEntrySchema } from "@muster/log_pb";
import {
  changesOf,
  editsBefore,
  editsOf,
  newChange,
  newInsertion,
} from "../src/corrections/amend/edits";
import { bySentence, endOf, startOf } from "../src/corrections/amend/rewording";
import { type Values, valuesOf, withoutRow } from "../src/forms/values";

const changes = (was: Values, now: Values) => valuesOf(changesOf(was, now));

const moved = (number: bigint, to: string) => ({
  ...newChange(create(ShownEntrySchema, { number, arguments: [{ key: "to", value: "north" }] })),
  values: { to },
});

test("only the fields that differ are sent, and a blank one is cleared", () => {
  assert.deepEqual(changes({ a: "1", b: "2", c: "3" }, { a: "1", b: " ", d: "4" }), {
    b: "",
    c: "",
    d: "4",
  });
});

test("a removed row is cleared whole, after the later ones have moved up", () => {
  const was = { "lost.0.unit": "pikes", "lost.0.models": "2", "lost.1.unit": "bows" };
  assert.deepEqual(changes(was, withoutRow(was, "lost", 0)), {
    "lost.0.unit": "bows",
    "lost.0.models": "",
    "lost.1": "",
  });
  const nested = { "units.0.name": "Lord", "units.0.items.0.name": "Potion" };
  assert.deepEqual(changes(nested, { "units.0.name": "Lord" }), { "units.0.items.0": "" });
  assert.deepEqual(changes(nested, {}), { "units.0": "" });
});

test("an edit that does nothing is sent only if all are so, and a drop replaces a change", () => {
  const [idle, real] = [moved(3n, "north"), moved(5n, "south")];
  const sent = (...given: Parameters<typeof editsOf>) =>
    editsOf(...given).map(({ entry, drop }) => `${entry}${drop ? " dropped" : ""}`);
  assert.deepEqual(sent([idle, real, newInsertion(4n)], []), ["5"]);
  assert.deepEqual(sent([idle], []), ["3"]);
  assert.deepEqual(sent([real], [5n]), ["5 dropped"]);
});

test("a form is filled in after the edits that are played before it", () => {
  const [first, second] = [newInsertion(5n, "red", "spy"), newInsertion(5n, "red", "pass")];
  const typed = [first, moved(7n, "east"), second, moved(5n, "south")];
  const before = (index: number) =>
    editsBefore(typed[index]!, typed, [2n, 9n]).map(({ entry, insert }) => insert?.verb ?? entry);
  assert.deepEqual(before(3), [2n]);
  assert.deepEqual(before(0), [5n, 2n]);
  assert.deepEqual(before(2), ["spy", 5n, 2n]);
});

test("altered words keep six words on either side", () => {
  assert.equal(endOf("a b c d e f g"), "… b c d e f g");
  assert.equal(startOf("a b c d e f g"), "a b c d e f …");
  assert.deepEqual([endOf("a b c d e f"), startOf("")], ["a b c d e f", ""]);
});

test("differences with the same words between them are in one sentence", () => {
  const differences = [
    { lead: "Red lost", rest: "points, leaving" },
    { lead: "points, leaving", rest: "" },
    { lead: "", rest: "" },
  ];
  assert.deepEqual(bySentence(differences), [differences.slice(0, 2), differences.slice(2)]);
});
