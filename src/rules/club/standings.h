// The standings of the players and of the teams.
#pragma once

#include <string>
#include <vector>

#include "rules/club/rules.h"

namespace muster::rules::club {

// One player or team.
struct Standing {
  std::string key;  // Its seat, or its TeamKey.
  std::string name;
  std::vector<std::string> seats;  // A team's present players, or the player's own.
  Record record;
  bool left = false;
  int rank = 0;
  std::vector<int64_t> values;  // One for each of the settings' `ranking`.
};

// From the first. Those who have left come last.
using Standings = std::vector<Standing>;

Standings PlayerStandings(const GameView& game);
Standings TeamStandings(const GameView& game);
// Those that decide who wins the campaign.
Standings DecidingStandings(const GameView& game);

}  // namespace muster::rules::club
