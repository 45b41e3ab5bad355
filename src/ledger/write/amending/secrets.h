// What a playing referee may not amend until they unseal.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "ledger/write/transaction.h"

namespace muster::ledger {

// Whether a secret command is still valid, how many orders were sent, or what a reveal now opens,
// is itself a secret. So this comes before any other refusal that depends on those entries.
absl::Status CheckSeesSecrets(const std::vector<int64_t>& affected, const Transaction& transaction);

}  // namespace muster::ledger
