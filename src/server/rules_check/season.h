// One random season, played by a club that wants it to go on.
#pragma once

#include <cstdint>

#include "server/rules_check/sightings.h"
#include "server/rules_check/trial_campaign.h"

namespace muster::server::rules_check {

struct SeasonPlan {
  uint64_t seed = 0;
  int players = 0;  // Seats are added up to this many, if the rules have a verb for it.
};

struct SeasonResult {
  int commands = 0;
  bool ended = false;
};

// Plays until the campaign ends, cannot go on, reaches a limit, or is told to stop.
absl::StatusOr<SeasonResult> PlaySeason(const RulesFile& file, const SeasonPlan& plan,
                                        Sightings& sightings);

}  // namespace muster::server::rules_check
