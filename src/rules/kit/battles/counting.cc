// When a battle counts: casualties are rolled and losses posted. Over several games, the losses and
// each unit's fallen are averaged, rounded down, and rolled once.

#include "rules/kit/battles/battles.h"
#include "rules/kit/battles/honours.h"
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

bool ReportedLosses(const Battle& battle, const std::string& army) {
  return std::ranges::any_of(battle.counted,
                             [&](const Result& game) { return game.losses.contains(army); });
}

// By army.
using Untreated = std::map<std::string, std::vector<Fallen>>;

// Whether another side has listed anything is itself its secret, which a preview or an undo would
// give away if only a list made this true. Where players type in their own dice it must depend on
// the lists all the same, since no typed dice can go with a secret.
bool OpensASecret(const Scene& scene, const Battle& battle) {
  const auto has_listed = [&](const Side& side) {
    return side.seat != scene.seat() && battle.HasListed(side.seat);
  };
  if (std::ranges::any_of(battle.sides, has_listed)) return true;
  // A ruling has no author and no lists. Nor has an old report an author, and it counts as it did.
  const auto has_author = [](const Result& game) { return !game.author.empty(); };
  return scene.parts().Find<Infirmary>() != nullptr &&
         std::ranges::any_of(battle.counted, has_author) &&
         scene.settings().physical_dice() != v1::PHYSICAL_DICE_ANYONE;
}

// The casters of every army roll before anyone else, since the undead depend on who survives.
Untreated TreatEveryCaster(Play& play, const Battle& battle) {
  if (OpensASecret(play, battle)) play.Reveal();
  Untreated untreated;
  for (const Side& side : battle.sides) {
    if (!battle.HasListed(side.seat)) continue;
    for (const std::string& army : side.armies) {
      const std::optional<Force> force = play.host().FindForce(army);
      if (!force) continue;
      untreated[army] = play.parts().Find<Infirmary>()->TreatCasters(play, battle.id, *force,
                                                                     battle.FallenOf(army));
    }
  }
  return untreated;
}

void PostLosses(Play& play, const Battle& battle, const Side& side, const std::string& army,
                const Untreated& untreated) {
  const bool reported = ReportedLosses(battle, army);
  int64_t points =
      reported ? play.host().BookValue(play, army, AverageTotal(battle, side, army)) : 0;
  if (untreated.contains(army)) {
    const Infirmary& infirmary = *play.parts().Find<Infirmary>();
    infirmary.Treat(play, battle.id, play.host().FindForce(army).value(), untreated.at(army));
    points += infirmary.Eliminated(battle.id, army);
  }
  if (points == 0 && !reported) return;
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

  if (const auto* herald = play.parts().Find<Herald>()) herald->BattleFought(play, battle);
  if (play.KeepsArmyAccounts()) {
    const Untreated untreated = TreatEveryCaster(play, battle);
    for (const Side& side : battle.sides) {
      for (const std::string& army : side.armies) PostLosses(play, battle, side, army, untreated);
    }
  }
  return state().past.items().back();
}

}  // namespace muster::rules::battles
