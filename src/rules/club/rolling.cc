// Dice by formula, and tables that lead to tables.

#include <algorithm>
#include <map>

#include "rules/club/rules.h"
#include "rules/kit/dice/formula.h"

namespace muster::rules::club {
namespace {

constexpr int kLargestModifier = 1'000;

void AssignRoll(const GameView& game, const Parts& present, const pb::Roll&, pb::Roll& roll) {
  if (!roll.has_number())
    roll.set_number(NextNumberForDice(game, present, series::RollsOf(game.seat())));
}

absl::Status CheckRoll(const GameView& game, const pb::Roll& roll) {
  if (roll.has_number())
    RETURN_IF_ERROR(CheckNewNumber(game, series::RollsOf(game.seat()), roll.number()));
  if (roll.has_table() && roll.has_dice())
    return Invalid("BAD_DICE", "a table has its own dice").Field("dice");
  if (roll.has_table()) {
    RETURN_IF_ERROR(CheckRange("modifier", roll.modifier(), -kLargestModifier, kLargestModifier));
    return roll.has_why() ? CheckLabel("why", roll.why()) : absl::OkStatus();
  }
  if (!roll.has_dice())
    return Invalid("MISSING_FIELD", "roll needs dice= or table=").Field("dice").Try("dice=2D6");
  if (roll.has_modifier())
    return Invalid("BAD_DICE", "a formula has its own modifier")
        .Field("modifier")
        .Try("dice=2D6+1");
  if (const auto formula = DiceFormula::Parse(roll.dice()); !formula.ok())
    return Refusal(formula.status()).Field("dice");
  if (!roll.has_why())
    return Invalid("MISSING_FIELD", "say what the dice are for, with why=").Field("why");
  return CheckLabel("why", roll.why());
}

void OfferRoll(const GameView& game, const pb::Roll& so_far, FormBuilder& form) {
  form.Choices("table", game.Names("table"));
  if (so_far.has_table()) {
    form.Omit("dice");
    return form.Range("modifier", -kLargestModifier, kLargestModifier);
  }
  if (SettingsOf(game).tables().empty() || so_far.has_dice()) form.Omit("table");
  form.Omit("modifier");
  form.Require("dice");
  form.Require("why");
}

// The dice of one command. A label says only whose roll it is and which die, so that after a rewind
// no other formula or table gets other faces.
class Thrower {
 public:
  Thrower(GameUpdate& update, int number)
      : update_(update),
        who_(absl::StrCat("roll / ", update.seat().empty() ? "referee" : update.seat(), " / ")),
        number_(number) {}

  pb::Rolled Throw(const std::string& dice, int modifier) {
    const DiceFormula formula = DiceFormula::Parse(dice).value();
    auto rolled = Make<pb::Rolled>(
        {.seat = update_.seat(), .dice = formula.text(), .modifier = modifier, .number = number_});
    rolled.set_total(modifier + formula.Roll([&](int sides) {
      const std::string die = absl::StrCat(Ordinal(++thrown_[sides]), " D", sides);
      const Purpose purpose{.label = absl::StrCat(who_, "no. ", number_, " / ", die),
                            .subject = who_ + die,
                            .within_command = true,
                            .any_turn = true};
      rolled.add_faces(update_.Roll({1, sides}, purpose, update_.seat()));
      return *rolled.faces().rbegin();
    }));
    return rolled;
  }

 private:
  GameUpdate& update_;
  const std::string who_;
  const int number_;
  std::map<int, int> thrown_;  // By sides.
};

// A modifier may take the roll past the last row, which it then gets.
const pb::TableRow& RowFor(const pb::Table& table, int64_t total) {
  const auto row = std::ranges::lower_bound(table.rows(), total, {}, &pb::TableRow::up_to);
  return row == table.rows().end() ? *table.rows().rbegin() : *row;
}

void Roll(GameUpdate& update, const pb::Roll& roll) {
  Thrower thrower(update, roll.number());
  if (!roll.has_table()) {
    pb::Rolled rolled = thrower.Throw(roll.dice(), 0);
    rolled.set_why(roll.why());
    return update.EmitPublic(rolled);
  }
  const pb::Table* table = FindRow(SettingsOf(update).tables(), roll.table());
  for (int link = 0; table != nullptr && link < kLongestChain; ++link) {
    pb::Rolled rolled = thrower.Throw(table->dice(), link == 0 ? roll.modifier() : 0);
    rolled.set_table(table->id());
    link == 0 ? rolled.set_why(roll.why()) : rolled.set_follows(true);
    *rolled.mutable_row() = RowFor(*table, rolled.total());
    update.EmitPublic(rolled);
    table = FindRow(SettingsOf(update).tables(), rolled.row().then());
  }
}

}  // namespace

std::vector<Verb> RollingVerbs() {
  return {VerbOf<pb::Roll>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                           .assign = AssignRoll,
                           .check = CheckRoll,
                           .offer = OfferRoll,
                           .perform = Roll}};
}

}  // namespace muster::rules::club
