// The form of a command, as one viewer is shown it.
#pragma once

#include "ledger/log/position.h"

namespace muster::ledger {

// The rules fill it in even for one who may not give it, so that help can list its fields.
// `allowed` is any reason that they may not, besides who they are. `context` is of `position`.
v1::Form FormAt(const Position& position, const Context& context, const v1::Order& command,
                const VerbInfo& verb, absl::Status allowed = absl::OkStatus());

}  // namespace muster::ledger
