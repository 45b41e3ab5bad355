// A referee's changes from now on, made at random.
#pragma once

#include "sim/campaign.h"
#include "sim/random.h"

namespace muster::sim {

// The rules are free to refuse either of these.
absl::StatusOr<v1::AdjustRequest> RandomPosting(const SimCampaign& campaign, Random& random);
absl::StatusOr<v1::AdjustRequest> RandomChangeOfSettings(const SimCampaign& campaign,
                                                         Random& random);

}  // namespace muster::sim
