import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { OddsSchema } from "@muster/form_pb";
import { SettingRole, SettingSchema, SettingType } from "@muster/settings_schema_pb";
import { comparedLines } from "../src/corrections/line-changes";
import { oddsText } from "../src/forms/choice-details";
import { highlightsOf } from "../src/rules/highlight";
import { withDefaults } from "../src/settings/presets";
import { holdsRules } from "../src/settings/schema";
import { type Path, readSettings, rowsAt, type TomlValue, withValue } from "../src/settings/toml";
import { editedText } from "../src/settings/toml-edit";

const script = (key: string) => ({ key, role: SettingRole.SCRIPT });
const schema = [
  create(SettingSchema, {
    key: "game",
    type: SettingType.GROUP,
    settings: [
      {
        key: "deeds",
        role: SettingRole.RULES,
        settings: [
          { key: "help" },
          script("does"),
          { key: "needs", settings: [script("that"), { key: "otherwise" }] },
          {
            key: "cost",
            settings: [{ key: "prices", settings: [{ key: "id" }, script("amount")] }],
          },
        ],
      },
      { key: "steps", settings: [{ key: "id" }, script("on_end")] },
    ],
  }),
];

const coloured = (text: string) =>
  highlightsOf(text, schema).map(({ kind, from, to }) => `${kind} ${text.slice(from, to)}`);

test("only the strings that the schema calls scripts are coloured as Lua", () => {
  const text = `[[game.deeds]] # one
help = "if # not"
needs = [{ that = "not x", otherwise = "not x" }]
cost = { gold = 'n * 2' }
does = """
  if f("end") then end -- "why"
"""`;
  assert.deepEqual(coloured(text), [
    ...["heading [[game.deeds]]", "comment # one", "key help", 'string "if # not"'],
    ...["key needs", "key that", 'quote "', "keyword not", 'quote "'],
    ...["key otherwise", 'string "not x"'],
    ...["key cost", "key gold", "quote '", "constant 2", "quote '"],
    ...["key does", 'quote """', "keyword if", "call f", 'string "end"', "keyword then"],
    ...["keyword end", 'comment -- "why"', 'quote """'],
  ]);
});

test("every beginning of a file is coloured in order, with no empty span", () => {
  const text = `[game]\nsteps = [[{ on_end = "" }, { on_end = '''--[[ "\\''' }]]\n= ]] "a" = 1 # x`;
  for (let length = 0; length <= text.length; length++) {
    let end = 0;
    for (const { from, to } of highlightsOf(text.slice(0, length), schema)) {
      assert(end <= from && from < to && to <= length, `at ${length}`);
      end = to;
    }
  }
  assert.deepEqual(coloured(`a = ${"[".repeat(100_000)}\nb = 1`), ["key a", "key b", "constant 1"]);
});

const FILE = `# A game.
system = "game"

[game]
coins = [{ id = "gold", opening = 10 }] # to start with
days = [{ starts = 2027-03-01 }]
most = 3

# The first.
[[game.steps]]
id = "dawn"
on_end = """
  say("a \\\\ b") -- kept
"""

[[game.steps]]
id = "dusk"

[[examples]]
play = '''
ash: pass
'''
`;
const DEFAULTS = readSettings(`seats = []
game = { points = { win = 3, draw = 1 }, kinds = [{ id = "unit" }] }
battles = { days = 14 }`);
const whole = withDefaults(readSettings(FILE), DEFAULTS);
const edited = (path: Path, value: TomlValue | undefined) =>
  editedText(FILE, whole, withValue(whole, path, value));

test("a form changes one value of a file, and not a letter besides", () => {
  assert.equal(editedText(FILE, whole, structuredClone(whole)), FILE);
  assert.equal(edited(["game", "coins", 0, "opening"], 12), FILE.replace("10", "12"));
  assert.equal(edited(["game", "coins", 0, "most"], 9), FILE.replace("10", "10, most = 9"));
  assert.equal(edited(["game", "most"], undefined), FILE.replace("most = 3\n", ""));
  assert.equal(edited(["game", "steps", 1, "days"], 2), FILE.replace('"dusk"', '"dusk"\ndays = 2'));
  assert.equal(
    edited(["game", "days", 0, "starts"], "2027-04-01"),
    FILE.replace("2027-03-01", '"2027-04-01"'),
  );
});

test("what a file left to its preset is written once it is changed", () => {
  const after = (line: string, added: string) => FILE.replace(line, `${line}\n${added}`);
  assert.equal(edited(["game", "points", "win"], 2), after("most = 3", "points = { win = 2 }"));
  assert.equal(
    edited(["game", "kinds", 0, "name"], "Unit"),
    after("most = 3", 'kinds = [{ id = "unit", name = "Unit" }]'),
  );
  assert.equal(
    edited(["seats"], [{ id: "a" }]),
    after('system = "game"', 'seats = [{ id = "a" }]'),
  );
  assert.equal(edited(["battles", "days"], 7), `${FILE}\n[battles]\ndays = 7\n`);
});

test("rows that move take their scripts with them", () => {
  const steps = rowsAt(whole, ["game", "steps"]);
  const dusk = '[[game.steps]]\nid = "dusk"';
  assert.equal(
    edited(["game", "steps"], steps.toReversed()),
    FILE.replace(`\n\n${dusk}`, "").replace("# The first.\n", `# The first.\n${dusk}\n\n`),
  );
  const none = edited(["game", "steps"], []);
  assert.match(none, /most = 3\nsteps = \[]\n/);
  assert.match(none, /^# A game[^]*ash: pass\n/);
});

test("any text survives being written, and so does a layout that cannot be edited in place", () => {
  for (const id of ['a\n"""\n""', 'a\\n\n"', "\n\r\x7f\t\\"]) {
    const text = edited(["game", "steps", 1, "id"], id);
    assert.equal(rowsAt(readSettings(text), ["game", "steps"])[1]?.id, id);
    assert.match(text, /^# A game/);
  }
  const dotted = readSettings("game.most = 1");
  const wanted = withValue(dotted, ["game", "least"], 0);
  assert.deepEqual(readSettings(editedText("game.most = 1", dotted, wanted)), wanted);
});

test("a script in any row counts as rules, and an empty list does not", () => {
  assert(holdsRules(schema, whole));
  assert(!holdsRules(schema, { game: { deeds: [], steps: [{ id: "dawn", on_end: "" }] } }));
});

test("two scripts are compared by their lines", () => {
  const compared = (before: string, after: string) =>
    comparedLines(before, after).map(({ sign, text }) => sign + text);
  assert.deepEqual(compared("a\nb\nc\n", "a\nx\nc\nd\n"), ["a", "−b", "+x", "c", "+d"]);
  assert.deepEqual(compared("", "a"), ["+a"]);
  assert.deepEqual(compared("a\nb", ""), ["−a", "−b"]);
});

test("only certain odds read as 0% or 100%", () => {
  const text = (successes: number, outcomes: number, needs = "") =>
    oddsText(create(OddsSchema, { successes, outcomes, needs }));
  assert.equal(text(21, 36, "7+"), "7+ (58%)");
  assert.deepEqual(
    [0, 1, 215, 216].map((ways) => text(ways, 216)),
    ["0%", "<1%", ">99%", "100%"],
  );
});
