// Victory points, and how near an army is to breaking.

#include "rules/ambush/rules.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::ambush {
namespace {

int64_t DivideRoundingUp(int64_t whole, int64_t by) { return (whole + by - 1) / by; }

}  // namespace

HalfVp ConcededAt(const pb::Settings& rules, const Unit& unit, int stands) {
  if (stands == 0) return Halves(unit.points * (unit.general ? rules.general_times() : 1));
  if (stands > 1 || unit.full_stands < rules.crippled_from_stands()) return 0;
  const int64_t step = rules.crippled_rounding();
  return Halves(DivideRoundingUp(unit.points, 2 * step) * step);
}

HalfVp EarnedByEscape(const pb::Settings& rules, const Unit& unit) {
  if (unit.is_character() || unit.flies || unit.stands < rules.escape_stands()) return 0;
  return Halves(unit.points) * FindRow(rules.zones(), unit.zone)->escape_percent() / 100;
}

// Characters and wagons do not count, and a unit that escaped is no loss.
Morale Board::MoraleOf(pb::Army army) const {
  Morale morale;
  for (const Unit& unit : state().units) {
    if (unit.army != army) continue;
    const int lost = unit.status == pb::STATUS_LOST ? 1 : 0;
    if (unit.general) morale.generals_dead += lost;
    if (unit.is_character()) continue;
    ++morale.units;
    morale.destroyed += lost;
  }
  morale.breaks_at =
      static_cast<int>(DivideRoundingUp(int64_t{morale.units} * rules().break_percent(), 100));
  return morale;
}

HalfVp Board::ScoreOf(pb::Army army) const {
  HalfVp score = state().awards.contains(army) ? Halves(state().awards.at(army)) : 0;
  for (const Unit& unit : state().units) score += unit.army == army ? unit.earned : unit.conceded;
  for (const Wagon& wagon : state().wagons) score += army == kAttacker ? Halves(wagon.vp) : 0;
  return score;
}

pb::Army Board::Leader() const {
  const HalfVp lead = ScoreOf(kDefender) - ScoreOf(kAttacker);
  if (lead == 0) return pb::ARMY_UNSPECIFIED;
  return lead > 0 ? kDefender : kAttacker;
}

std::string VpText(HalfVp halves) { return Grouped(halves / 2) + (halves % 2 == 0 ? "" : ".5"); }

}  // namespace muster::rules::ambush
