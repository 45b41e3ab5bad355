// Disputes as members are shown them. All of a dispute is public.
#pragma once

#include <cstdint>

#include "ledger/log/history.h"
#include "ledger/log/log.h"
#include "ledger/log/record_state.h"
#include "muster/v1/dispute.pb.h"

namespace muster::ledger {

// `entry` need not be in the log yet.
v1::Remark ShowRemark(const History& history, const v1::Entry& entry);

v1::Dispute ShowDisputeWithoutComments(const History& history, const DisputeIndex& dispute);
// With its latest comments.
v1::Dispute ShowDispute(const History& history, const DisputeIndex& dispute);

// The dispute just after one of its records, which may be only a preview.
v1::Dispute ShowDisputeAfter(const History& history, const v1::Entry& entry);

}  // namespace muster::ledger
