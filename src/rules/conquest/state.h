// Where a conquest campaign stands. Reserves and each army's points are in the ledger's books.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "muster/conquest/v1/events.helpers.h"
#include "rules/kit/containers/shared_vector.h"
#include "rules/kit/map/army_list.h"
#include "rules/kit/time/deadlines.h"

namespace muster::rules::conquest {

namespace pb = ::muster::conquest::v1;

struct Country {
  std::string home;
  pb::Alignment alignment = pb::ALIGNMENT_NEUTRAL;
  bool undead = false;
  bool has_marched = false;  // Its first orders have opened, so its declaration stands.
  bool out = false;
  std::string team;  // Its name. Empty for a country that stands alone.
  bool operator==(const Country&) const = default;
};

// An explored hex.
struct Land {
  std::string terrain;
  std::string ground;
  int64_t mine = 0;
  std::string owner;
  bool ever_owned = false;
  bool operator==(const Land&) const = default;
};

struct Army {
  std::string id;
  std::string name;
  std::string seat;
  std::string at;
  bool cavalry = false;
  bool levy = false;              // Called to arms, and yet to fight.
  bool sheltering = false;        // For as long as its hex stays contested.
  std::string came_from;          // For as long as that matters to an enemy's retreat.
  std::vector<std::string> path;  // What is left of its move, while the moves are made.
  bool operator==(const Army&) const = default;
};

struct Retreat {
  std::string army;
  std::string battlefield;
  int hexes = 0;  // Still to go.
  bool beaten = false;
  std::vector<std::string> barred;
  bool may_shelter = true;
  bool operator==(const Retreat&) const = default;
};

struct Gift {
  std::string seat;
  int64_t points = 0;
  bool operator==(const Gift&) const = default;
};

// A special character, who is its seat's secret until it falls.
struct Character {
  std::string id;
  std::string name;
  std::string seat;
  std::string army;
  int64_t points = 0;
  int fell_in = 0;  // The turn; 0 while in the army.
  bool operator==(const Character&) const = default;
};

struct Treaty {
  std::string id;
  std::string name;
  std::vector<std::string> members;
  std::set<std::string> awaited;  // Those that have yet to accept.
  int turns = 0;
  int first_turn = 0;
  int64_t penalty = 0;
  bool pact = true;
  std::string terms;

  bool in_force() const { return awaited.empty(); }
  int last_turn() const { return first_turn + turns - 1; }
  bool Binds(const std::string& seat) const { return std::ranges::count(members, seat) > 0; }
  bool operator==(const Treaty&) const = default;
};

struct PastTreaty {
  Treaty treaty;
  pb::Lapse lapse = pb::LAPSE_UNSPECIFIED;
  bool operator==(const PastTreaty&) const = default;
};

struct Debt {
  std::string debtor;
  std::string creditor;
  int64_t points = 0;
  bool operator==(const Debt&) const = default;
};

struct State {
  std::map<std::string, Country> countries;
  std::map<std::string, Land> lands;         // By hex.
  std::map<std::string, std::string> names;  // Of the hexes that have been given one.
  ArmyList<Army> armies;
  std::map<std::string, Gift> gifts;  // By hex.
  std::vector<Character> characters;
  std::map<std::string, std::string> dead;  // The names that no one may buy, by id.
  std::vector<Treaty> treaties;             // Proposed, or in force.
  SharedVector<PastTreaty> past_treaties;
  std::vector<Debt> debts;  // Oldest first.

  pb::Phase phase = pb::PHASE_BETWEEN_TURNS;
  std::set<std::string> entered;  // The hexes entered since calls to arms were last asked for.
  std::set<std::string> calls;    // The hexes where one may be made now.
  std::string drawn;              // The hex whose sides are to withdraw or remain.
  std::vector<Retreat> retreats;
  std::vector<std::string> advances;  // The armies that may.
  Deadline choices_due;

  bool operator==(const State&) const = default;
};

}  // namespace muster::rules::conquest
