// Shortens the commands that lead to a problem.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "server/rules_check/trial_campaign.h"

namespace muster::server::rules_check {

// The one further command that shows the problem in this campaign, if it is there. It may play on.
using ProblemProbe = std::function<std::optional<CommandLine>(TrialCampaign&)>;

// Takes out runs of `commands` for as long as `probe` still finds the problem after the rest,
// within a fixed amount of work. The result ends with the probe's command. It is empty if the probe
// does not find the problem even after all of them.
std::vector<CommandLine> Shrink(const RulesFile& file, const std::vector<CommandLine>& commands,
                                const ProblemProbe& probe);

// Gives `command`. If that is refused, and it answers a wait that now has other fields, such as a
// game with another id, it takes those and is given again.
absl::StatusOr<ShownEntries> GiveAdapted(CommandLine& command, TrialCampaign& campaign);

}  // namespace muster::server::rules_check
