// Each event, in words.

#include "base/words.h"

#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {
namespace {

using absl::StrCat;

// Units have names of their owners' choosing, which have no singular to be had.
std::string ModelsOf(int models, const std::string& unit) { return StrCat(models, " × ", unit); }

// Without a roster, `unit` is a name already.
std::string UnitName(const Roster* roster, const std::string& unit) {
  const Unit* listed = roster ? roster->Find(unit) : nullptr;
  return listed ? listed->profile.name : unit;
}

Words Say(const pb::RosterFiled& filed, const Scene& scene) {
  if (filed.units().empty()) return {};
  int64_t points = 0;
  for (const pb::Unit& unit : filed.units()) points += unit.points();
  return {StrCat(scene.host().ArmyName(filed.army()), " have a roster of ",
                 Count(filed.units_size(), "unit"), " and ", Count(points, "point"), ".")};
}

Words Say(const pb::CasualtyRolled& rolled, const Scene&) {
  if (rolled.roll() == 0) return {};
  return {StrCat(Capitalised(rolled.profile().name()), ": rolled ", rolled.roll(),
                 rolled.eliminated() ? ", eliminated." : ", fit again.")};
}

Words Say(const pb::ReplacementScheduled& timer, const Scene& scene) {
  return {StrCat(Capitalised(timer.profile().name()), ": rolled ", timer.roll(), ", replaced at ",
                 scene.host().PlaceName(timer.home()), " in turn ", timer.ready_turn(), ".")};
}

Words Say(const pb::ReplacementsReady& ready, const Scene& scene) {
  std::map<std::string, int> units;
  for (const Replacement& model : Casualties::In(scene).ReplacementsOf(ready.seat())) {
    if (model.ready_turn != scene.turn()) continue;
    ++units[StrCat(model.profile.name, " at ", scene.host().PlaceName(model.home))];
  }
  std::vector<std::string> items;
  items.reserve(units.size());
  for (const auto& [unit, models] : units) items.push_back(ModelsOf(models, unit));
  return {StrCat("Ready for ", scene.NameOf(ready.seat()), ": ", Listed(items), ".")};
}

Words Say(const pb::ReplacementsLost& lost, const Scene& scene) {
  return {StrCat("With ", scene.host().PlaceName(lost.home()), ", ", scene.NameOf(lost.seat()),
                 " loses ", Count(lost.replacements_size(), "replacement"), ".")};
}

Words Say(const pb::ReplacementsJoined& joined, const Scene&) {
  return {StrCat(Capitalised(joined.profile().name()), ": ",
                 Count(joined.replacements_size(), "model joins", "models join"), ".")};
}

Words Say(const pb::Reinforced& reinforced, const Scene& scene) {
  const std::string army = scene.host().ArmyName(reinforced.army());
  return {StrCat(army, " gain ", Count(reinforced.points(), "point"), " of replacements",
                 reinforced.paid() ? ", paid from the reserve," : "", " and stand at ",
                 Grouped(scene.Balance(PointsOf(reinforced.army()))), "."),
          reinforced.paid() ? StrCat("Resupply ", army, " with replacements") : "Replacements"};
}

Words Say(const pb::MarkedUnavailable& marked, const Scene& scene) {
  const std::string unit = UnitName(Casualties::In(scene).RosterOf(marked.army()), marked.unit());
  return {StrCat("Unavailable in ", scene.host().ArmyName(marked.army()), ": ",
                 ModelsOf(marked.models(), unit), ".")};
}

Words Say(const pb::RosterStruck&, const Scene&) { return {}; }
Words Say(const pb::RosterMerged&, const Scene&) { return {}; }

}  // namespace

std::string Casualties::InWords(const battles::Fallen& fallen) const {
  return ModelsOf(fallen.models, UnitName(RosterOf(fallen.army), fallen.unit));
}

Words Casualties::Tell(const pb::Event& event, const Scene& scene) {
  return Events::Visit(event, [&](const auto& what) { return Say(what, scene); });
}

}  // namespace muster::rules::casualties
