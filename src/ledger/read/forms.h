// The form of a command, as one viewer is shown it.
#pragma once

#include "ledger/access/caller.h"
#include "ledger/log/history.h"
#include "ledger/log/position.h"

namespace muster::ledger {

// The rules fill it in even for one who may not give it, so that help can list its fields.
// `allowed` is any reason that they may not, besides who they are. `context` is of `position`.
v1::Form FormAt(const Position& position, const Context& context, const v1::Order& command,
                const VerbInfo& verb, absl::Status allowed = absl::OkStatus());

// Whether `caller` may type in dice for a command of `actor`, under the present settings.
bool TakesRealDice(const VerbInfo& verb, const v1::Actor& actor, const Caller& caller,
                   const History& history);

}  // namespace muster::ledger
