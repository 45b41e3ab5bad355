// An army's posted losses against the reports that counted and the casualties that were rolled.

#include "rules/kit/audit/expected_postings.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/hooks/casualty_rules.h"

namespace muster::rules::battles {

Discrepancies Battles::AuditEvent(const GameView& game, const v1::PlayEvent& event) const {
  const std::optional<pb::Event> payload = PayloadOf<pb::Event>(event);
  if (!payload) return {};

  std::map<std::string, int64_t> due;
  const Battle& battle = state().last_decided;
  if (const pb::LossesPosted& posted = payload->losses_posted();
      payload->has_losses_posted() && posted.battle() == battle.id && !battle.counted.empty()) {
    const std::string seat = game.system().FindArmy(posted.army()).value_or(ArmyInfo{}).seat;
    int64_t totals = 0;
    for (const Result& game_number : battle.counted) {
      const auto loss = game_number.losses.find(posted.army());
      if (loss != game_number.losses.end() && !game_number.fallen.contains(seat))
        totals += loss->second;
    }
    const auto* casualty_rules = game.parts().Find<CasualtyRules>();
    const int64_t lost =
        game.system().BookValue(game, posted.army(), totals / std::ssize(battle.counted)) +
        (casualty_rules ? casualty_rules->Eliminated(battle.id, posted.army()) : 0);
    const Account account = ArmyAccount(posted.army());
    due[account.name] = -std::min(lost, game.Balance(account));
  }
  Discrepancies found;
  ExpectPostings(event, due, "what it lost in the battle", found);
  return found;
}

}  // namespace muster::rules::battles
