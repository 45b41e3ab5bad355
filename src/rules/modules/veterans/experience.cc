// What a battle does to its units' standing.

#include "rules/modules/veterans/veterans.h"

namespace muster::rules::veterans {
namespace {

// An army with no roster has troops left unless its fallen come to all its points.
bool HasTroopsLeft(const GameView& game, const battles::Battle& battle, const std::string& army) {
  const std::vector<battles::Fallen> fallen = battle.FallenOf(army);
  const std::vector<RosterUnit> units = UnitsOf(game, army);
  if (units.empty()) {
    int64_t points = game.Balance(ArmyAccount(army));
    for (const battles::Fallen& some : fallen) points -= some.models * some.cost;
    return points > 0;
  }
  return std::ranges::any_of(units, [&](const RosterUnit& unit) {
    const auto some = std::ranges::find(fallen, unit.id, &battles::Fallen::unit);
    return some == fallen.end() ? unit.models > 0 : !some->routed && some->models < unit.models;
  });
}

pb::ExperienceCounted ExperienceOf(const GameView& game, const battles::Side& side,
                                   const std::string& battle) {
  auto counted = Make<pb::ExperienceCounted>({.seat = side.seat, .battle = battle});
  for (const std::string& army : side.armies) {
    counted.add_armies(army);
    for (const RosterUnit& unit : UnitsOf(game, army)) {
      if (unit.models > 0) counted.add_units(unit.identity);
    }
  }
  return counted;
}

}  // namespace

void Veterans::BattleFought(GameUpdate& update, const battles::Battle& battle) const {
  if (battle.basis == battles::pb::BASIS_FORFEIT) return;
  const std::string winner = battle.Winner();
  for (const battles::Side& side : battle.sides) {
    const auto stands = [&](const std::string& army) {
      return HasTroopsLeft(update, battle, army);
    };
    const bool won =
        winner.empty() ? settings().draws_count_as_won() : battle.Together(side.seat, winner);
    pb::ExperienceCounted counted = ExperienceOf(update, side, battle.id);
    counted.set_none_left(std::ranges::none_of(side.armies, stands) &&
                          !update.hooks().battle_rules->IsBreakingThrough(battle, side.seat));
    counted.set_won(won && !counted.none_left());
    update.EmitPrivate(side.seat, counted);
  }
}

void Veterans::Overran(GameUpdate& update, const ArmyInfo& army,
                       const std::string& occasion) const {
  pb::ExperienceCounted counted = ExperienceOf(update, {army.seat, {army.id}}, occasion);
  counted.set_won(true);
  update.EmitPrivate(army.seat, counted);
}

void Veterans::UnitSuffered(GameUpdate& update, const ArmyInfo& army,
                            const battles::Fallen& fallen) const {
  for (const RosterUnit& unit : UnitsOf(update, army.id)) {
    if (unit.id != fallen.unit || HonoursOf(unit).rerolls == 0) continue;
    if (!fallen.routed && (fallen.models == 0 || fallen.models < unit.models)) continue;
    update.EmitPrivate(
        army.seat, Make<pb::EliteLost>(
                       {.regiment = unit.identity, .name = unit.name, .routed = fallen.routed}));
  }
}

}  // namespace muster::rules::veterans
