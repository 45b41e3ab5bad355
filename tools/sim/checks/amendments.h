// Amendments, checked against a twin campaign that was played right the first time.
#pragma once

#include "sim/campaign.h"
#include "sim/players/form_filler.h"
#include "sim/random.h"

namespace muster::sim {

enum class Amended { kNotAtAll, kToTheSame, kByChange, kByDrop };

// Amends a recent command. The result must equal that of giving the corrected commands, from the
// start, to a campaign with the same dice; and if nothing was corrected, the state of play before.
absl::StatusOr<Amended> AmendAtRandom(const SimCampaign& campaign, FormFiller& filler,
                                      Random& random);

}  // namespace muster::sim
