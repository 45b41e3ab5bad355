// An army's units, and the models that are on their way back to them.
#pragma once

#include <string>
#include <vector>

#include "muster/casualties/v1/events.pb.h"

namespace muster::rules::casualties {

namespace pb = ::muster::casualties::v1;

// What a unit is, whatever its size.
struct Profile {
  std::string id;
  std::string name;
  std::string type;
  bool character = false;
  int limit = 0;  // The most regiments of its type; 0 for any number.
  bool cavalry = false;

  static Profile From(const pb::Profile& stored);
  pb::Profile Stored() const;
  bool operator==(const Profile&) const = default;
};

struct Unit {
  Profile profile;
  int models = 0;
  int64_t points = 0;
  int64_t each = 0;
  int unavailable = 0;

  // A model costs its share of the unit, and the remainder stays with the last one.
  int64_t CostOf(int some) const { return some < models ? some * each : points; }
  pb::Unit Stored() const;
  bool operator==(const Unit&) const = default;
};

struct Roster {
  std::vector<Unit> units;

  int64_t Points() const;
  // Null if there is none.
  const Unit* Find(const std::string& id) const;
  bool operator==(const Roster&) const = default;
};

// One model, pending until its turn and then ready at its home.
struct Replacement {
  std::string id;
  std::string army;  // That lost it.
  Profile profile;
  int64_t points = 0;
  int lost_turn = 0;
  int ready_turn = 0;
  std::string home;
  bool operator==(const Replacement&) const = default;
};

}  // namespace muster::rules::casualties
