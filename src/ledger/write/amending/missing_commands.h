// Why a command no longer stands, when it is because play now waits for another.
#pragma once

#include <vector>

#include "ledger/write/transaction.h"
#include "muster/v1/correction_service.pb.h"

namespace muster::ledger {

// What play waits for at the transaction's position, where `refused` was to come next, and did not
// wait for when that was first given.
std::vector<v1::MissingCommand> MissingBefore(const v1::Entry& refused,
                                              const Transaction& transaction);

}  // namespace muster::ledger
