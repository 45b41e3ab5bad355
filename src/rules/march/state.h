// Where a march campaign stands. Points are not here: they are accounts in the books.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "muster/march/v1/events.helpers.h"
#include "rules/kit/map/army_list.h"
#include "rules/kit/time/deadlines.h"

namespace muster::rules::march {

namespace pb = ::muster::march::v1;

using Ids = std::vector<std::string>;

struct Realm {
  std::string home;
  std::set<std::string> allies;
  std::set<std::string> consents;  // The seats with which it would ally.
  bool out = false;
  bool operator==(const Realm&) const = default;
};

// A castle or a city.
struct Site {
  pb::Site kind = pb::SITE_CASTLE;
  std::string owner;
  bool operator==(const Site&) const = default;
};

struct Leader {
  pb::Rank rank = pb::RANK_UNSPECIFIED;
  int leadership = 0;
  auto operator<=>(const Leader&) const = default;
};

struct Step {
  std::string hex;  // To enter; empty for an activity.
  pb::Activity activity = pb::ACTIVITY_UNSPECIFIED;
  int mp = 0;  // 0 for as long as it takes, or all that are left.
  bool operator==(const Step&) const = default;
};

struct Plan {
  std::vector<Step> steps;
  int forced = 0;
  bool press_on = false;
  bool operator==(const Plan&) const = default;
};

// Part of a formation: some models of one unit, or points that no roster lists.
struct Pick {
  std::string army;
  std::string unit;
  int models = 0;
  int64_t cost = 0;  // Of each model, without a roster.
  int64_t points = 0;

  static Pick From(const pb::Pick& stored);
  pb::Pick Stored() const;
  bool operator==(const Pick&) const = default;
};
using Picks = std::vector<Pick>;

struct Formation {
  std::string id;
  std::string name;
  std::string seat;
  std::string race;
  bool garrison = false;

  // What was declared of it, which a roster overrules.
  std::vector<Leader> leaders;
  bool light_cavalry = false;
  int64_t inedible = 0;

  std::string at;
  std::string came_from;  // Empty if it did not come through a hex side.
  int64_t arrived = 0;    // Lower for those that came to their hex earlier.
  bool supplied = true;
  Ids supply_line;
  int eaten_mp = 0;  // This turn.
  int battles = 0;   // This turn.
  int tolls_paid = 0;

  // The rest is its seat's secret, or resting could be told from preparing an ambush.
  int ep = 0;
  bool fortified = false;
  int prepared = 0;  // MP spent preparing an ambush this turn.
  int lingered = 0;  // MP spent in its hex this turn.
  std::string paying_for;
  int paid = 0;  // In quarters of an MP.
  Plan plan;
  Picks meal;

  bool operator==(const Formation&) const = default;
};

// What a seat still owes for an overrun.
struct Toll {
  std::string hex;
  std::string seat;
  int64_t points = 0;
  Picks picks;  // Toward it so far, and the seat's secret.
  bool operator==(const Toll&) const = default;
};

struct Stance {
  std::string hex;
  std::string seat;
  pb::Stance stance = pb::STANCE_UNSPECIFIED;
  std::string with;
  bool operator==(const Stance&) const = default;
};

struct AmbushTest {
  std::string army;
  int leadership = 0;
  std::vector<std::pair<std::string, int>> modifiers;
  int roll = 0;
  bool passed = false;
  bool operator==(const AmbushTest&) const = default;
};

struct SewerForce {
  int64_t points = 0;
  Picks picks;        // Its seat's secret.
  int game_turn = 0;  // Of its last test.
  pb::Emergence emergence = pb::EMERGENCE_UNSPECIFIED;
  bool operator==(const SewerForce&) const = default;
};

// What these rules add to an open battle.
struct Engagement {
  int day = 0;
  pb::Scenario scenario = pb::SCENARIO_MEETING_ENGAGEMENT;
  Ids principals;  // The seats that defend, ambush, break through or surprise.
  Ids ready;       // The formations that lie in ambush, or are fortified.
  bool walls = false;
  AmbushTest ambush;
  std::map<std::string, int> last_tested;    // The game turn of each seat's last reinforcing test.
  std::map<std::string, int> flanking;       // The game turn on which each formation arrived.
  std::map<std::string, SewerForce> sewers;  // By seat.
  bool operator==(const Engagement&) const = default;
};

// What one of the day's battles means for withdrawing.
struct Aftermath {
  Ids repulsed;
  Ids through;
  bool operator==(const Aftermath&) const = default;
};

// One seat's ways out of one hex.
struct Slip {
  std::string hex;
  std::string seat;
  Ids exits;
  bool must = false;
  bool through = false;
  bool operator==(const Slip&) const = default;
};

struct State {
  pb::Phase phase = pb::PHASE_BETWEEN_TURNS;
  int day = 0;
  std::map<std::string, Realm> realms;  // By seat.
  std::map<std::string, Site> sites;    // By hex.
  ArmyList<Formation> formations;
  int64_t arrivals = 0;

  std::vector<Toll> tolls;
  Deadline tolls_due;
  std::vector<Stance> stances;
  std::map<std::string, Engagement> engagements;  // By battle.
  std::map<std::string, Aftermath> aftermaths;    // By hex.
  std::vector<Slip> slips;
  int64_t arrivals_at_slips = 0;
  Ids broke_through;  // The formations that have just done so.

  bool operator==(const State&) const = default;
};

}  // namespace muster::rules::march
