// The commands that answer what the view says is awaited.
#pragma once

#include <string>

#include "server/rules_check/trial_campaign.h"

namespace muster::server::rules_check {

// How often a form is filled in before its verb is taken to be no way out of a wait.
inline constexpr int kThoroughTries = 25;

// A bare verb. With no `player`, it is the referee's.
CommandLine CommandFor(const std::string& player, const std::string& verb);

// `verb` with the fields that the wait gives. If the rules keep it from players, the referee gives
// it for the seat.
CommandLine AnswerTo(const v1::Waiting& waiting, const std::string& verb,
                     const TrialCampaign& campaign);

// The waits of `view` that `command` could answer, whatever its fields.
std::vector<v1::Waiting> WaitsFor(const CommandLine& command, const v1::View& view);

// Equal for one wait at two moments.
std::string WaitKey(const v1::Waiting& waiting);

}  // namespace muster::server::rules_check
