// An army's units, and the models that are on their way back to them.
#pragma once

#include <string>
#include <vector>

#include "muster/casualties/v1/commands.helpers.h"
#include "muster/casualties/v1/events.helpers.h"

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
  int wounds = 1;      // Of each model.
  int leadership = 0;  // 0 if the roster does not say.
  pb::Rank rank = pb::RANK_UNSPECIFIED;
  int wizard_level = 0;
  bool light_cavalry = false;
  bool war_machine = false;
  bool undead = false;
  bool necromancer = false;
  bool regenerates = false;

  bool HasChampion() const { return !character && rank != pb::RANK_UNSPECIFIED; }
  // That of one of its models who is not a regiment's champion.
  Profile RankAndFile() const;

  static Profile From(const pb::Profile& stored);
  pb::Profile Stored() const;
  bool operator==(const Profile&) const = default;
};

struct Item {
  std::string id;
  std::string name;
  int64_t points = 0;
  int uses = 0;  // 0 for any number.
  int used = 0;
  int back_turn = 0;  // When its replacement comes; 0 if it is at hand.

  bool at_hand() const { return back_turn == 0; }
  bool operator==(const Item&) const = default;
};

// What a unit has besides its models.
struct Gear {
  std::vector<Item> items;
  int64_t inedible = 0;

  int64_t Points() const;
  // Null if there is none.
  const Item* Find(const std::string& id) const;

  static Gear From(const pb::Gear& stored);
  pb::Gear Stored() const;
  bool operator==(const Gear&) const = default;
};

struct Unit {
  Profile profile;
  int models = 0;
  int64_t points = 0;  // With its gear.
  int64_t each = 0;
  int unavailable = 0;
  int shortage = 0;  // Wounds lost for good, short of a whole model.
  Gear gear;
  std::string identity;  // These two are as in RosterUnit.
  std::string leader;

  int available() const { return models - unavailable; }
  // A model costs its share of the unit. The gear and any remainder stay with the last one.
  int64_t CostOf(int some) const { return some < models ? some * each : points; }
  // The wounds of `some` models, of which the first to fall is the one that is short.
  int WoundsOf(int some) const { return some == 0 ? 0 : some * profile.wounds - shortage; }

  static Unit From(const pb::Unit& stored);
  pb::Unit Stored() const;
  bool operator==(const Unit&) const = default;
};

struct Roster {
  std::vector<Unit> units;
  size_t filing = 0;  // A hash of how it was last filed, which tells one filing from another.

  int64_t Points() const;
  // Null if there is none.
  const Unit* Find(const std::string& id) const;
  // `id`, or the like of it that no unit here has.
  std::string FreeUnitId(const std::string& id) const;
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
  Gear gear;
  bool operator==(const Replacement&) const = default;
};

}  // namespace muster::rules::casualties
