#include "rules/modules/casualties/refiling.h"

#include <map>
#include <set>

#include "absl/strings/str_join.h"
#include "base/name_lookup.h"
#include "text/english.h"

namespace muster::rules::casualties {
namespace {

Unit UnitFrom(const pb::Listing& listing, const std::string& id) {
  Unit unit{.profile = {.id = id,
                        .name = listing.name(),
                        .type = IdFrom(listing.has_type() ? listing.type() : listing.name()),
                        .character = listing.role() == pb::ROLE_CHARACTER,
                        .limit = listing.limit(),
                        .cavalry = listing.cavalry() || listing.light_cavalry(),
                        .wounds = std::max(1, listing.wounds()),
                        .leadership = listing.leadership(),
                        .rank = listing.rank(),
                        .wizard_level = listing.wizard_level(),
                        .light_cavalry = listing.light_cavalry(),
                        .war_machine = listing.war_machine(),
                        .undead = listing.undead(),
                        .necromancer = listing.necromancer(),
                        .regenerates = listing.regenerates()},
            .models = listing.models(),
            .points = listing.points(),
            .gear = {.inedible = listing.inedible()}};
  const auto taken = [&](const std::string& item) { return unit.gear.Find(item) != nullptr; };
  for (const pb::ItemListing& item : listing.items()) {
    unit.gear.items.push_back(
        {FreeId(IdFrom(item.name()), taken), item.name(), item.points(), item.uses()});
  }
  return unit;
}

// The reverse of UnitFrom. It leaves out each field that has its usual value.
pb::Listing ListingOf(const Unit& unit) {
  const Profile& profile = unit.profile;
  pb::Listing listing;
  listing.set_name(profile.name);
  listing.set_models(unit.models);
  listing.set_points(unit.points);
  listing.set_role(profile.character ? pb::ROLE_CHARACTER : pb::ROLE_TROOPS);
  if (profile.type != IdFrom(profile.name)) listing.set_type(profile.type);
  if (profile.limit > 0) listing.set_limit(profile.limit);
  if (profile.wounds > 1) listing.set_wounds(profile.wounds);
  if (profile.leadership > 0) listing.set_leadership(profile.leadership);
  if (profile.rank != pb::RANK_UNSPECIFIED) listing.set_rank(profile.rank);
  if (profile.wizard_level > 0) listing.set_wizard_level(profile.wizard_level);
  if (unit.gear.inedible > 0) listing.set_inedible(unit.gear.inedible);
  listing.set_cavalry(profile.cavalry);
  listing.set_light_cavalry(profile.light_cavalry);
  listing.set_war_machine(profile.war_machine);
  listing.set_undead(profile.undead);
  listing.set_necromancer(profile.necromancer);
  listing.set_regenerates(profile.regenerates);
  for (const Item& item : unit.gear.items) {
    pb::ItemListing& listed = *listing.add_items();
    listed.set_name(item.name);
    listed.set_points(item.points);
    if (item.uses > 0) listed.set_uses(item.uses);
  }
  return listing;
}

// Null if the seat has stood down no unit that goes by `id`.
const Unit* StoodDown(const GameView& game, const std::string& id) {
  const auto& stood_down = Casualties::In(game).state().stood_down;
  const auto idle = stood_down.find(game.seat());
  return idle == stood_down.end() ? nullptr : idle->second.Find(id);
}

// The unit that goes by `id` in the army's roster, or else one that the seat has stood down.
const Unit* Forerunner(const GameView& game, const std::string& army, const std::string& id) {
  const Unit* unit = Casualties::In(game).FindUnit(army, id);
  return unit != nullptr ? unit : StoodDown(game, id);
}

// Filing a unit again heals no wound, refills no item and lifts no mark.
void Inherit(const Unit& before, Unit& unit) {
  unit.unavailable = std::min(before.unavailable, unit.models);
  unit.shortage = std::min(before.shortage, unit.profile.wounds - 1);
  for (Item& item : unit.gear.items) {
    const Item* same = before.gear.Find(item.id);
    if (same == nullptr) continue;
    item.used = std::clamp(item.uses - 1, 0, same->used);
    item.back_turn = same->back_turn;
  }
  if (before.profile.character != unit.profile.character) return;
  unit.identity = before.identity;
  if (unit.profile.character || unit.profile.HasChampion()) unit.leader = before.leader;
}

// The units of `before`, and any stood-down unit whose place is taken by one that comes or goes.
std::vector<const Unit*> UnitsAtStake(const GameView& game, const Roster& before,
                                      const Roster& after) {
  std::vector<const Unit*> units;
  for (const Unit& unit : before.units) {
    units.push_back(&unit);
    const std::string& id = unit.profile.id;
    if (after.Find(id) == nullptr) units.push_back(StoodDown(game, id));
  }
  for (const Unit& unit : after.units) {
    const std::string& id = unit.profile.id;
    if (before.Find(id) == nullptr) units.push_back(StoodDown(game, id));
  }
  std::erase(units, nullptr);
  return units;
}

// What it would matter to give to the wrong unit, in words.
std::vector<std::string> HistoryOf(const GameView& game, const Unit& unit) {
  std::vector<std::string> history;
  const auto* observer = game.hooks().battle_observer;
  for (const std::string& identity : {unit.identity, unit.leader}) {
    if (observer != nullptr)
      std::ranges::move(observer->HonoursInWords(identity), std::back_inserter(history));
  }
  if (unit.shortage > 0) history.push_back(Count(unit.shortage, "wound") + " lost");
  if (unit.unavailable > 0) history.push_back(Count(unit.unavailable, "model") + " unavailable");
  for (const Item& item : unit.gear.items) {
    if (item.used > 0 || !item.at_hand()) history.push_back(item.name + " used");
  }
  return history;
}

// Without its name and type, and without a champion, who may have fallen since it was filed.
common::UnitSize SizeOf(const Unit& unit) {
  const Profile& its = unit.profile;
  std::string traits = absl::StrCat(its.character, its.cavalry, its.light_cavalry, its.war_machine,
                                    its.undead, its.wizard_level, " ", its.wounds);
  for (const Item& item : unit.gear.items) absl::StrAppend(&traits, " ", item.id);
  return {its.name, unit.models, unit.points, traits};
}

common::UnitOnFile OnFile(const GameView& game, const Unit& unit, bool stood_down) {
  std::vector<std::string> facts = HistoryOf(game, unit);
  const bool has_history = !facts.empty();
  facts.insert(facts.begin(), {Count(unit.models, "model"), Count(unit.points, "point")});
  if (stood_down) facts.emplace_back("on no roster now");
  return {SizeOf(unit), unit.profile.id, absl::StrJoin(facts, ", "), has_history, stood_down};
}

// The ids of a roster's units, in order.
std::vector<std::string> IdsFor(const GameView& game, const pb::Roster& roster) {
  std::vector<std::string> ids(roster.units_size());
  const bool matched = game.edition() >= kUnitsToldApartEdition;
  if (matched) ids = MatchingOf(game, roster).Ids();
  std::set<std::string> used(ids.begin(), ids.end());
  // An id that was another unit's would bring that unit's history with it.
  const auto taken = [&](const std::string& id) {
    return used.contains(id) ||
           (matched && (id == common::kNewUnit || Forerunner(game, roster.army(), id) != nullptr));
  };
  for (int row = 0; row < roster.units_size(); ++row) {
    if (ids[row].empty()) used.insert(ids[row] = FreeId(IdFrom(roster.units(row).name()), taken));
  }
  return ids;
}

}  // namespace

common::UnitMatching MatchingOf(const GameView& game, const pb::Roster& roster) {
  const Casualties& casualties = Casualties::In(game);
  const std::optional<ArmyInfo> army = game.map().FindArmy(roster.army());
  const bool own = army && army->seat == game.seat();
  std::vector<common::UnitOnFile> on_file;
  if (const Roster* standing = casualties.RosterOf(roster.army()); own && standing != nullptr) {
    for (const Unit& unit : standing->units) on_file.push_back(OnFile(game, unit, false));
  }
  const auto idle = casualties.state().stood_down.find(game.seat());
  if (own && idle != casualties.state().stood_down.end()) {
    for (const auto& [id, unit] : idle->second) {
      if (casualties.FindUnit(roster.army(), id) == nullptr)
        on_file.push_back(OnFile(game, unit, true));
    }
  }
  std::vector<common::UnitInList> listed;
  for (const pb::Listing& unit : roster.units())
    listed.push_back({SizeOf(UnitFrom(unit, "")), unit.was(), unit.type()});
  return {std::move(on_file), std::move(listed)};
}

Roster RosterAsFiled(const GameView& game, const pb::Roster& roster) {
  Roster filed;
  const std::vector<std::string> ids = IdsFor(game, roster);
  for (const pb::Listing& listing : roster.units()) {
    Unit& unit = filed.units.emplace_back(UnitFrom(listing, ids[filed.units.size()]));
    if (const Unit* before = Forerunner(game, roster.army(), unit.profile.id)) {
      Inherit(*before, unit);
    }
  }
  return filed;
}

pb::Roster CommandThatFiles(const std::string& army, const Roster& roster) {
  pb::Roster command;
  command.set_army(army);
  std::map<std::string, int> named;
  for (const Unit& unit : roster.units) ++named[NameKey(unit.profile.name)];
  for (const Unit& unit : roster.units) {
    pb::Listing& listing = *command.add_units() = ListingOf(unit);
    if (named[NameKey(unit.profile.name)] > 1) listing.set_was(unit.profile.id);
  }
  return command;
}

std::string HonoursLostBy(const GameView& game, const pb::Roster& roster) {
  const auto* observer = game.hooks().battle_observer;
  const std::optional<ArmyInfo> army = game.map().FindArmy(roster.army());
  if (observer == nullptr || !army || army->seat != game.seat()) return "";
  const Roster none;
  const Roster* before = Casualties::In(game).RosterOf(roster.army());
  const Roster after = RosterAsFiled(game, roster);
  std::set<std::string> kept;
  for (const Unit& unit : after.units) {
    kept.insert(unit.identity);
    kept.insert(unit.leader);
  }

  std::vector<std::string> losers;
  for (const Unit* unit : UnitsAtStake(game, before == nullptr ? none : *before, after)) {
    std::vector<std::string> lost;
    for (const std::string& identity : {unit->identity, unit->leader}) {
      if (kept.contains(identity)) continue;
      std::ranges::move(observer->HonoursInWords(identity), std::back_inserter(lost));
    }
    if (!lost.empty()) losers.push_back(absl::StrCat(unit->profile.name, " (", Listed(lost), ")"));
  }
  return Listed(losers);
}

}  // namespace muster::rules::casualties
