// When a battle counts: casualties are rolled and losses posted. Over several games, the losses and
// each unit's fallen are averaged, rounded down, and rolled once.

#include "rules/kit/battles/battles.h"
#include "rules/kit/hooks/battle_observer.h"
#include "rules/kit/hooks/casualty_rules.h"

namespace muster::rules::battles {
namespace {

// What `army` lost in the games for which its side gave only a total.
int64_t AverageTotal(const Battle& battle, const Side& side, const std::string& army) {
  int64_t sum = 0;
  for (const Result& game_number : battle.counted) {
    if (!game_number.fallen.contains(side.seat) && game_number.losses.contains(army))
      sum += game_number.losses.at(army);
  }
  return sum / std::ssize(battle.counted);
}

bool ReportedLosses(const Battle& battle, const std::string& army) {
  return std::ranges::any_of(
      battle.counted, [&](const Result& game_number) { return game_number.losses.contains(army); });
}

// By army.
using Unrolled = std::map<std::string, std::vector<Fallen>>;

// Whether another side has listed anything is itself its secret, which a preview or an undo would
// give away if only a list made this true. Where players type in their own dice it must depend on
// the lists all the same, since no typed dice can go with a secret.
bool OpensASecret(const GameView& game, const Battle& battle) {
  const auto has_listed = [&](const Side& side) {
    return side.seat != game.seat() && battle.HasListed(side.seat);
  };
  if (std::ranges::any_of(battle.sides, has_listed)) return true;
  // A ruling has no author and no lists. Nor has an old report an author, and it counts as it did.
  const auto has_author = [](const Result& game_number) { return !game_number.author.empty(); };
  return game.parts().Find<CasualtyRules>() != nullptr &&
         std::ranges::any_of(battle.counted, has_author) &&
         game.settings().physical_dice() != v1::PHYSICAL_DICE_ANYONE;
}

// The casters of every army roll before anyone else, since the undead depend on who survives.
Unrolled RollForEveryCaster(GameUpdate& update, const Battle& battle) {
  if (OpensASecret(update, battle)) update.Reveal();
  Unrolled unrolled;
  for (const Side& side : battle.sides) {
    if (!battle.HasListed(side.seat)) continue;
    for (const std::string& army : side.armies) {
      const std::optional<ArmyInfo> force = update.system().FindArmy(army);
      if (!force) continue;
      unrolled[army] = update.parts().Find<CasualtyRules>()->RollForCasters(
          update, battle.id, *force, battle.FallenOf(army));
    }
  }
  return unrolled;
}

void PostLosses(GameUpdate& update, const Battle& battle, const Side& side, const std::string& army,
                const Unrolled& unrolled) {
  const bool reported = ReportedLosses(battle, army);
  int64_t points =
      reported ? update.system().BookValue(update, army, AverageTotal(battle, side, army)) : 0;
  if (unrolled.contains(army)) {
    const CasualtyRules& casualty_rules = *update.parts().Find<CasualtyRules>();
    casualty_rules.RollCasualties(update, battle.id, update.system().FindArmy(army).value(),
                                  unrolled.at(army));
    points += casualty_rules.Eliminated(battle.id, army);
  }
  if (points == 0 && !reported) return;
  pb::LossesPosted posted;
  posted.set_battle(battle.id);
  posted.set_army(army);
  posted.set_points(std::min(points, update.Balance(ArmyAccount(army))));
  update.EmitPublic(
      posted, Transfer(posted.points(), ArmyAccount(army), CounterAccount("losses"), "losses"));
}

}  // namespace

PastBattle Battles::Count(GameUpdate& update, const std::string& id) const {
  const Battle battle = Get(id);
  pb::BattleDecided decided;
  decided.set_battle(id);
  decided.set_winner(battle.Winner());
  decided.set_basis(battle.basis);
  for (const Side& side : battle.sides) {
    if (!decided.winner().empty() && battle.LostHeavily(side.seat)) decided.add_major(side.seat);
  }
  update.EmitPublic(decided);

  if (const auto* observer = update.parts().Find<BattleObserver>())
    observer->BattleFought(update, battle);
  if (update.KeepsArmyAccounts()) {
    const Unrolled unrolled = RollForEveryCaster(update, battle);
    for (const Side& side : battle.sides) {
      for (const std::string& army : side.armies) PostLosses(update, battle, side, army, unrolled);
    }
  }
  return state().past.items().back();
}

}  // namespace muster::rules::battles
