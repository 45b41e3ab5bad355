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
    const std::string seat = game.map().FindArmy(posted.army()).value_or(ArmyInfo{}).seat;
    int64_t totals = 0;
    for (const Result& result : battle.counted) {
      const auto loss = result.losses.find(posted.army());
      if (loss != result.losses.end() && !result.fallen.contains(seat)) totals += loss->second;
    }
    const auto* casualty_rules = game.hooks().casualty_rules;
    const int64_t lost =
        game.hooks().battle_rules->BookValue(game, posted.army(),
                                             totals / std::ssize(battle.counted)) +
        (casualty_rules ? casualty_rules->Eliminated(battle.id, posted.army()) : 0);
    const Account account = ArmyAccount(posted.army());
    due[account.name] = -std::min(lost, game.Balance(account));
  }
  Discrepancies found;
  ExpectPostings(event, due, "what it lost in the battle", found);
  return found;
}

}  // namespace muster::rules::battles
