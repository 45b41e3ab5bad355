// Formations' accounts against the game.

#include "rules/kit/audit/expected_postings.h"
#include "rules/march/rules.h"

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
  return AuditPostings<pb::Event>(event, std::bind_front(PostingsDue, std::cref(game)));
}

}  // namespace muster::rules::march
