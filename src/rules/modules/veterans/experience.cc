// What a battle does to its units' standing.

#include "rules/modules/veterans/veterans.h"

namespace muster::rules::veterans {
namespace {

// An army with no roster has troops left unless its fallen come to all its points.
bool HasTroopsLeft(const Scene& scene, const battles::Battle& battle, const std::string& army) {
  const std::vector<battles::Fallen> fallen = battle.FallenOf(army);
  const std::vector<battles::Enlisted> units = UnitsOf(scene, army);
  if (units.empty()) {
    int64_t points = scene.Balance(PointsOf(army));
    for (const battles::Fallen& some : fallen) points -= some.models * some.cost;
    return points > 0;
  }
  return std::ranges::any_of(units, [&](const battles::Enlisted& unit) {
    const auto some = std::ranges::find(fallen, unit.id, &battles::Fallen::unit);
    return some == fallen.end() ? unit.models > 0 : !some->routed && some->models < unit.models;
  });
}

pb::ExperienceCounted ExperienceOf(const Scene& scene, const battles::Side& side,
                                   const std::string& battle) {
  pb::ExperienceCounted counted;
  counted.set_seat(side.seat);
  counted.set_battle(battle);
  for (const std::string& army : side.armies) {
    counted.add_armies(army);
    for (const battles::Enlisted& unit : UnitsOf(scene, army)) {
      if (unit.models > 0) counted.add_units(unit.identity);
    }
  }
  return counted;
}

}  // namespace

void Veterans::BattleFought(Play& play, const battles::Battle& battle) const {
  if (battle.basis == battles::pb::BASIS_FORFEIT) return;
  const std::string winner = battle.Winner();
  for (const battles::Side& side : battle.sides) {
    const auto stands = [&](const std::string& army) { return HasTroopsLeft(play, battle, army); };
    const bool won =
        winner.empty() ? settings().draws_count_as_won() : battle.Together(side.seat, winner);
    pb::ExperienceCounted counted = ExperienceOf(play, side, battle.id);
    counted.set_none_left(std::ranges::none_of(side.armies, stands) &&
                          !play.host().IsBreakingThrough(battle, side.seat));
    counted.set_won(won && !counted.none_left());
    play.Confide(side.seat, counted);
  }
}

void Veterans::Overran(Play& play, const Force& army, const std::string& occasion) const {
  pb::ExperienceCounted counted = ExperienceOf(play, {army.seat, {army.id}}, occasion);
  counted.set_won(true);
  play.Confide(army.seat, counted);
}

void Veterans::UnitSuffered(Play& play, const Force& army, const battles::Fallen& fallen) const {
  for (const battles::Enlisted& unit : UnitsOf(play, army.id)) {
    if (unit.id != fallen.unit || HonoursOf(unit).rerolls == 0) continue;
    if (!fallen.routed && (fallen.models == 0 || fallen.models < unit.models)) continue;
    pb::EliteLost lost;
    lost.set_regiment(unit.identity);
    lost.set_name(unit.name);
    lost.set_routed(fallen.routed);
    play.Confide(army.seat, lost);
  }
}

}  // namespace muster::rules::veterans
