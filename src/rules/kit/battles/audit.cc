// An army's posted losses against the reports that counted and the casualties that were rolled.

#include "rules/kit/auditing.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/battles/infirmary.h"

namespace muster::rules::battles {

Discrepancies Battles::AuditEvent(const Scene& scene, const v1::PlayEvent& event) const {
  const std::optional<pb::Event> payload = PayloadOf<pb::Event>(event);
  if (!payload) return {};

  std::map<std::string, int64_t> due;
  const Battle& battle = state().last_decided;
  if (const pb::LossesPosted& posted = payload->losses_posted();
      payload->has_losses_posted() && posted.battle() == battle.id && !battle.counted.empty()) {
    const std::string seat = scene.host().FindForce(posted.army()).value_or(Force{}).seat;
    int64_t totals = 0;
    for (const Result& game : battle.counted) {
      const auto loss = game.losses.find(posted.army());
      if (loss != game.losses.end() && !game.fallen.contains(seat)) totals += loss->second;
    }
    const auto* infirmary = scene.parts().Find<Infirmary>();
    const int64_t lost =
        scene.host().BookValue(scene, posted.army(), totals / std::ssize(battle.counted)) +
        (infirmary ? infirmary->Eliminated(battle.id, posted.army()) : 0);
    const Account account = PointsOf(posted.army());
    due[account.name] = -std::min(lost, scene.Balance(account));
  }
  Discrepancies found;
  ExpectPostings(event, due, "what it lost in the battle", found);
  return found;
}

}  // namespace muster::rules::battles
