// Formations' accounts against the game.

#include "rules/kit/audit/expected_postings.h"
#include "rules/kit/battles/battles.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

// The holdings that an event should post to, and how much. Most post nothing.
std::map<std::string, int64_t> PostingsDue(const GameView& game, const pb::Event& event) {
  const auto account = [](const auto& what) { return ArmyAccount(what.army()).name; };
  switch (event.kind_case()) {
    case pb::Event::kFormationFormed:
      return {{account(event.formation_formed()), event.formation_formed().points()}};
    case pb::Event::kRegrouped: {
      const pb::Regrouped& regrouped = event.regrouped();
      const int64_t points =
          regrouped.whole() ? game.Balance({account(regrouped)}) : regrouped.points();
      return {{account(regrouped), -points}, {ArmyAccount(regrouped.into()).name, points}};
    }
    case pb::Event::kFormationDestroyed:
      return {{account(event.formation_destroyed()),
               -game.Balance({account(event.formation_destroyed())})}};
    case pb::Event::kEaten:
      return {{account(event.eaten()), -event.eaten().points()}};
    case pb::Event::kTollPaid:
      return {{account(event.toll_paid()), -event.toll_paid().lost()}};
    case pb::Event::kDrowned:
      return {{account(event.drowned()), -event.drowned().lost()}};
    default:
      return {};
  }
}

}  // namespace

Discrepancies March::AuditEvent(const GameView& game, const v1::PlayEvent& event) const {
  Discrepancies found;
  if (const std::optional<pb::Event> payload = PayloadOf<pb::Event>(event)) {
    ExpectPostings(event, PostingsDue(game, *payload), "what the rules give", found);
  }
  return found;
}

Discrepancies March::AuditState(const GameView& game) const {
  Discrepancies found;
  for (const FormerFormation& former : state().former.items()) {
    const Account account = ArmyAccount(former.id);
    if (game.Balance(account) == 0) continue;
    found.push_back({account.name,
                     "the formation is gone, but it has " + Count(game.Balance(account), "point")});
  }
  for (const Formation& formation : state().formations) {
    if (game.ended() || game.Balance(ArmyAccount(formation.id)) > 0 ||
        battles::Battles::In(game).Fighting(formation.id) != nullptr) {
      continue;
    }
    found.push_back(
        {ArmyAccount(formation.id).name, "the formation is on the map, but has no points"});
  }
  return found;
}

}  // namespace muster::rules::march
