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

const ROWS = ["pikes", "bows"];

test("a form of one choice is a tap on each row that it names", async () => {
  const hit = create(FormSchema, { verb: "hit", fields: [unit] });
  const taps = await tapsOf([hit], ROWS, () => assert.fail("there is nothing to fill in"));
  assert.deepEqual(
    ROWS.map((row) => taps.get(row)?.map(({ values, open }) => [values, open])),
    [[[{ unit: "pikes" }, true]], [[{ unit: "bows" }, false]]],
  );
});

test("a row has only the options that the server offers with it", async () => {
  const form = (units: typeof unit.choices) =>
    create(FormSchema, {
      fields: [
        { ...unit, choices: units },
        {
          key: "zone",
          type: FieldType.CHOICE,
          choices: ["van", "main", "rear"].map((value) => ({ value })),
        },
      ],
    });
  const suited: Record<string, typeof unit.choices> = {
    van: [{ value: "pikes" }],
    main: [{ value: "pikes", unavailable: {} }, { value: "bows" }],
    rear: [{ value: "bows" }],
  };
  const taps = await tapsOf([form(ROWS.map((value) => ({ value })))], ROWS, (_, { zone = "" }) =>
    Promise.resolve(form(suited[zone] ?? [])),
  );
  assert.deepEqual(
    taps.get("pikes")?.[0]?.options?.map(({ values, open }) => [values, open]),
    [
      [{ unit: "pikes", zone: "van" }, true],
      [{ unit: "pikes", zone: "main" }, false],
    ],
  );
});

test("a form that needs typing, or a reason, is no tap", async () => {
  const points = { key: "points", type: FieldType.NUMBER };
  const forms = [
    create(FormSchema, { fields: [unit, points] }),
    create(FormSchema, { override: true, fields: [unit] }),
  ];
  assert.equal((await tapsOf(forms, ROWS, (form) => Promise.resolve(form))).size, 0);
});
