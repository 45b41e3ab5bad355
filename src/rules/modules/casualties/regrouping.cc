// What other parts may know of a roster, and how it follows its army's changes.

#include "base/name_lookup.h"
#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {
namespace {

Rank RankOf(const Profile& profile) {
  if (profile.rank == pb::RANK_GENERAL) return Rank::kGeneral;
  if (profile.rank == pb::RANK_HERO || profile.wizard_level >= 3) return Rank::kHero;
  if (profile.rank == pb::RANK_CHAMPION || profile.wizard_level == 2) return Rank::kChampion;
  return Rank::kNone;
}

// A whole unit stays itself. A part of a regiment enters the like of it, if there is one.
std::string IdIn(const Roster* roster, const Unit& unit, int models) {
  if (roster == nullptr) return unit.profile.id;
  const Unit* same = roster->Find(unit.profile.id);
  const bool enters = models < unit.models && same != nullptr && !unit.profile.character &&
                      same->profile.RankAndFile() == unit.profile.RankAndFile();
  return enters ? unit.profile.id : roster->FreeUnitId(unit.profile.id);
}

}  // namespace

std::optional<std::vector<RosterUnit>> Casualties::UnitsIn(const std::string& army) const {
  const Roster* roster = RosterOf(army);
  std::vector<RosterUnit> units;
  // A roster goes with its last unit, which must not bring back whoever led the army before it.
  if (roster == nullptr && state().identities.contains(army)) return units;
  if (roster == nullptr) return std::nullopt;
  units.reserve(roster->units.size());
  for (const Unit& unit : roster->units) {
    const Profile& profile = unit.profile;
    units.push_back({profile.id, profile.name, unit.available(), unit.CostOf(unit.available()),
                     RankOf(profile), profile.leadership, profile.light_cavalry, profile.character,
                     unit.identity, unit.leader});
  }
  return units;
}

int64_t Casualties::CostOf(const std::vector<battles::Fallen>& models) const {
  int64_t points = 0;
  for (const battles::Fallen& some : models) points += Worth(some);
  return points;
}

int64_t Casualties::FoodIn(const std::vector<battles::Fallen>& models) const {
  int64_t food = 0;
  for (const battles::Fallen& some : models) {
    const Unit* unit = FindUnit(some.army, some.unit);
    if (unit != nullptr && unit->profile.war_machine) continue;
    food += Worth(some);
    if (unit != nullptr && some.models >= unit->models) food -= unit->gear.Points();
  }
  return food;
}

int64_t Casualties::Reassign(GameUpdate& update, const std::vector<battles::Fallen>& models,
                             const ArmyInfo& to) const {
  const int64_t points = CostOf(models);
  for (const battles::Fallen& some : models) {
    const Unit* unit = FindUnit(some.army, some.unit);
    if (unit == nullptr || some.models == 0 || some.army == to.id) continue;
    update.EmitPrivate(to.seat, Make<pb::ModelsReassigned>(
                                    {.army = some.army,
                                     .unit = some.unit,
                                     .models = std::min(some.models, unit->models),
                                     .into = to.id,
                                     .into_unit = IdIn(RosterOf(to.id), *unit, some.models)}));
  }
  return points;
}

void Casualties::ArmiesMerged(GameUpdate& update, const ArmyInfo& gone,
                              const std::string& into) const {
  if (RosterOf(gone.id) == nullptr) return;
  auto merged = Make<pb::RosterMerged>({.army = gone.id, .into = into});
  const Roster* joined = RosterOf(into);
  for (const Unit& unit : RosterOf(gone.id)->units) {
    merged.add_units(FreeId(unit.profile.id, [&](const std::string& id) {
      return (joined && joined->Find(id)) || std::ranges::count(merged.units(), id) > 0;
    }));
  }
  update.EmitPrivate(gone.seat, merged);
}

void Casualties::ArmyLost(GameUpdate& update, const ArmyInfo& army) const {
  if (RosterOf(army.id) == nullptr) return;
  update.EmitPrivate(army.seat, Make<pb::RosterStruck>({.army = army.id}));
}

}  // namespace muster::rules::casualties
