// Each event, in words.

#include "absl/strings/str_join.h"
#include "rules/modules/casualties/casualties.h"
#include "text/english.h"
#include "text/labels.h"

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

Description DescriptionOf(const pb::RosterFiled& filed, const GameView& game) {
  if (filed.units().empty()) return {};
  int64_t points = 0;
  for (const pb::Unit& unit : filed.units()) points += unit.points();
  return {StrCat(game.map().ArmyName(filed.army()), " have a roster of ",
                 Count(filed.units_size(), "unit"), " and ", Count(points, "point"), ".")};
}

// "Halberdiers (The Army of the North)", since two armies may have units of one name.
std::string UnitInArmy(const pb::Profile& unit, const std::string& army, const GameView& game) {
  return StrCat(Capitalised(NumberedName(unit.id(), unit.name())), " (", game.map().ArmyName(army),
                ")");
}

Description DescriptionOf(const pb::CasualtyRolled& rolled, const GameView& game) {
  if (rolled.roll() == 0) return {};
  const char* const outcome = rolled.eliminated() ? "eliminated" : "fit again";
  return {.sentence = StrCat(Capitalised(rolled.profile().name()),
                             rolled.champion() ? ", the champion" : "", ": rolled ", rolled.roll(),
                             ", ", outcome, "."),
          .tally = {UnitInArmy(rolled.profile(), rolled.army(), game),
                    StrCat(rolled.champion() ? "champion " : "", outcome)}};
}

Description DescriptionOf(const pb::ReplacementScheduled& timer, const GameView& game) {
  const std::string replaced = "replaced at " + game.map().PlaceName(timer.home());
  return {.sentence = StrCat(Capitalised(timer.profile().name()), ": rolled ", timer.roll(), ", ",
                             replaced, " in turn ", timer.ready_turn(), "."),
          .tally = {"Replacements for " + UnitInArmy(timer.profile(), timer.army(), game),
                    "due at " + game.map().PlaceName(timer.home())}};
}

Description DescriptionOf(const pb::ReplacementsReady& ready, const GameView& game) {
  std::map<std::string, int> units;
  for (const Replacement& model : Casualties::In(game).ReplacementsOf(ready.seat())) {
    if (model.ready_turn != game.turn()) continue;
    ++units[StrCat(model.profile.name, " at ", game.map().PlaceName(model.home))];
  }
  std::vector<std::string> items;
  items.reserve(units.size());
  for (const auto& [unit, models] : units) items.push_back(ModelsOf(models, unit));
  return {StrCat("Ready for ", game.NameOf(ready.seat()), ": ", Listed(items), ".")};
}

Description DescriptionOf(const pb::ReplacementsLost& lost, const GameView& game) {
  return {StrCat("With ", game.map().PlaceName(lost.home()), ", ",
                 WithVerb(game.NameOf(lost.seat()), "loses "),
                 Count(lost.replacements_size(), "replacement"), ".")};
}

Description DescriptionOf(const pb::ReplacementsJoined& joined, const GameView&) {
  return {StrCat(Capitalised(joined.profile().name()), ": ",
                 Count(joined.replacements_size(), "model joins", "models join"), ".")};
}

Description DescriptionOf(const pb::Reinforced& reinforced, const GameView& game) {
  const std::string army = game.map().ArmyName(reinforced.army());
  return {StrCat(army, " gain ", Count(reinforced.points(), "point"), " of replacements",
                 reinforced.paid() ? ", paid from the reserve," : "", " and stand at ",
                 Grouped(game.Balance(ArmyAccount(reinforced.army()))), "."),
          reinforced.paid() ? StrCat("Resupply ", army, " with replacements") : "Replacements"};
}

Description DescriptionOf(const pb::MarkedUnavailable& marked, const GameView& game) {
  const std::string unit = UnitName(Casualties::In(game).RosterOf(marked.army()), marked.unit());
  return {StrCat("Unavailable in ", game.map().ArmyName(marked.army()), ": ",
                 ModelsOf(marked.models(), unit), ".")};
}

