import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { FieldType, FormSchema } from "@muster/form_pb";
import { WaitingSchema } from "@muster/view_pb";
import { isOffered, offersFor, prefilled } from "../src/forms/offers";
import { detailsOf } from "../src/forms/choice-details";
import { heldAfterEdit } from "../src/forms/use-choices";
import {
  argumentsOf,
  formToShow,
  laterChoices,
  settled,
  type Values,
  withoutRow,
} from "../src/forms/values";
import { refusalText } from "../src/ui/text";

const { CHOICE, GROUP } = FieldType;
const barred = { reason: "BROKEN" };
const move = create(FormSchema, {
  verb: "move",
  fields: [
    {
      key: "army",
      type: CHOICE,
      required: true,
      choices: [{ value: "first" }, { value: "second", unavailable: barred }],
    },
    {
      key: "to",
      type: CHOICE,
      required: true,
      choices: [
        { value: "north", cost: "1 CP", odds: { successes: 4, outcomes: 6, needs: "3+" } },
        { value: "south" },
      ],
    },
  ],
});

test("removing a row moves the later ones up, and leaves other groups alone", () => {
  const values = {
    "fallen.0.unit": "a",
    "fallen.1.unit": "b",
    "fallen.10.unit": "c",
    "fallen_heroes.1.unit": "d",
    winner: "e",
  };
  assert.deepEqual(withoutRow(values, "fallen", 1), {
    "fallen.0.unit": "a",
    "fallen.9.unit": "c",
    "fallen_heroes.1.unit": "d",
    winner: "e",
  });
});

test("a blank field is not sent, and a zero is", () => {
  assert.deepEqual(argumentsOf({ a: " ", b: "0" }), [{ key: "b", value: "0" }]);
});

test("the only choice is made, a real one is not, and one that has gone is dropped", () => {
  const values = settled(move, {});
  assert.deepEqual(values, { army: "first" });
  assert.equal(settled(move, values), values);
  assert.deepEqual(settled(move, { army: "first", to: "west" }), { army: "first" });
  const overtaken = { army: "first", to: "west" };
  assert.equal(settled(move, overtaken, overtaken), overtaken);
  assert.deepEqual(settled(move, overtaken, { army: "second", to: "west" }), { army: "first" });
});

test("an edit lets only the later choices go", () => {
  const after = (before: Values, typed: Values) =>
    settled(move, typed, heldAfterEdit(move, before, before, typed));
  const west = { army: "first", to: "west" };
  assert.deepEqual(after({ army: "second", to: "west" }, west), { army: "first" });
  // It was picked from a list that play had already changed.
  assert.equal(after({ army: "first", to: "elsewhere" }, west), west);
  const gone = { army: "gone", to: "west" };
  assert.equal(after({ army: "gone" }, gone), gone);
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
  const offered = (id: string) =>
    offersFor([move, closed], id).map((offer) => [
      offer.form.verb,
      offer.field.key,
      isOffered(offer),
    ]);
  assert.deepEqual(offered("first"), [
    ["move", "army", true],
    ["merge", "army", false],
  ]);
  assert.deepEqual(offered("second"), [
    ["move", "army", false],
    ["merge", "army", false],
  ]);
  assert.deepEqual(offered("third"), []);
});

test("a choice's terms give its cost and odds", () => {
  assert.deepEqual(move.fields[1]!.choices.map(detailsOf), ["1 CP, needs 3+ (67%)", ""]);
});

test("what is owed fills in its own choice, even if it has gone, but none that the form bars or has no field for", () => {
  const owed = (values: Record<string, string>) =>
    create(WaitingSchema, { what: "move second", order: { arguments: argumentsOf(values) } });
  assert.deepEqual(prefilled(move, owed({ army: "first" })), { army: "first" });
  assert.deepEqual(prefilled(move, owed({ army: "second" })), {});
  assert.deepEqual(prefilled(move, owed({ army: "gone" })), { army: "gone" });
  assert.deepEqual(prefilled(move, owed({ battle: "first" })), {});
  assert.deepEqual(prefilled(move, create(WaitingSchema, { what: "move first" })), {});
});

test("a refusal is given without the command line's spelling", () => {
  const text = (sentence: string, hint = "") => refusalText({ sentence, hint });
  assert.equal(text("report needs winner=", "muster do report --help"), "Report needs “Winner”.");
  assert.equal(
    text("without a roster, fallen.0.cost= is needed"),
    "Without a roster, “Cost” is needed.",
  );
  assert.equal(
    text("a treaty needs a partner", "partners.0.seat=SEAT"),
    "A treaty needs a partner.",
  );
  assert.equal(text('units.1.points: "7x" is not a whole number'), '"7x" is not a whole number.');
  assert.equal(text("that name is taken", "another name"), "That name is taken. Try another name.");
});

test("a form keeps its rows when the server cannot read it, or does not answer", () => {
  const formOf = (points: string[], field: string) =>
    create(FormSchema, {
      problem: { field },
      fields: [
        { key: "units", type: GROUP, rows: points.map((value) => ({ fields: [{ value }] })) },
      ],
    });
  const [last, blank, shorter] = [
    formOf(["5", "7", ""], ""),
    formOf([""], "units.1.points"),
    formOf(["5", ""], ""),
  ];
  assert.deepEqual(formToShow(blank, last, { "units.1.points": "7x" }), {
    ...blank,
    fields: last.fields,
  });
  assert.equal(formToShow(undefined, last, {}), last);
  assert.equal(formToShow(shorter, last, { "units.0.points": "5" }), shorter);
  assert.equal(formToShow(blank, last, {}), blank);
});
