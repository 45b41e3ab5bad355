// Which entries are corrections, and whether each still stands.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "ledger/log/history.h"

namespace muster::ledger {

// The entries whose fields an amendment changed.
std::vector<int64_t> ChangedBy(const v1::Amended& amended);

// Whether an entry is a rewind, an amendment, an adjustment or a command that only a referee gives.
bool IsCorrection(const History& history, int64_t number);

// Whether what a correction did is still part of play, if `is_active` says which entries are.
bool StillStands(const Log& log, int64_t correction, absl::FunctionRef<bool(int64_t)> is_active);
bool StillStands(const Log& log, int64_t correction);

// The active entry that amendments have made from a void one, or 0.
int64_t CarriedOverAs(const Log& log, int64_t number);

// The amendment that play ends with, or 0 if a command has been given since.
int64_t AmendmentAtTip(const Log& log);

// The last entry that played or moved the tip.
int64_t LastChangeOfPlay(const Log& log);

}  // namespace muster::ledger