Description DescriptionOf(const pb::WoundsRolled& rolled, const GameView& game) {
  const std::string unit = UnitName(Casualties::In(game).RosterOf(rolled.army()), rolled.unit());
  std::vector<std::string> outcomes;
  if (rolled.models() > 0) {
    outcomes.push_back(Count(rolled.models(), "model is", "models are") + " eliminated");
  }
  if (rolled.shortage() > 0)
    outcomes.push_back("the shortage is " + Count(rolled.shortage(), "wound"));
  return {StrCat(Capitalised(unit), ": rolled ", absl::StrJoin(rolled.rolls(), " "), " for ",
                 Count(rolled.rolls_size(), "wound"), ", and lost ",
                 rolled.lost() == 0 ? "none" : StrCat(rolled.lost()), " for good",
                 outcomes.empty() ? "" : "; ", Listed(outcomes), ".")};
}

Description DescriptionOf(const pb::ItemDestroyed& destroyed, const GameView&) {
  return {StrCat(Capitalised(destroyed.item().name()), ": destroyed, ",
                 destroyed.roll() == 0 ? "" : StrCat("rolled ", destroyed.roll(), ", "),
                 destroyed.fate() == pb::FATE_BACK   ? "back for the next battle."
                 : destroyed.fate() == pb::FATE_GONE ? "gone for good."
                                                     : "to be replaced.")};
}

Description DescriptionOf(const pb::ItemUsed& used, const GameView&) {
  return {StrCat(Capitalised(used.item().name()), ": ",
                 used.left() == 0 ? "used up" : Count(used.left(), "use") + " left", ".")};
}

Description DescriptionOf(const pb::ItemAwaited& awaited, const GameView&) {
  return {StrCat(Capitalised(awaited.item().name()), ": rolled ", awaited.roll(),
                 ", replaced in turn ", awaited.back_turn(), ".")};
}

Description DescriptionOf(const pb::ItemReplaced& replaced, const GameView& game) {
  const pb::ItemPlace& item = replaced.item();
  return {StrCat(Capitalised(item.name()), ": its replacement reaches ",
                 UnitName(Casualties::In(game).RosterOf(item.army()), item.unit()), ".")};
}

Description DescriptionOf(const pb::ModelsReassigned& moved, const GameView& game) {
  const std::string unit = UnitName(Casualties::In(game).RosterOf(moved.into()), moved.into_unit());
  return {StrCat("From ", game.map().ArmyName(moved.army()), " to ",
                 game.map().ArmyName(moved.into()), ": ", ModelsOf(moved.models(), unit), ".")};
}

// What befell a unit besides its fallen.
std::vector<std::string> Remarks(const Unit& unit, const battles::Fallen& fallen) {
  const auto name = [&](const std::string& id) {
    const Item* item = unit.gear.Find(id);
    return item ? item->name : id;
  };
  std::vector<std::string> remarks;
  if (fallen.burned > 0) remarks.push_back(StrCat(fallen.burned, " burned"));
  if (fallen.wounds > 0) remarks.push_back(Count(fallen.wounds, "wound") + " to roll for");
  if (fallen.champion) remarks.emplace_back("with the champion");
  if (fallen.routed) remarks.emplace_back("routed");
  for (const std::string& item : fallen.destroyed) remarks.push_back(name(item) + " destroyed");
  for (const auto& [item, times] : fallen.used) {
    remarks.push_back(StrCat(name(item), " used", times > 1 ? " " + Count(times, "time") : ""));
  }
  return remarks;
}

Description DescriptionOf(const pb::RosterStruck&, const GameView&) { return {}; }
Description DescriptionOf(const pb::RosterMerged&, const GameView&) { return {}; }

}  // namespace

std::string Casualties::InWords(const battles::Fallen& fallen) const {
  const Unit* unit = FindUnit(fallen.army, fallen.unit);
  if (unit == nullptr) return ModelsOf(fallen.models, fallen.unit);
  const std::string& name = unit->profile.name;
  const std::vector<std::string> remarks = Remarks(*unit, fallen);
  if (remarks.empty()) return ModelsOf(fallen.models, name);
  return StrCat(fallen.models == 0 ? name : ModelsOf(fallen.models, name), " (",
                absl::StrJoin(remarks, ", "), ")");
}

Description Casualties::DescribeEvent(const pb::Event& event, const GameView& game) {
  return Visit(event, [&](const auto& what) { return DescriptionOf(what, game); });
}

}  // namespace muster::rules::casualties
