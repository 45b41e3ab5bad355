// Sealed orders that have opened cannot be unseen. When a correction takes play back to before they
// opened, no seat stays ready: otherwise those who were not would choose with the others' in view.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "ledger/write/transaction.h"

namespace muster::ledger {

// Has every seat choose again, if an entry after `since`, void or not, opened the orders that are
// being gathered at the transaction's position.
absl::Status ReopenIfOpenedSince(int64_t since, Transaction& transaction);

// The same, but only an entry that was active before this write counts.
absl::Status ReopenIfOpeningAmended(Transaction& transaction);

}  // namespace muster::ledger
