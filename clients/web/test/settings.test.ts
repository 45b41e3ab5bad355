import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { SettingRole, SettingSchema, SettingType } from "@muster/settings_schema_pb";
import { inPlainWords } from "../src/settings/plain-words";
import { rowId, withCell, withoutLostReferences } from "../src/settings/references";
import { findByRole, newRow, readRows, withRows } from "../src/settings/schema";
import { readSettings, writeSettings } from "../src/settings/toml";

const list = { type: SettingType.GROUP, repeated: true };
const schema = [
  create(SettingSchema, {
    key: "game",
    type: SettingType.GROUP,
    settings: [
      { key: "capital", refersTo: "game.isles" },
      { key: "motto" },
      {
        key: "isles",
        ...list,
        role: SettingRole.TERRITORIES,
        settings: [
          { key: "code", role: SettingRole.ID },
          { key: "called", role: SettingRole.NAME },
          { key: "size", required: true },
          { key: "x" },
        ],
      },
      {
        key: "fleets",
        ...list,
        settings: [{ key: "ports", repeated: true, refersTo: "game.isles" }],
      },
    ],
  }),
];
const isles = findByRole(schema, SettingRole.TERRITORIES)!;
const settings = readSettings(`[game]
capital = "holm"
motto = "holm"
isles = [{ code = "holm", called = "Holm", size = 3, x = 1 }]
fleets = [{ ports = ["holm", "eyot"] }]`);

test("a row is read by its columns' roles, and a key that looks like a role is left alone", () => {
  const rows = readRows(settings, isles);
  assert.deepEqual(rows, [{ id: "holm", name: "Holm", others: { size: 3, x: 1 } }]);
  assert.equal(writeSettings(withRows(settings, isles, rows)), writeSettings(settings));
});

test("a new row has an id of its own and only the required cells, even in an emptied list", () => {
  assert.deepEqual(newRow(settings, {}, isles, "Holm"), {
    id: "holm-2",
    name: "Holm 2",
    others: { size: 3 },
  });
  assert.deepEqual(newRow({}, settings, isles, "New"), {
    id: "new",
    name: "New",
    others: { size: 3 },
  });
});

test("what refers to a row follows its new name, and text that only matches it does not", () => {
  assert.deepEqual(
    withCell(schema, settings, isles, 0, isles.setting.settings[1]!, "Grey Haven").game,
    {
      capital: "grey-haven",
      motto: "holm",
      isles: [{ code: "grey-haven", called: "Grey Haven", size: 3, x: 1 }],
      fleets: [{ ports: ["grey-haven", "eyot"] }],
    },
  );
});

test("a removed row is taken out of whatever named it, and nothing else changes", () => {
  assert.deepEqual(withoutLostReferences(schema, settings, withRows(settings, isles, [])).game, {
    capital: "",
    motto: "holm",
    isles: [],
    fleets: [{ ports: ["eyot"] }],
  });
});

test("a row keeps its id while a part of the file that has no form names it", () => {
  const own = { ...settings, examples: [{ play: "sail to=holm" }] };
  const renamed = withCell(schema, own, isles, 0, isles.setting.settings[1]!, "Grey Haven");
  assert.equal(readRows(renamed, isles)[0]?.id, "holm");
});

test("an id is folded as the server folds it", () => {
  const ids = ["Großstadt", "Οδός", "서울", "Île d'Or"].map((name) => rowId(name, ["서울"]));
  assert.deepEqual(ids, ["grossstadt", "οδοσ", "서울-2", "ile-dor"]);
});

test("a sentence has names in place of ids and paths, and quoted text stays as it is", () => {
  const isle = withCell(schema, settings, isles, 0, isles.setting.settings[1]!, "Grey Haven");
  assert.equal(
    inPlainWords(schema, isle, 'grey-haven needs an id, and not "grey-haven"'),
    'Grey Haven needs a name, and not "grey-haven"',
  );
});
