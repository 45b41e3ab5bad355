// Where a club's campaign stands. Balances are in the ledger's books, and open games in Battles.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "muster/club/v1/commands.helpers.h"
#include "muster/club/v1/events.helpers.h"
#include "muster/shared_map.h"
#include "rules/kit/time/deadlines.h"

namespace muster::rules::club {

namespace pb = ::muster::club::v1;

// What a counter or field holds.
struct Value {
  std::optional<int64_t> number;
  std::string text;

  bool operator==(const Value&) const = default;
};

struct Thing {
  std::string kind;
  std::string name;  // Empty for a place that goes by the map's name for it.
  std::string owner;
  std::string inside;
  std::map<std::string, Value> values;
  std::string at;  // For a piece that is on the map.

  bool operator==(const Thing&) const = default;
};

// How a player or a team has done.
struct Record {
  std::string team;  // For a team, its name.
  int64_t won = 0;
  int64_t drawn = 0;
  int64_t lost = 0;
  int64_t byes = 0;
  int64_t points = 0;
  int64_t score = 0;
  int64_t score_against = 0;

  int64_t played() const { return won + drawn + lost; }
  bool operator==(const Record&) const = default;
};

// How one player or team has done against another.
struct Meetings {
  int64_t games = 0;
  int64_t points = 0;

  bool operator==(const Meetings&) const = default;
};

struct Challenge {
  std::string seat;
  std::string opponent;
  std::string stake;

  bool operator==(const Challenge&) const = default;
};

struct DeckState {
  std::map<std::string, int> out;  // By card. It is secret if the deck is face down.
  int cards_out = 0;

  bool operator==(const DeckState&) const = default;
};

// A value that one script left for another.
struct Binding {
  std::string name;
  int type = 0;  // Which member of pb::Binding it was.
  Value value;

  bool operator==(const Binding&) const = default;
};

// An action that a player owes.
struct Choice {
  std::string seat;
  std::string action;
  std::string about;
  std::string what;
  std::vector<Binding> values;

  bool operator==(const Choice&) const = default;
};

// How often a player gave an action in the latest round in which they did.
struct Tally {
  int round = 0;
  int times = 0;

  bool operator==(const Tally&) const = default;
};

// Every collection is shared between copies, so that a command's cost does not grow with the club.
struct State {
  SharedMap<bool> left;       // By seat.
  SharedMap<Value> counters;  // By PairKey(seat, counter).

  SharedMap<Thing> things;
  SharedMap<bool> owned;     // By PairKey(owner, thing).
  SharedMap<bool> contents;  // By PairKey(holder, thing).
  SharedMap<int> counts;     // Of things, by CountKey.
  SharedMap<bool> by_kind;   // By PairKey(kind, PairKey(owner, thing)).
  SharedMap<bool> pieces;    // By PairKey(place, thing).
  int public_things = 0;
  int places = 0;  // Those of the map that have been made.

  SharedMap<Record> records;     // By seat, or by TeamKey.
  SharedMap<Meetings> meetings;  // By the PairKey of two of those.
  SharedMap<Challenge> challenges;
  SharedMap<int> arranged;  // How many games a referee has given two players, by their PairKey.
  SharedMap<bool> arranged_games;  // The ids of those games.

  // See ids.h.
  SharedMap<bool> used;    // By PairKey(series, id).
  SharedMap<int> highest;  // By series.

  SharedMap<DeckState> decks;

  std::string phase;
  Deadline due;
  std::vector<std::string> goes;  // The players who have yet to end their go, from the present one.

  SharedMap<Choice> choices;  // By ChoiceKey.
  SharedMap<Tally> actions;   // By PairKey(seat, action).

  bool operator==(const State&) const = default;
};

// Throws std::out_of_range if there is none, which only a log that was written elsewhere can cause.
const Thing& Existing(const State& state, const std::string& id);

// No id has a slash, so `PairKey(first, "")` is the prefix of all the pairs that start with
// `first`.
inline std::string PairKey(const std::string& first, const std::string& second) {
  return first + "/" + second;
}
inline std::string SecondOf(const std::string& key) { return key.substr(key.find('/') + 1); }

inline std::string LastOf(const std::string& key) { return key.substr(key.rfind('/') + 1); }
inline std::string ChoiceKey(const std::string& seat, const std::string& action,
                             const std::string& about) {
  return PairKey(seat, PairKey(action, about));
}

inline constexpr char kTeamPrefix[] = "team:";
std::string TeamKey(const std::string& team);

// A secret thing's id starts with who may see it and this, so that it can take no id that anyone
// else might want: `ash--map`, `referee--ash-curse`.
inline constexpr char kSecretMark[] = "--";
inline bool IsSecret(const std::string& thing) {
  return thing.find(kSecretMark) != std::string::npos;
}

// The limit that a thing counts against. Secret things are counted apart, so that no refusal tells
// of them.
inline std::string CountKey(const std::string& thing, const std::string& owner) {
  return IsSecret(thing) ? thing.substr(0, thing.find(kSecretMark)) + kSecretMark : owner;
}

}  // namespace muster::rules::club
