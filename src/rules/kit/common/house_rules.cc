// Notes and dice, so that a house rule leaves a record.

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "rules/kit/common/common.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::common {
namespace {

constexpr int kMostHouseDice = 100;
constexpr int kMostSides = 256;
constexpr int kLargestModifier = 1'000;

absl::Status CheckNote(const GameView&, const pb::Note& note) {
  if (!absl::StripAsciiWhitespace(note.text()).empty()) return absl::OkStatus();
  return Invalid("BAD_TEXT", "the note is empty").Field("text");
}

void Note(GameUpdate& update, const pb::Note& note) {
  update.EmitPublic(Make<pb::Noted>({.text = note.text()}));
}

struct Throw {
  Dice dice;
  int modifier = 0;
};

absl::StatusOr<Throw> ReadThrow(const std::string& typed) {
  const std::string text = absl::StrReplaceAll(absl::AsciiStrToLower(typed), {{" ", ""}});
  const size_t d = text.find('d');
  const size_t sign = text.find_first_of("+-");
  Throw read;
  const bool is_dice =
      d != std::string::npos && sign > d &&
      (d == 0 || absl::SimpleAtoi(text.substr(0, d), &read.dice.count)) &&
      absl::SimpleAtoi(text.substr(d + 1, sign - d - 1), &read.dice.sides) &&
      (sign == std::string::npos || absl::SimpleAtoi(text.substr(sign), &read.modifier));
  if (!is_dice) {
    return Invalid("BAD_DICE", Quoted(typed), " is not a number of dice, a D and their sides")
        .Field("dice")
        .Try("2D6");
  }
  if (read.dice.count < 1 || read.dice.count > kMostHouseDice || read.dice.sides < 2 ||
      read.dice.sides > kMostSides || read.modifier < -kLargestModifier ||
      read.modifier > kLargestModifier) {
    return Invalid("OUT_OF_RANGE", "a roll is of 1 to ", kMostHouseDice, " dice with 2 to ",
                   kMostSides, " sides, and adds or takes at most ", Grouped(kLargestModifier))
        .Field("dice");
  }
  return read;
}

absl::Status CheckRoll(const GameView&, const pb::Roll& roll) {
  RETURN_IF_ERROR(ReadThrow(roll.dice()).status());
  return CheckLabel("why", roll.why());
}

// Each die has a label of its own, so that to ask for more after an undo keeps those already seen.
void Roll(GameUpdate& update, const pb::Roll& roll) {
  const auto [dice, modifier] = ReadThrow(roll.dice()).value();
  const State& state = update.parts().Find<Common>()->state();
  const auto earlier = state.rolls.find(update.seat());
  const int number =
      state.rolled_in == update.turn() && earlier != state.rolls.end() ? earlier->second + 1 : 1;
  const std::string who =
      absl::StrCat("house rule / ", update.seat().empty() ? "referee" : update.seat(), " / ");
  auto rolled = Make<pb::Rolled>(
      {.sides = dice.sides, .modifier = modifier, .why = roll.why(), .seat = update.seat()});
  for (int die = 1; die <= dice.count; ++die) {
    const Purpose purpose{
        .label = absl::StrCat(who, Ordinal(number), " roll / ", Ordinal(die), " D", dice.sides),
        .subject = absl::StrCat(who, Ordinal(die), " D", dice.sides),
        .within_command = true};
    rolled.add_faces(update.Roll({1, dice.sides}, purpose, update.seat()));
  }
  update.EmitPublic(rolled);
}

}  // namespace

std::string DiceInWords(const pb::Rolled& rolled) {
  return DiceName({rolled.faces_size(), rolled.sides()}) +
         (rolled.modifier() == 0 ? "" : Signed(rolled.modifier()));
}

std::vector<Verb> HouseRuleVerbs() {
  return {
      VerbOf<pb::Note>{.giver = v1::GIVER_SEAT_OR_REFEREE, .check = CheckNote, .perform = Note},
      VerbOf<pb::Roll>{.giver = v1::GIVER_SEAT_OR_REFEREE, .check = CheckRoll, .perform = Roll},
  };
}

}  // namespace muster::rules::common
