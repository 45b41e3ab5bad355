// Dice by formula, and tables that lead to tables.

#include <algorithm>
#include <map>

#include "rules/club/rules.h"
#include "rules/club/thrower.h"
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
    return Invalid("MISSING_FIELD", "say which dice to roll, or on which table")
        .Field("dice")
        .TryTyping("dice=2D6");
  if (roll.has_modifier())
    return Invalid("BAD_DICE", "a formula has its own modifier")
        .Field("modifier")
        .TryTyping("dice=2D6+1");
  if (const auto formula = DiceFormula::Parse(roll.dice()); !formula.ok())
    return Refusal(formula.status()).Field("dice");
  if (!roll.has_why()) return Invalid("MISSING_FIELD", "say what the dice are for").Field("why");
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

void Roll(GameUpdate& update, const pb::Roll& roll) {
  const std::string who = "roll / " + (update.seat().empty() ? "referee" : update.seat());
  Thrower thrower(update,
                  {absl::StrCat(who, " / no. ", roll.number()), who, update.seat(), roll.number()});
  if (roll.has_table()) {
    thrower.RollOn(*FindRow(SettingsOf(update).tables(), roll.table()), roll.modifier(),
                   roll.why());
  } else {
    thrower.Roll(DiceFormula::Parse(roll.dice()).value(), roll.why());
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
