#include "rules/modules/casualties/army_dice.h"

#include "rules/kit/time/calendar.h"
#include "text/english.h"

namespace muster::rules::casualties {

std::string ArmyDice::NextModel() { return absl::StrCat(Ordinal(++counts_[who_]), " ", who_); }

std::string ArmyDice::Next(const std::string& thing) {
  return absl::StrCat(Ordinal(++counts_[thing]), " ", thing, " of a ", who_);
}

int ArmyDice::RollD6(const std::string& subject) { return Roll(kD6, "casualty", subject); }

Wait ArmyDice::RollWait(const std::string& subject, int extra_dice) {
  const int roll =
      Roll({casualties().settings().replacement_dice() + extra_dice, 6}, "replacement", subject);
  return {roll,
          update_.turn() + std::max(1, roll * ScaleOf(update_.settings()).wait_percent() / 100)};
}

int ArmyDice::Roll(Dice dice, const char* roll, const std::string& subject) {
  return update_.RollInPrivate(
      dice, absl::StrCat(roll, " / ", occasion_, " / ", army_.id, " / ", subject), army_.seat);
}

}  // namespace muster::rules::casualties
