// The places where a script's failure shows: a refusal, a form, an entry and the view.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/rules_check/trial_campaign.h"

namespace muster::server::rules_check {

inline constexpr char kScriptErrorReason[] = "SCRIPT_ERROR";

struct ScriptError {
  int line = 0;  // 0 if its sentence names none.
  std::string sentence;
  std::string cause;  // The sentence without its line.
  Arguments choice;   // If it is why a choice is unavailable, that choice.

  // Errors on one line are taken for the same, since their sentences may name players and values.
  std::string key() const { return line > 0 ? std::to_string(line) : sentence; }
};

using ScriptErrors = std::vector<ScriptError>;

ScriptErrors ScriptErrorsIn(const v1::Refusal& refusal);
ScriptErrors ScriptErrorsIn(const v1::Form& form);
ScriptErrors ScriptErrorsIn(const ShownEntries& entries);
ScriptErrors ScriptErrorsIn(const v1::View& view);

// All that `command` has just shown: in its entries and the view, or in its refusal and its form.
ScriptErrors ScriptErrorsAfter(const CommandLine& command,
                               const absl::StatusOr<ShownEntries>& outcome,
                               const TrialCampaign& campaign);

}  // namespace muster::server::rules_check
