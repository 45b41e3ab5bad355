// Fills in a form at random, from nothing but what the form offers.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "server/rules_check/random.h"
#include "server/rules_check/script_errors.h"
#include "server/rules_check/trial_campaign.h"

namespace muster::server::rules_check {

struct FilledForm {
  CommandLine command;                 // As complete as it could be made.
  std::optional<v1::Refusal> refusal;  // Why its form says that it would be refused.
  bool has_free_text = false;          // Other words might have been accepted.
  // Those that its forms showed on the way, each with the command that shows it.
  std::vector<std::pair<ScriptError, CommandLine>> script_errors;
};

// Goes on from the fields that `start` has. It gives up after `tries` that its form refuses.
FilledForm FillForm(const CommandLine& start, int tries, const TrialCampaign& campaign,
                    Random& random);

// `command` with some value, allowed or not, in each field that it needs. It is then refused for
// what is wrong, and not for what is missing.
CommandLine Completed(CommandLine command, const TrialCampaign& campaign);

// Equal for refusals that differ only in their numbers.
std::string CauseKey(const v1::Refusal& refusal);

}  // namespace muster::server::rules_check
