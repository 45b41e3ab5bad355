// Real dice, typed in by the referee, that favour one face for each purpose. Runs of luck reach
// parts of the rules that fair dice all but never do.
#pragma once

#include "sim/campaign.h"
#include "sim/random.h"

namespace muster::sim {

// Gives a seat's or the referee's command with such dice, learning each roll from the refusal that
// names it. False, with nothing written, if the command rolls no dice or too many to type.
absl::StatusOr<bool> SubmitWithLoadedDice(const SimCampaign& campaign, const Member& giver,
                                          v1::Order command, Random& random);

}  // namespace muster::sim
