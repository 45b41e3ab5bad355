// Nobody agrees to what they have not seen.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "ledger/log/history.h"

namespace muster::ledger {

// Refuses the command in `entry` if what it answers or ends has been replaced since entry
// `last_seen`, unless that is 0. To answer something that is simply new is no reason to refuse.
absl::Status CheckNotReplaced(const History& history, const v1::Entry& entry, const Viewer& viewer,
                              int64_t last_seen);

// For a command that left out a field with only one possible value: refuses if that value was
// another when its sender last looked.
absl::Status CheckSameInference(const History& history, const v1::Order& command,
                                const v1::Entry& entry, const Viewer& viewer, int64_t last_seen);

}  // namespace muster::ledger
