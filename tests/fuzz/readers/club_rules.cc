// What a club writes in its rules: dice, sentences, scripts and the lines of an example.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "fuzz/readers/readers.h"
#include "rules/club/scripted/sentence.h"
#include "rules/kit/dice/formula.h"
#include "rules/lua/limits.h"
#include "rules/lua/script.h"
#include "server/rules_check/example_lines.h"

namespace muster::fuzz {
namespace {

bool FeedDice(const std::string& text) {
  const absl::StatusOr<rules::DiceFormula> dice = rules::DiceFormula::Parse(text);
  if (!Accepted(dice.status())) return false;
  for (const int face : {1, 2, 256}) {
    int thrown = 0;
    const int64_t total =
        dice->Roll([&](int sides) { return ++thrown % 3 == 0 ? sides : std::min(face, sides); });
    Require(total >= dice->least() && total <= dice->most(), "a roll is within its bounds");
    Require(thrown >= 1 && thrown <= rules::DiceFormula::kMostDice, "it throws from 1 to 100 dice");
  }
  return true;
}

std::vector<std::string> DiceSeeds() {
  return {"2D6", "d3 + 1", "(D6+2)x10", "D66 - 2D666*(1-D2)"};
}

bool FeedSentence(const std::string& text) {
  const auto parts = rules::club::ParseSentence(text);
  if (!Accepted(parts.status())) return false;
  std::string written;
  for (const rules::club::SentencePart& part : *parts) {
    Require(part.words.empty() != part.path.empty(), "a part is words or a name");
    written += part.path.empty() ? absl::StrReplaceAll(part.words, {{"{", "{{"}, {"}", "}}"}})
                                 : absl::StrCat("{", absl::StrJoin(part.path, "."), "}");
  }
  Require(Required(rules::club::ParseSentence(written)) == *parts, "a sentence reads back");
  return true;
}

std::vector<std::string> SentenceSeeds() {
  return {"{me} raids {target.name} for {gold} gold.", "{{{ n }}} Grünburg"};
}

// It has one object, `me`, and one function, which gives back its arguments.
class EchoHost final : public rules::lua::Host {
 public:
  using Value = rules::lua::Value;
  using Object = rules::lua::Object;

  std::optional<Value> Local(const std::string&) override { return std::nullopt; }
  std::optional<Value> Global(const std::string& name) override {
    return name == "me" ? std::optional<Value>(Object{0, "ash"}) : std::nullopt;
  }
  Value Member(const Object&, const std::string& key) override { return key; }
  bool HasFunction(const std::string& name) const override { return name == "echo"; }
  Value Call(const std::string&, const rules::lua::List& arguments) override { return arguments; }
  std::string NameOf(const Object& object) override { return object.id; }
  std::string TypeOf(const Object&) const override { return "player"; }
  std::vector<std::string> Names() const override { return {"me", "echo"}; }
};

bool FeedScript(const std::string& text) {
  const rules::lua::Script script("script", text, rules::lua::Script::Form::kStatements);
  EchoHost host;
  int64_t steps = 0;
  const rules::lua::Outcome outcome = Run(script, nullptr, host, steps);
  Require(steps <= 2 * rules::lua::kMostSteps + 1, "a script stops at its limit");
  Require(!outcome.failure || outcome.failure->line >= 1, "a failure has a line");
  const std::optional<rules::lua::Failure> unknown =
      rules::lua::CheckNames({&script}, host.Names());
  Require(!unknown || unknown->line >= 1, "an unknown name has a line");
  return !outcome.failure;
}

std::vector<std::string> ScriptSeeds() {
  return {
      "local t = { b = 2, [me] = 1 } for k, v in pairs(t) do echo(k, v, me.gold) end",
      "local t = { 3, 1, 2 } table.sort(t, function(a, b) return a > b end)\n"
      "table.insert(t, 1, table.remove(t)) return table.concat(t, string.rep('-', 2))",
      "return sum(filter(sorted({ 2, 1 }, math.abs), function(n) return contains({ 1 }, n) end))",
      "return { tostring(me), type({}), tonumber('7') // 2, string.upper(string.sub('abc', 2)) }"};
}

bool FeedExampleLine(const std::string& text) {
  return Accepted(server::rules_check::ParseExampleLine(text).status());
}

std::vector<std::string> ExampleLineSeeds() {
  return {"referee for ash: raid target='Birch Company' --dice 4,4", "expect seats ash gold=12",
          "expect no unit guard", "hidden from birch: 5 gold", "refused yourself"};
}

}  // namespace

std::vector<Reader> ReadersOfClubRules() {
  return {{"dice_formula", FeedDice, DiceSeeds},
          {"sentence", FeedSentence, SentenceSeeds},
          {"script", FeedScript, ScriptSeeds},
          {"example_line", FeedExampleLine, ExampleLineSeeds}};
}

}  // namespace muster::fuzz
