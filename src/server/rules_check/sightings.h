// What random seasons have shown so far, each thing once and with the commands that led to it.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/rules_check/form_filler.h"

namespace muster::server::rules_check {

// A moment of a season, and the command that shows something there.
struct Sighting {
  std::vector<CommandLine> before;  // Each with the faces that it had.
  std::optional<CommandLine> command;
};

struct ScriptErrorSighting : Sighting {
  ScriptError error;
};

// Its `command` has only the verb, and the fields that the wait gave.
struct DeadEndSighting : Sighting {
  v1::Waiting waiting;
  v1::Refusal refusal;
};

struct RefusalSighting : Sighting {
  v1::Refusal refusal;
  int times = 0;
};

struct ActionRecord {
  bool possible = false;
  std::map<std::string, RefusalSighting> refusals;  // By CauseKey, until it is possible.
};

struct Sightings {
  std::map<std::string, ScriptErrorSighting> script_errors;  // By ScriptError::key.
  std::map<std::string, DeadEndSighting> dead_ends;          // By the first verb that is awaited.
  std::map<std::string, ActionRecord> actions;               // By verb.
  int seasons_cut_short = 0;      // By a script that failed, or a wait that nobody could end.
  std::set<std::string> by_hand;  // The verbs with which a player could change a purse or a thing.
};

}  // namespace muster::server::rules_check
