// A ruling counts only while the correction that it names stands.
#pragma once

#include <vector>

#include "ledger/write/transaction.h"

namespace muster::ledger {

// Opens each dispute again whose correction goes when the write takes `voided` out of play and
// brings `restored` back. Both ascend.
void ReopenDisputes(const std::vector<int64_t>& voided, const std::vector<int64_t>& restored,
                    Transaction& transaction);

}  // namespace muster::ledger
