import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { RefusalSchema } from "@muster/error_pb";
import { SettingRole, SettingSchema, SettingType } from "@muster/settings_schema_pb";
import { differences } from "../src/settings/changes";
import { faultOf } from "../src/settings/fault";
import { withCell } from "../src/settings/references";
import { findByPath, shownCells } from "../src/settings/schema";
import { readSettings, type TomlTable, valueAt, withValue } from "../src/settings/toml";

const list = { type: SettingType.GROUP, repeated: true };
const named = [
  { key: "id", role: SettingRole.ID },
  { key: "name", title: "Name", role: SettingRole.NAME },
];
const schema = [
  create(SettingSchema, {
    key: "game",
    type: SettingType.GROUP,
    settings: [
      { key: "order", repeated: true, refersTo: "game.coins,game.charts" },
      {
        key: "coins",
        title: "Coins",
        ...list,
        settings: [...named, { key: "most" }, { key: "debt", type: SettingType.FLAG }],
      },
      {
        key: "charts",
        title: "Charts",
        ...list,
        settings: [
          ...named,
          {
            key: "rows",
            title: "Rows",
            ...list,
            settings: [{ key: "up_to", title: "Up to" }, { key: "text" }],
          },
          { key: "parts", ...list, settings: named },
        ],
      },
      { key: "hexes", ...list, settings: [{ key: "id", role: SettingRole.HEX }, { key: "owner" }] },
    ],
  }),
];
const inForce = readSettings(`[game]
order = ["gold"]
coins = [{ id = "gold", name = "Gold", most = 9 }, { id = "salt" }, { id = "tin" }]
hexes = [{ id = "0101" }, { id = "0102" }]
[[game.charts]]
id = "loot"
rows = [{ up_to = 2, text = "a" }, { up_to = 4, text = "b" }, { up_to = 6, text = "c" }]
parts = [{ id = "edge", name = "Edge" }]`);

const changesTo = (after: TomlTable, before = inForce) =>
  differences(schema, before, after).flatMap(({ changes }) =>
    changes.map(({ key, value }) => `${key}=${value}`),
  );
const set = (path: string, value: Parameters<typeof withValue>[2], settings = inForce) =>
  withValue(
    settings,
    path.split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step)),
    value,
  );

test("only what differs is sent, and a blank clears a number", () => {
  assert.deepEqual(changesTo(structuredClone(inForce)), []);
  assert.deepEqual(changesTo(set("game.coins.1.debt", false)), []);
  assert.deepEqual(changesTo(set("game.coins.0.most", undefined)), ["game.coins.gold.most="]);
  assert.deepEqual(changesTo(set("game.coins.1.most", 0)), ["game.coins.salt.most=0"]);
  assert.deepEqual(changesTo(set("game.order", ["tin", "gold"])), ["game.order=tin,gold"]);
});

test("a new row is numbered after the rows that were there, even if one of those goes", () => {
  const coins = [
    { id: "gold", name: "Gold", most: 9 },
    { id: "tin" },
    { id: "jet", debt: true },
    {},
  ];
  assert.deepEqual(changesTo(set("game.coins", coins)), [
    "game.coins.salt=",
    "game.coins.3.id=jet",
    "game.coins.3.debt=true",
    "game.coins.4.id=",
  ]);
});

test("rows with no id are told apart by what they hold", () => {
  const rows = [
    { up_to: 4, text: "b" },
    { up_to: 5, text: "c" },
  ];
  assert.deepEqual(changesTo(set("game.charts.0.rows", rows)), [
    "game.charts.loot.rows.0=",
    "game.charts.loot.rows.2.up_to=5",
  ]);
});

test("rows that change places are rewritten by number", () => {
  const coins = [{ id: "salt" }, { id: "gold", name: "Gold", most: 9 }, { id: "tin" }];
  assert.deepEqual(changesTo(set("game.coins", coins)), [
    "game.coins.0.id=salt",
    "game.coins.0.name=",
    "game.coins.0.most=",
    "game.coins.1.id=gold",
    "game.coins.1.name=Gold",
    "game.coins.1.most=9",
  ]);
});

test("an id of digits is no address, since the server would take it for a row's number", () => {
  assert.deepEqual(changesTo(set("game.hexes.1.owner", "ash")), ["game.hexes.1.owner=ash"]);
});

test("a row that is in force keeps its id when renamed, and a new one does not", () => {
  const coins = findByPath(schema, "game.coins")!;
  const parts = shownCells(findByPath(schema, "game.charts")!, 0).at(-1)!;
  const renamed = (list: typeof coins, before: TomlTable) =>
    withCell(schema, inForce, list, 0, list.setting.settings[1]!, "Old Crowns", before);
  assert.deepEqual(changesTo(renamed(coins, inForce)), ["game.coins.gold.name=Old Crowns"]);
  assert.deepEqual(changesTo(renamed(parts, inForce)), [
    "game.charts.loot.parts.edge.name=Old Crowns",
  ]);
  assert.deepEqual(valueAt(renamed(coins, {}), ["game", "order"]), ["old-crowns"]);
});

test("a refusal is put at the nearest control, without the file's line and path", () => {
  const fault = (field: string, sentence = `line 7: ${field}: it is too high`) =>
    faultOf(schema, inForce, create(RefusalSchema, { field, sentence }));
  assert.deepEqual(fault("game.charts.loot.rows.1.up_to"), {
    path: ["game", "charts", 0, "rows", 1, "up_to"],
    where: ["Charts", "Loot", "Rows", "2", "Up to"],
    text: "It is too high.",
  });
  assert.deepEqual(fault("game.coins.2.id")?.path, ["game", "coins", 2, "name"]);
  assert.deepEqual(fault("game.coins.7.most")?.path, ["game", "coins"]);
  assert.equal(fault("name"), undefined);
});
