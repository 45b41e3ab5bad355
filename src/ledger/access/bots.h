// A bot that gives commands for a member, and learns none of that member's secrets.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "ledger/access/caller.h"
#include "ledger/write/seat_drafts.h"

namespace muster::ledger {

// The member whom `typed` names, with `bot` sending their commands. Those are decided as the
// member's own, but a referee's as a sealed referee's.
absl::StatusOr<Caller> ActingFor(const History& history, const Caller& bot,
                                 const std::string& typed);

// Whether a bot is acting for someone who sees more than it does. A refusal of the rules may then
// quote what they see.
bool HasSecretsFromBot(const Caller& caller, const Position& position,
                       const SeatDrafts& seat_drafts, absl::Time time);

// `refused`, with nothing that the rules said of it.
absl::Status WithoutCause(const Caller& caller, const absl::Status& refused);

}  // namespace muster::ledger
