// Plays the examples of a rules file.
#pragma once

#include <optional>

#include "muster/v1/file_service.pb.h"
#include "server/rules_check/trial_campaign.h"

namespace muster::server::rules_check {

// The first line of example `index` that does not hold, if there is one. CANCELLED if it was told
// to stop before its end.
absl::StatusOr<std::optional<v1::RulesProblem>> PlayExample(const RulesFile& file, int index);

}  // namespace muster::server::rules_check
