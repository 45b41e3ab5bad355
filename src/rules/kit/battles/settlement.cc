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
  for (const Result& result : battle.counted) {
    if (!result.fallen.contains(side.seat) && result.losses.contains(army))
      sum += result.losses.at(army);
  }
  return sum / std::ssize(battle.counted);
}

bool ReportedLosses(const Battle& battle, const std::string& army) {
  return std::ranges::any_of(battle.counted,
                             [&](const Result& result) { return result.losses.contains(army); });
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
  const auto has_author = [](const Result& result) { return !result.author.empty(); };
  return game.hooks().casualty_rules != nullptr &&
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
      const std::optional<ArmyInfo> info = update.map().FindArmy(army);
      if (!info) continue;
      unrolled[army] = update.hooks().casualty_rules->RollForCasters(update, battle.id, *info,
                                                                     battle.FallenOf(army));
    }
  }
  return unrolled;
}

void PostLosses(GameUpdate& update, const Battle& battle, const Side& side, const std::string& army,
                const Unrolled& unrolled) {
  const bool reported = ReportedLosses(battle, army);
  int64_t points = reported ? update.hooks().battle_rules->BookValue(
                                  update, army, AverageTotal(battle, side, army))
                            : 0;
  if (unrolled.contains(army)) {
    const CasualtyRules& casualty_rules = *update.hooks().casualty_rules;
    casualty_rules.RollCasualties(update, battle.id, update.map().FindArmy(army).value(),
                                  unrolled.at(army));
    points += casualty_rules.Eliminated(battle.id, army);
  }
  if (points == 0 && !reported) return;
  const auto posted =
      Make<pb::LossesPosted>({.battle = battle.id,
                              .army = army,
                              .points = std::min(points, update.Balance(ArmyAccount(army)))});
  update.EmitPublic(
      posted, Transfer(posted.points(), ArmyAccount(army), CounterAccount("losses"), "losses"));
}

}  // namespace

PastBattle Battles::Count(GameUpdate& update, const std::string& id) const {
  const Battle battle = Get(id);
  auto decided =
      Make<pb::BattleDecided>({.battle = id, .winner = battle.Winner(), .basis = battle.basis});
  for (const Side& side : battle.sides) {
    if (!decided.winner().empty() && battle.LostHeavily(side.seat)) decided.add_major(side.seat);
  }
  update.EmitPublic(decided);
  if (battle.basis == pb::BASIS_VOID) return state().past.items().back();

  if (const auto* observer = update.hooks().battle_observer) observer->BattleFought(update, battle);
  if (update.KeepsArmyAccounts()) {
    const Unrolled unrolled = RollForEveryCaster(update, battle);
    for (const Side& side : battle.sides) {
      for (const std::string& army : side.armies) PostLosses(update, battle, side, army, unrolled);
    }
  }
  return state().past.items().back();
}

}  // namespace muster::rules::battles
