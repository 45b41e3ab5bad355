// Amendments, checked against a twin campaign that was played right the first time.
#pragma once

#include "sim/campaign.h"
#include "sim/players/form_filler.h"
#include "sim/random.h"

namespace muster::sim {

// Amends a recent command: changes its fields or its dice, drops it, or inserts another after it.
// The result must equal that of giving the corrected commands, from the start, to a campaign with
// the same dice. An amendment that changes nothing must be refused.
//
// Sometimes it makes a second edit, and then both at once, which must come to the same. One undo
// must take either back. It gives what it did, for the statistics: "amendments that drop a
// command".
absl::StatusOr<std::vector<std::string>> AmendAtRandom(const SimCampaign& campaign,
                                                       FormFiller& filler, Random& random);

}  // namespace muster::sim
