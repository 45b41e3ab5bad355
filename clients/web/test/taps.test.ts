import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { FieldType, FormSchema } from "@muster/form_pb";
import { tapsOf } from "../src/tabletop/taps";

const unit = {
  key: "unit",
  type: FieldType.CHOICE,
  required: true,
  choices: [{ value: "pikes" }, { value: "bows", unavailable: {} }],
};

test("a form of one or two choices is a tap on each row that it names", () => {
  const zone = { key: "zone", type: FieldType.CHOICE, choices: [{ value: "main" }] };
  const taps = tapsOf([
    create(FormSchema, { verb: "hit", fields: [unit] }),
    create(FormSchema, { verb: "place", fields: [unit, zone] }),
  ]);
  assert.deepEqual(
    taps.get("pikes")?.map(({ verb, values, open, options }) => [verb, values, open, options?.key]),
    [
      ["hit", { unit: "pikes" }, true, undefined],
      ["place", { unit: "pikes" }, true, "zone"],
    ],
  );
  assert.deepEqual(
    taps.get("bows")?.map(({ open }) => open),
    [false, false],
  );
});

test("a form that needs typing, or a reason, is no tap", () => {
  const points = { key: "points", type: FieldType.NUMBER };
  assert.equal(
    tapsOf([
      create(FormSchema, { fields: [unit, points] }),
      create(FormSchema, { override: true, fields: [unit] }),
    ]).size,
    0,
  );
});
