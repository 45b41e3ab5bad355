// The `expect` lines of an example, held against the referee's view.
#pragma once

#include "server/rules_check/trial_campaign.h"

namespace muster::server::rules_check {

// A refusal gives each value that differs, as it was expected and as it is.
absl::Status CheckExpectation(const ExpectLine& expect, const TrialCampaign& campaign);

}  // namespace muster::server::rules_check
