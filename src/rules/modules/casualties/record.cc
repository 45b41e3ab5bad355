// What each event does to the state.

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
  std::vector<Replacement>& all = state.replacements.at(seat);
  const auto taken = std::ranges::stable_partition(
      all, [&](const Replacement& model) { return !wanted.contains(model.id); });
  std::vector<Replacement> models(taken.begin(), taken.end());
  all.erase(taken.begin(), taken.end());
  return models;
}

void Note(const pb::RosterFiled& filed, int, State& state) {
  Roster roster;
  for (const pb::Unit& unit : filed.units()) {
    roster.units.push_back({Profile::From(unit.profile()), unit.models(), unit.points(),
                            unit.points() / std::max(1, unit.models()), unit.unavailable()});
  }
  state.rosters[filed.army()] = std::move(roster);
}

void Note(const pb::CasualtyRolled& rolled, int, State& state) {
  if (std::exchange(state.latest_battle, rolled.battle()) != rolled.battle()) {
    state.eliminated.clear();
  }
  state.eliminated[rolled.army()] += rolled.points();
  if (!rolled.eliminated() || !state.rosters.contains(rolled.army())) return;

  Roster& roster = state.rosters.at(rolled.army());
  Unit& unit = UnitIn(roster, rolled.profile().id());
  unit.points -= rolled.points();
  unit.unavailable = std::min(unit.unavailable, --unit.models);
  std::erase_if(roster.units, [](const Unit& left) { return left.models == 0; });
  if (roster.units.empty()) state.rosters.erase(rolled.army());
}

void Note(const pb::ReplacementScheduled& timer, int turn, State& state) {
  state.replacements[timer.seat()].push_back({timer.replacement(), timer.army(),
                                              Profile::From(timer.profile()), timer.points(), turn,
                                              timer.ready_turn(), timer.home()});
}

void Note(const pb::ReplacementsReady&, int, State&) {}

void Note(const pb::ReplacementsLost& lost, int, State& state) {
  Take(lost.seat(), lost.replacements(), state);
}

void Note(const pb::ReplacementsJoined& joined, int, State& state) {
  const std::vector<Replacement> models = Take(joined.seat(), joined.replacements(), state);
  for (const Replacement& model : models) state.joined += model.points;
  if (!state.rosters.contains(joined.army())) return;

  Roster& roster = state.rosters.at(joined.army());
  if (roster.Find(joined.profile().id()) == nullptr) {
    roster.units.push_back(
        {.profile = Profile::From(joined.profile()), .each = models.at(0).points});
  }
  Unit& unit = UnitIn(roster, joined.profile().id());
  for (const Replacement& model : models) {
    ++unit.models;
    unit.points += model.points;
    unit.each = std::min(unit.each, model.points);
  }
}

void Note(const pb::Reinforced&, int, State& state) { state.joined = 0; }

void Note(const pb::RosterStruck& struck, int, State& state) { state.rosters.erase(struck.army()); }

void Note(const pb::RosterMerged& merged, int, State& state) {
  std::vector<Unit> units = std::move(state.rosters.at(merged.army()).units);
  state.rosters.erase(merged.army());
  for (size_t next = 0; const std::string& id : merged.units()) {
    Unit& unit = state.rosters[merged.into()].units.emplace_back(std::move(units.at(next++)));
    unit.profile.id = id;
  }
}

void Note(const pb::MarkedUnavailable& marked, int, State& state) {
  UnitIn(state.rosters.at(marked.army()), marked.unit()).unavailable = marked.models();
}

}  // namespace

void Casualties::Record(const pb::Event& event, int turn, State& state) {
  Events::Visit(event, [&](const auto& what) { Note(what, turn, state); });
}

}  // namespace muster::rules::casualties
