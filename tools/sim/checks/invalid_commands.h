// The commands that people get wrong.
#pragma once

#include "sim/campaign.h"
#include "sim/players/form_filler.h"
#include "sim/random.h"

namespace muster::sim {

// Makes an invalid variant of a good command, and checks that it changes nothing. Some variants are
// still valid; those are only previewed. Either way the form must have predicted the answer.
absl::Status CheckInvalidCommand(const SimCampaign& campaign, const Filled& good,
                                 const Observation& observation, Random& random);

}  // namespace muster::sim
