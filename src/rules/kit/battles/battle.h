// A battle, from when it arises until its result takes effect.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "muster/battles/v1/commands.helpers.h"
#include "muster/battles/v1/events.helpers.h"
#include "rules/kit/time/deadlines.h"

namespace muster::rules::battles {

namespace pb = ::muster::battles::v1;

struct Side {
  std::string seat;
  std::vector<std::string> armies;
  std::string team;  // Sides with the same team win and lose together. Empty if it stands alone.
  bool operator==(const Side&) const = default;
};

// Some models of one unit that fell, and whatever else befell it.
struct Fallen {
  std::string army;
  std::string unit;  // Its id in the roster; without one, the troop type's name.
  int models = 0;
  int64_t cost = 0;  // Of each, without a roster.

  int burned = 0;  // Those of `models` whose regeneration was cancelled.
  int wounds = 0;  // That roll one by one, with the fallen's. 0 will do if only whole models fell.
  bool champion = false;  // He is one of `models`.
  bool routed = false;
  std::set<std::string> destroyed;  // Items.
  std::map<std::string, int> used;  // The times, by item.

  static Fallen From(const pb::Toll& stored);
  pb::Toll Stored() const;
  bool operator==(const Fallen&) const = default;
};

// How one game went.
struct Result {
  std::string winner;                                 // Empty for a draw.
  std::map<std::string, int64_t> losses;              // By army; none is 0.
  std::map<std::string, std::vector<Fallen>> fallen;  // By seat, and secret to it.
  std::set<std::string> major;                        // The seats whose loss was major.
  std::string grade;                                  // One of a club's own.
  std::map<std::string, int64_t> scores;              // By seat, if they were given.
  std::map<std::string, std::string> players;  // The member who played for each seat, if known.

  int game_number = 1;  // Its number in the battle.
  int version = 1;      // One more than the reports of that game that it has replaced.
  std::string author;   // The member who reported it. Empty for a ruling, and in old events.
  bool operator==(const Result&) const = default;
};

// A result that does not count yet.
struct Report {
  Result result;
  std::string seat;              // That reported it.
  std::set<std::string> agreed;  // The seats that stand by it.
  bool contested = false;
  bool operator==(const Report&) const = default;
};

struct Volunteer {
  std::string seat;
  std::string player;
  bool operator==(const Volunteer&) const = default;
};

// `seat` and its team-mates, in the order of `sides`.
std::vector<std::string> TeamOf(const std::vector<Side>& sides, const std::string& seat);

struct Battle {
  std::string id;
  std::string place;
  int turn = 0;
  std::vector<Side> sides;
  Deadline due;
  int carried_in = 0;  // The last turn that was let end without it.
  std::vector<Volunteer> volunteers;

  int games = 1;
  std::map<std::string, int> games_proposed;  // By seat.
  std::vector<Report> reports;  // At most one for each game, in the order of the games.
  std::vector<Result> counted;  // In the order that they counted.
  pb::Basis basis = pb::BASIS_PLAYED;

  // Its result is known, though it may have to wait for an earlier battle's.
  bool decided() const { return std::ssize(counted) >= games; }
  // Some game has been reported.
  bool begun() const { return !reports.empty() || !counted.empty(); }

  // Null if that game has none. Game 0 is the first that has one.
  const Report* ReportOf(int game_number) const;
  bool HasCounted(int game_number) const;
  // Each is more than `games` if there is none.
  int FirstUncounted() const;
  int FirstUnreported() const;

  // Null if `seat` has no part in it.
  const Side* SideOf(const std::string& seat) const;
  bool Involves(const std::string& army) const;
  // Whether two seats are one, or fight on one team.
  bool Together(const std::string& seat, const std::string& other) const;

  // The seat that won more games than any other; empty if there is none.
  std::string Winner() const;
  // Whether the seat's loss was major in most of the games.
  bool LostHeavily(const std::string& seat) const;
  // Whether `seat` has listed fallen that are still to be rolled for.
  bool HasListed(const std::string& seat) const;
  // What `army` has listed in the games that count. Numbers are averaged and rounded down, and
  // anything else holds if it did in most of the games.
  std::vector<Fallen> FallenOf(const std::string& army) const;

  bool operator==(const Battle&) const = default;
};

}  // namespace muster::rules::battles
