// The commands that people get wrong.
#pragma once

#include "sim/campaign.h"
#include "sim/players/form_filler.h"
#include "sim/random.h"

namespace muster::sim {

// Spoils a good order in one way, and checks that it changes nothing. Some spoilt orders are still
// good; those are only previewed. Either way the form must have foretold the answer.
absl::Status CheckMistake(const SimCampaign& campaign, const Filled& good, const Snapshot& snapshot,
                          Random& random);

}  // namespace muster::sim
