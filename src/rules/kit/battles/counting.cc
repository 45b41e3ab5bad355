// When a battle counts: casualties are rolled and losses posted. Over several games, the losses and
// each unit's fallen are averaged, rounded down, and rolled once.

#include "base/names.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/battles/infirmary.h"

namespace muster::rules::battles {
namespace {

// What `army` lost in the games for which its side gave only a total.
int64_t AverageTotal(const Battle& battle, const Side& side, const std::string& army) {
  int64_t sum = 0;
  for (const Result& game : battle.counted) {
    if (!game.fallen.contains(side.seat) && game.losses.contains(army)) sum += game.losses.at(army);
  }
  return sum / std::ssize(battle.counted);
}

std::vector<Fallen> AverageFallen(const Battle& battle, const Side& side, const std::string& army) {
  std::map<std::pair<std::string, int64_t>, Fallen> sums;
  for (const Result& game : battle.counted) {
    if (!game.fallen.contains(side.seat)) continue;
    for (const Fallen& some : game.fallen.at(side.seat)) {
      if (some.army != army) continue;
      const auto [sum, is_new] = sums.try_emplace({IdFrom(some.unit), some.cost}, some);
      if (!is_new) sum->second.models += some.models;
    }
  }
  std::vector<Fallen> fallen;
  for (auto& [unit, sum] : sums) {
    sum.models /= static_cast<int>(battle.counted.size());
    if (sum.models > 0) fallen.push_back(std::move(sum));
  }
  return fallen;
}

bool ReportedLosses(const Battle& battle, const std::string& army) {
  return std::ranges::any_of(battle.counted,
                             [&](const Result& game) { return game.losses.contains(army); });
}

void PostLosses(Play& play, const Battle& battle, const Side& side, const std::string& army) {
  int64_t points = play.host().BookValue(play, army, AverageTotal(battle, side, army));
  if (battle.HasListed(side.seat)) {
    if (side.seat != play.seat()) play.Reveal();
    const Infirmary& infirmary = *play.parts().Find<Infirmary>();
    infirmary.Treat(play, battle.id, play.host().FindForce(army).value(),
                    AverageFallen(battle, side, army));
    points += infirmary.Eliminated(battle.id, army);
  }
  pb::LossesPosted posted;
  posted.set_battle(battle.id);
  posted.set_army(army);
  posted.set_points(std::min(points, play.Balance(PointsOf(army))));
  play.Announce(posted, Transfer(posted.points(), PointsOf(army), Counter("losses"), "losses"));
}

}  // namespace

PastBattle Battles::Count(Play& play, const std::string& id) const {
  const Battle battle = Get(id);
  pb::BattleDecided decided;
  decided.set_battle(id);
  decided.set_winner(battle.Winner());
  decided.set_basis(battle.basis);
  for (const Side& side : battle.sides) {
    if (!decided.winner().empty() && battle.LostHeavily(side.seat)) decided.add_major(side.seat);
  }
  play.Announce(decided);

  for (const Side& side : battle.sides) {
    for (const std::string& army : side.armies) {
      if (play.KeepsArmyAccounts() && ReportedLosses(battle, army)) {
        PostLosses(play, battle, side, army);
      }
    }
  }
  return state().past.items().back();
}

}  // namespace muster::rules::battles
