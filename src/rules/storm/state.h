// Where a Storm campaign stands. Each side's CP, and each army's points, are in the ledger's books.
#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "muster/storm/v1/commands.helpers.h"
#include "muster/storm/v1/events.helpers.h"
#include "rules/kit/map/army_list.h"

namespace muster::rules::storm {

namespace pb = ::muster::storm::v1;

struct Territory {
  std::string owner;  // Empty if it is unclaimed.
  int defence = 0;
  int taken_in = 0;  // The turn; its specials serve its owner from the next.
  bool operator==(const Territory&) const = default;
};

struct Army {
  std::string id;
  std::string seat;
  std::string at;  // Empty once it is destroyed.
  pb::Status status = pb::STATUS_FIT;

  // How it came to be there.
  std::string came_from;  // Empty if it started there, or a referee put it there.
  int arrived_in = 0;
  bool retreated = false;

  // This turn.
  int tries = 0;
  bool halted = false;
  std::set<std::string> free_moves_tried;  // The territories.

  bool fit() const { return status == pb::STATUS_FIT; }
  bool destroyed() const { return status == pb::STATUS_DESTROYED; }
  bool operator==(const Army&) const = default;
};

struct Faction {
  // What spies have done for next turn.
  int cp_next_turn = 0;
  int forced_moves_next_turn = 0;

  // This turn.
  int spies = 0;
  int forced_moves = 0;
  int heroes_to_name = 0;
  std::vector<std::string> absent_heroes;
  std::string ally;
  std::string ally_battle;

  int64_t size_proposed = 0;
  bool operator==(const Faction&) const = default;
};

// Something that a side's CP pay for.
struct Work {
  std::string seat;
  pb::Action action = pb::ACTION_UNSPECIFIED;
  std::string army;
  std::string territory;
  std::string to;
  auto operator<=>(const Work&) const = default;
};

inline Work WorkOf(const pb::CpSpent& spent) {
  const pb::Work& work = spent.work();
  return {spent.seat(), work.action(), work.army(), work.territory(), work.to()};
}

// A territory that holds armies of both sides.
struct Contest {
  std::string territory;
  std::string attacker;  // The side whose entry began it.
  bool operator==(const Contest&) const = default;
};

struct Retreat {
  std::string army;
  std::string battle;
  bool in_good_order = false;
  bool operator==(const Retreat&) const = default;
};

// A route's two ends, in either order, as one key.
inline std::pair<std::string, std::string> RouteKey(const std::string& a, const std::string& b) {
  return std::minmax(a, b);
}

struct State {
  std::map<std::string, Territory> territories;
  ArmyList<Army> armies;  // A destroyed one stays in the list.
  std::map<std::string, Faction> sides;
  std::map<std::pair<std::string, std::string>, int> roads;  // How many each route has.
  std::map<Work, int> works;                                 // The CP paid toward each so far.
  int64_t size_agreed = 0;                                   // 0 while it is that of the settings.

  pb::Phase phase = pb::PHASE_BETWEEN_TURNS;
  std::string go;
  int goes = 0;                   // Those that have ended this turn.
  int passes = 0;                 // In a row.
  std::vector<Contest> contests;  // In the order that they arose.
  std::vector<Retreat> retreats;

  const std::string& EnemyOf(const std::string& seat) const {
    return (sides.begin()->first == seat ? *sides.rbegin() : *sides.begin()).first;
  }
  bool operator==(const State&) const = default;
};

}  // namespace muster::rules::storm
