import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { FieldType, FormSchema } from "@muster/form_pb";
import { amendableFields } from "../src/corrections/amendable";
import { isOffered, offersFor } from "../src/forms/offers";
import { termsOf } from "../src/forms/terms";
import { argumentsOf, laterChoices, settled, withoutRow } from "../src/forms/values";

const { CHOICE, GROUP, NUMBER } = FieldType;
const barred = { reason: "BROKEN" };
const move = create(FormSchema, {
  verb: "move",
  fields: [
    { key: "army", type: CHOICE, required: true, choices: [{ value: "first" }, { value: "second", unavailable: barred }] },
    { key: "to", type: CHOICE, required: true, choices: [{ value: "north", cost: "1 CP", odds: { successes: 4, outcomes: 6, needs: "3+" } }, { value: "south" }] },
  ],
});

test("removing a row moves the later ones up, and leaves other groups alone", () => {
  const values = { "fallen.0.unit": "a", "fallen.1.unit": "b", "fallen.10.unit": "c", "fallen_heroes.1.unit": "d", winner: "e" };
  assert.deepEqual(withoutRow(values, "fallen", 1), { "fallen.0.unit": "a", "fallen.9.unit": "c", "fallen_heroes.1.unit": "d", winner: "e" });
});

test("a blank field is not sent, and a zero is", () => {
  assert.deepEqual(argumentsOf({ a: " ", b: "0" }), [{ key: "b", value: "0" }]);
});

test("the only choice is made, a real one is not, and one that has gone is dropped", () => {
  const values = settled(move, {});
  assert.deepEqual(values, { army: "first" });
  assert.equal(settled(move, values), values);
  assert.deepEqual(settled(move, { army: "first", to: "west" }), { army: "first" });
});

test("nothing is chosen for a field until the choices before it are made", () => {
  assert.deepEqual(settled({ ...move, fields: [...move.fields].reverse() }, {}), {});
});

test("an early choice is not narrowed by the later ones", () => {
  assert.deepEqual(laterChoices(move, 0, { army: "first", to: "north" }), ["to"]);
  assert.deepEqual(laterChoices(move, 1, { army: "first", to: "north" }), []);
});

test("a piece is offered the forms that name it and can be given", () => {
  const closed = { ...move, verb: "merge", unavailable: move.fields[0]!.choices[1]!.unavailable };
  const offered = (id: string) => offersFor([move, closed], id).map((offer) => [offer.form.verb, offer.field.key, isOffered(offer)]);
  assert.deepEqual(offered("first"), [["move", "army", true], ["merge", "army", false]]);
  assert.deepEqual(offered("second"), [["move", "army", false], ["merge", "army", false]]);
  assert.deepEqual(offered("third"), []);
});

test("a choice's terms give its cost and odds", () => {
  assert.deepEqual(move.fields[1]!.choices.map(termsOf), ["1 CP, needs 3+ (67%)", ""]);
});

test("an amendment can set every field, a further row, and keys that the form lacks", () => {
  const { fields } = create(FormSchema, { fields: [{ key: "winner" }, { key: "losses", type: GROUP, rows: [{ fields: [{ key: "losses.0.points", type: NUMBER }] }] }] });
  assert.deepEqual([...amendableFields(fields, { "losses.0.points": "5", old: "x" }).keys()], ["winner", "losses.0.points", "losses.1.points", "old"]);
});
