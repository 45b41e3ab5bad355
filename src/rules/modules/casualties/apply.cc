// What each event does to the state.

#include "base/name_lookup.h"
#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {
namespace {

using Ids = google::protobuf::RepeatedPtrField<std::string>;

Unit& UnitIn(Roster& roster, const std::string& id) {
  const Unit* unit = roster.Find(id);
  return roster.units.at(unit == nullptr ? roster.units.size() : unit - roster.units.data());
}

// Takes some replacements out of a seat's.
std::vector<Replacement> Take(const std::string& seat, const Ids& ids, State& state) {
  const std::set<std::string> wanted(ids.begin(), ids.end());
  return state.replacements.at(seat).TakeOut(
      [&](const Replacement& model) { return wanted.contains(model.id); });
}

Item& ItemAt(const pb::ItemPlace& place, State& state) {
  std::vector<Item>& items = UnitIn(state.rosters.at(place.army()), place.unit()).gear.items;
  return items.at(std::ranges::find(items, place.item(), &Item::id) - items.begin());
}

// Gives a unit of `army` the identities that it lacks.
void Enlist(const std::string& army, Unit& unit, State& state) {
  const auto fresh = [&] { return absl::StrCat(army, "/", ++state.identities[army]); };
  if (unit.identity.empty()) unit.identity = fresh();
  if (unit.leader.empty() && (unit.profile.character || unit.profile.HasChampion())) {
    unit.leader = fresh();
  }
}

// A roster goes with its last unit.
void DropEmptyUnits(const std::string& army, State& state) {
  std::vector<Unit>& units = state.rosters.at(army).units;
  std::erase_if(units, [](const Unit& left) { return left.models == 0; });
  if (units.empty()) state.rosters.erase(army);
}

void CountEliminated(const std::string& battle, const std::string& army, int64_t points,
                     State& state) {
  if (std::exchange(state.latest_battle, battle) != battle) state.eliminated.clear();
  state.eliminated[army] += points;
}

void ApplyTo(const pb::RosterFiled& filed, int, State& state) {
  SharedMap<Unit>& stood_down = state.stood_down[filed.seat()];
  Roster& roster = state.rosters[filed.army()];
  const Roster before = std::exchange(roster, {});
  roster.filing = std::hash<std::string>()(filed.SerializeAsString());
  for (const pb::Unit& stored : filed.units()) {
    Unit& unit = roster.units.emplace_back(Unit::From(stored));
    Enlist(filed.army(), unit, state);
    if (before.Find(unit.profile.id) == nullptr) stood_down.Erase(unit.profile.id);
  }
  for (const Unit& unit : before.units) {
    if (roster.Find(unit.profile.id) != nullptr) continue;
    stood_down.Update(unit.profile.id, [&](Unit& idle) { idle = unit; });
  }
}

void ApplyTo(const pb::CasualtyRolled& rolled, int, State& state) {
  CountEliminated(rolled.battle(), rolled.army(), rolled.points(), state);
  if (!rolled.eliminated() || !state.rosters.contains(rolled.army())) return;

  Unit& unit = UnitIn(state.rosters.at(rolled.army()), rolled.profile().id());
  unit.points -= rolled.points();
  unit.unavailable = std::min(unit.unavailable, --unit.models);
  if (rolled.wounded()) unit.shortage = 0;
  if (rolled.champion()) {
    unit.profile = unit.profile.RankAndFile();
    unit.leader.clear();
  }
  DropEmptyUnits(rolled.army(), state);
}

void ApplyTo(const pb::WoundsRolled& rolled, int, State& state) {
  UnitIn(state.rosters.at(rolled.army()), rolled.unit()).shortage = rolled.shortage();
}

void ApplyTo(const pb::ItemDestroyed& destroyed, int, State& state) {
  if (destroyed.fate() != pb::FATE_GONE) return;
  const pb::ItemPlace& place = destroyed.item();
  CountEliminated(destroyed.battle(), place.army(), destroyed.points(), state);
  Unit& unit = UnitIn(state.rosters.at(place.army()), place.unit());
  unit.points -= destroyed.points();
  std::erase_if(unit.gear.items, [&](const Item& item) { return item.id == place.item(); });
}

void ApplyTo(const pb::ItemUsed& used, int, State& state) {
  ItemAt(used.item(), state).used += used.times();
}

void ApplyTo(const pb::ItemAwaited& awaited, int, State& state) {
  ItemAt(awaited.item(), state).back_turn = awaited.back_turn();
}

void ApplyTo(const pb::ItemReplaced& replaced, int, State& state) {
  Item& item = ItemAt(replaced.item(), state);
  item.used = 0;
  item.back_turn = 0;
}

void ApplyTo(const pb::ReplacementScheduled& timer, int turn, State& state) {
  state.replacements[timer.seat()].Add(
      {timer.replacement(), timer.army(), Profile::From(timer.profile()), timer.points(), turn,
       timer.ready_turn(), timer.home(), Gear::From(timer.gear())});
}

void ApplyTo(const pb::ReplacementsReady&, int, State&) {}

void ApplyTo(const pb::ReplacementsLost& lost, int, State& state) {
  Take(lost.seat(), lost.replacements(), state);
}

void ApplyTo(const pb::ReplacementsJoined& joined, int, State& state) {
  const std::vector<Replacement> models = Take(joined.seat(), joined.replacements(), state);
  for (const Replacement& model : models) state.joined += model.points;
  if (!state.rosters.contains(joined.army())) return;

  Roster& roster = state.rosters.at(joined.army());
  if (roster.Find(joined.profile().id()) == nullptr) {
    roster.units.push_back(
        {.profile = Profile::From(joined.profile()).RankAndFile(), .each = models.at(0).points});
  }
  Unit& unit = UnitIn(roster, joined.profile().id());
  const auto taken = [&](const std::string& id) { return unit.gear.Find(id) != nullptr; };
  for (const Replacement& model : models) {
    ++unit.models;
    unit.points += model.points;
    unit.each = std::min(unit.each, model.points - model.gear.Points());
    if (unit.profile.rank == pb::RANK_UNSPECIFIED) unit.profile.rank = model.profile.rank;
    unit.gear.inedible += model.gear.inedible;
    for (const Item& item : model.gear.items) {
      unit.gear.items.push_back({FreeId(item.id, taken), item.name, item.points, item.uses});
    }
  }
  Enlist(joined.army(), unit, state);
}

// The champion, the gear and any shortage stay with the part of a unit that does not move.
void ApplyTo(const pb::ModelsReassigned& moved, int, State& state) {
  Unit& unit = UnitIn(state.rosters.at(moved.army()), moved.unit());
  Unit part = moved.models() == unit.models ? unit
                                            : Unit{.profile = unit.profile.RankAndFile(),
                                                   .models = moved.models(),
                                                   .points = unit.CostOf(moved.models()),
                                                   .each = unit.each};
  part.profile.id = moved.into_unit();
  unit.models -= part.models;
  unit.points -= part.points;
  unit.unavailable = std::min(unit.unavailable, unit.models);
  DropEmptyUnits(moved.army(), state);

  Roster& roster = state.rosters[moved.into()];
  if (roster.Find(moved.into_unit()) == nullptr) {
    Enlist(moved.into(), roster.units.emplace_back(std::move(part)), state);
    return;
  }
  Unit& entered = UnitIn(roster, moved.into_unit());
  entered.models += part.models;
  entered.points += part.points;
  entered.each = std::min(entered.each, part.each);
}

void ApplyTo(const pb::Reinforced&, int, State& state) { state.joined = 0; }

void ApplyTo(const pb::RosterStruck& struck, int, State& state) {
  state.rosters.erase(struck.army());
}

void ApplyTo(const pb::RosterMerged& merged, int, State& state) {
  std::vector<Unit> units = std::move(state.rosters.at(merged.army()).units);
  state.rosters.erase(merged.army());
  for (size_t next = 0; const std::string& id : merged.units()) {
    Unit& unit = state.rosters[merged.into()].units.emplace_back(std::move(units.at(next++)));
    unit.profile.id = id;
  }
}

void ApplyTo(const pb::MarkedUnavailable& marked, int, State& state) {
  UnitIn(state.rosters.at(marked.army()), marked.unit()).unavailable = marked.models();
}

}  // namespace

void Casualties::ApplyEvent(const pb::Event& event, int turn, State& state) {
  Visit(event, [&](const auto& what) { ApplyTo(what, turn, state); });
}

}  // namespace muster::rules::casualties
