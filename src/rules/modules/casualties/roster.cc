#include "rules/modules/casualties/roster.h"

#include <algorithm>

#include "base/name_lookup.h"

namespace muster::rules::casualties {

Profile Profile::RankAndFile() const {
  Profile plain = *this;
  if (!character) plain.rank = pb::RANK_UNSPECIFIED;
  return plain;
}

Profile Profile::From(const pb::Profile& stored) {
  return {.id = stored.id(),
          .name = stored.name(),
          .type = stored.type(),
          .character = stored.role() == pb::ROLE_CHARACTER,
          .limit = stored.limit(),
          .cavalry = stored.cavalry(),
          .wounds = std::max(1, stored.wounds()),
          .leadership = stored.leadership(),
          .rank = stored.rank(),
          .wizard_level = stored.wizard_level(),
          .light_cavalry = stored.light_cavalry(),
          .war_machine = stored.war_machine(),
          .undead = stored.undead(),
          .necromancer = stored.necromancer(),
          .regenerates = stored.regenerates()};
}

pb::Profile Profile::Stored() const {
  return Make<pb::Profile>({.id = id,
                            .name = name,
                            .type = type,
                            .role = character ? pb::ROLE_CHARACTER : pb::ROLE_TROOPS,
                            .limit = limit,
                            .cavalry = cavalry,
                            .wounds = wounds,
                            .leadership = leadership,
                            .rank = rank,
                            .wizard_level = wizard_level,
                            .light_cavalry = light_cavalry,
                            .war_machine = war_machine,
                            .undead = undead,
                            .necromancer = necromancer,
                            .regenerates = regenerates});
}

int64_t Gear::Points() const {
  int64_t points = inedible;
  for (const Item& item : items) points += item.points;
  return points;
}

const Item* Gear::Find(const std::string& id) const {
  const auto item = std::ranges::find(items, id, &Item::id);
  return item == items.end() ? nullptr : &*item;
}

Gear Gear::From(const pb::Gear& stored) {
  Gear gear{.inedible = stored.inedible()};
  for (const pb::Item& item : stored.items()) {
    gear.items.push_back(
        {item.id(), item.name(), item.points(), item.uses(), item.used(), item.back_turn()});
  }
  return gear;
}

pb::Gear Gear::Stored() const {
  pb::Gear stored;
  stored.set_inedible(inedible);
  for (const Item& item : items) {
    pb::Item& row = *stored.add_items();
    row.set_id(item.id);
    row.set_name(item.name);
    row.set_points(item.points);
    row.set_uses(item.uses);
    row.set_used(item.used);
    row.set_back_turn(item.back_turn);
  }
  return stored;
}

Unit Unit::From(const pb::Unit& stored) {
  Unit unit{.profile = Profile::From(stored.profile()),
            .models = stored.models(),
            .points = stored.points(),
            .unavailable = stored.unavailable(),
            .shortage = stored.shortage(),
            .gear = Gear::From(stored.gear()),
            .identity = stored.identity(),
            .leader = stored.leader()};
  unit.each = (unit.points - unit.gear.Points()) / std::max(1, unit.models);
  return unit;
}

pb::Unit Unit::Stored() const {
  pb::Unit stored;
  *stored.mutable_profile() = profile.Stored();
  stored.set_models(models);
  stored.set_points(points);
  stored.set_unavailable(unavailable);
  stored.set_shortage(shortage);
  *stored.mutable_gear() = gear.Stored();
  stored.set_identity(identity);
  stored.set_leader(leader);
  return stored;
}

int64_t Roster::Points() const {
  int64_t points = 0;
  for (const Unit& unit : units) points += unit.points;
  return points;
}

const Unit* Roster::Find(const std::string& id) const {
  for (const Unit& unit : units) {
    if (unit.profile.id == id) return &unit;
  }
  return nullptr;
}

std::string Roster::FreeUnitId(const std::string& id) const {
  return FreeId(id, [&](const std::string& taken) { return Find(taken) != nullptr; });
}

}  // namespace muster::rules::casualties
