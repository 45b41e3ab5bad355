#include "rules/modules/casualties/refiling.h"

#include <set>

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

}  // namespace

Roster RosterAsFiled(const GameView& game, const pb::Roster& roster) {
  Roster filed;
  std::set<std::string> ids;
  const auto taken = [&](const std::string& id) { return ids.contains(id); };
  for (const pb::Listing& listing : roster.units()) {
    Unit& unit = filed.units.emplace_back(UnitFrom(listing, FreeId(IdFrom(listing.name()), taken)));
    ids.insert(unit.profile.id);
    if (const Unit* before = Forerunner(game, roster.army(), unit.profile.id)) {
      Inherit(*before, unit);
    }
  }
  return filed;
}

pb::Roster CommandThatFiles(const std::string& army, const Roster& roster) {
  pb::Roster command;
  command.set_army(army);
  for (const Unit& unit : roster.units) *command.add_units() = ListingOf(unit);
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
