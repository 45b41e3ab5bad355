// What the events of an ambush have built.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "muster/ambush/v1/events.helpers.h"

namespace muster::rules::ambush {

namespace pb = ::muster::ambush::v1;

// Victory points are counted in halves, since a vanguard unit escapes for half its points.
using HalfVp = int64_t;
constexpr HalfVp Halves(int64_t vp) { return 2 * vp; }

inline constexpr pb::Army kDefender = pb::ARMY_DEFENDER;
inline constexpr pb::Army kAttacker = pb::ARMY_ATTACKER;
constexpr pb::Army EnemyOf(pb::Army army) { return army == kDefender ? kAttacker : kDefender; }

// The place of an attacker that is in no brigade.
inline constexpr char kReserve[] = "reserve";

// A unit or a character.
struct Unit {
  std::string id;
  std::string filed_as;
  std::string name;  // As filed, with its seat after it if it has a namesake.
  std::string seat;
  pb::Army army = pb::ARMY_UNSPECIFIED;
  pb::Type type = pb::TYPE_UNSPECIFIED;
  int full_stands = 0;
  int64_t points = 0;
  bool flies = false;
  bool general = false;

  std::string zone;
  pb::Status status = pb::STATUS_ON_TABLE;
  int stands = 0;
  HalfVp conceded = 0;  // To the enemy, for its losses.
  HalfVp earned = 0;    // For its own army, by escaping.

  bool is_character() const { return type == pb::TYPE_CHARACTER; }
  bool on_table() const { return status == pb::STATUS_ON_TABLE; }
  bool operator==(const Unit&) const = default;
};

// One player's part of an army.
struct Force {
  pb::Army army = pb::ARMY_UNSPECIFIED;
  bool deployed = false;
  std::vector<int> sections;
  bool operator==(const Force&) const = default;
};

// Two tokens, of which one is an outrider and the other a bluff.
struct TokenPair {
  std::string seat;
  std::string zone;
  std::string unit;  // This and `real` are the seat's secret until the attacker has deployed.
  int real = 0;
  bool operator==(const TokenPair&) const = default;
};

struct Wagon {
  std::string id;
  std::string zone;
  pb::Status status = pb::STATUS_ON_TABLE;
  int roll = 0;
  int64_t vp = 0;
  bool operator==(const Wagon&) const = default;
};

struct State {
  pb::Phase phase = pb::PHASE_COLUMN;
  std::map<std::string, Force> forces;  // By seat.
  std::vector<Unit> units;
  std::map<int, TokenPair> tokens;  // By the odd number.
  bool revealed = false;
  std::vector<Wagon> wagons;
  std::map<pb::Army, int64_t> awards;

  pb::Army first = pb::ARMY_UNSPECIFIED;
  pb::Army willing_to_stop = pb::ARMY_UNSPECIFIED;
  pb::Cause stopped_by = pb::CAUSE_UNSPECIFIED;
  pb::Army gave_way = pb::ARMY_UNSPECIFIED;
  bool operator==(const State&) const = default;
};

// The unit or wagon with this id. Throws std::out_of_range if there is none.
template <typename Items>
auto& WithId(Items& items, const std::string& id) {
  size_t at = 0;
  while (items.at(at).id != id) ++at;
  return items[at];
}

}  // namespace muster::rules::ambush
