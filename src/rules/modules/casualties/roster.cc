#include "rules/modules/casualties/roster.h"

namespace muster::rules::casualties {

Profile Profile::From(const pb::Profile& stored) {
  return {stored.id(),    stored.name(),   stored.type(), stored.role() == pb::ROLE_CHARACTER,
          stored.limit(), stored.cavalry()};
}

pb::Profile Profile::Stored() const {
  pb::Profile stored;
  stored.set_id(id);
  stored.set_name(name);
  stored.set_type(type);
  stored.set_role(character ? pb::ROLE_CHARACTER : pb::ROLE_TROOPS);
  stored.set_limit(limit);
  stored.set_cavalry(cavalry);
  return stored;
}

pb::Unit Unit::Stored() const {
  pb::Unit stored;
  *stored.mutable_profile() = profile.Stored();
  stored.set_models(models);
  stored.set_points(points);
  stored.set_unavailable(unavailable);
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

}  // namespace muster::rules::casualties
