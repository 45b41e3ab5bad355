// An ambush keeps no accounts, so its audit is of the units: no score without its cause, and no
// winner but the army that is ahead. It adds the score up by itself.

#include "rules/ambush/ambush.h"

namespace muster::rules::ambush {

Discrepancies Ambush::AuditState(const GameView& game) const {
  Discrepancies found;
  HalfVp defenders_lead = 0;
  const auto credit = [&](pb::Army army, HalfVp halves) {
    defenders_lead += army == kDefender ? halves : -halves;
  };
  for (const Unit& unit : state().units) {
    if (unit.stands < 0 || unit.stands > unit.full_stands) {
      found.push_back({"", unit.name + " has stands that it cannot have"});
    }
    if ((unit.conceded != 0 && unit.stands > 1) ||
        (unit.earned != 0 && unit.status != pb::STATUS_ESCAPED)) {
      found.push_back({"", unit.name + " is scored for what has not happened to it"});
    }
    credit(unit.army, unit.earned - unit.conceded);
  }
  for (const Wagon& wagon : state().wagons) {
    if (wagon.vp != 0 && wagon.status != pb::STATUS_LOST) {
      found.push_back({"", wagon.id + " is plundered but was not taken"});
    }
    credit(kAttacker, 2 * wagon.vp);
  }
  for (const auto& [army, vp] : state().awards) credit(army, 2 * vp);

  const std::optional<v1::Ended>& ended = game.context().ledger_state.ended;
  if (!ended) return found;
  for (const auto& [seat, force] : state().forces) {
    const bool ahead = force.army == kDefender ? defenders_lead > 0 : defenders_lead < 0;
    if (ahead == (std::ranges::count(ended->winners(), seat) > 0)) continue;
    found.push_back({"", "the winners are not the army with more victory points"});
    break;
  }
  return found;
}

}  // namespace muster::rules::ambush
