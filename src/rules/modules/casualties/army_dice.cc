#include "rules/modules/casualties/army_dice.h"

#include "rules/kit/time/calendar.h"
#include "text/english.h"

namespace muster::rules::casualties {

Subject ArmyDice::Count(const std::string& what, const std::string& unit) {
  return {absl::StrCat(Ordinal(++counts_[what]), " ", what),
          absl::StrCat(unit, " / ", Ordinal(++counts_[unit + " / " + what]), " ", what)};
}

Subject ArmyDice::NextModel(const std::string& unit) { return Count(who_, unit); }

Subject ArmyDice::Next(const std::string& thing, const std::string& unit) {
  return Count(absl::StrCat(thing, " of a ", who_), unit);
}

int ArmyDice::RollD6(const Subject& subject) { return Roll(kD6, "casualty", subject); }

Wait ArmyDice::RollWait(const Subject& subject, int extra_dice) {
  const int roll =
      Roll({casualties().settings().replacement_dice() + extra_dice, 6}, "replacement", subject);
  return {roll,
          update_.turn() + std::max(1, roll * ScaleOf(update_.settings()).wait_percent() / 100)};
}

int ArmyDice::Roll(Dice dice, const char* roll, const Subject& subject) {
  const std::string prefix = absl::StrCat(roll, " / ", occasion_, " / ", army_.id, " / ");
  return update_.RollInPrivate(dice, {prefix + subject.place, prefix + subject.name}, army_.seat);
}

}  // namespace muster::rules::casualties
