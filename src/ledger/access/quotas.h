// How much each member and each campaign may store. docs/limits.md has the figures.
//
// A quota is checked before a command is decided, so that no refusal depends on its rolls. The
// write that passes one is therefore made, and the next is refused.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "ledger/access/caller.h"
#include "ledger/log/history.h"
#include "muster/ledger_options.h"
#include "muster/store.h"

namespace muster::ledger {

// Refuses if the campaign's log, or the caller's part of it, is full. `pending_bytes` are on their
// way to disk, and count as the caller's.
absl::Status CheckLogQuota(const History& history, size_t pending_bytes,
                           const store::v1::CampaignRow& row, const Caller& caller,
                           const LedgerOptions& options);

// Refuses if a write by `caller` may not add `bytes` of files.
absl::Status CheckFileQuota(const History& history, const store::v1::CampaignRow& row,
                            const Caller& caller, int64_t bytes);

// The campaign whose quotas a copy or a scenario of `row` counts against. Empty if there is none,
// because the owner is making it.
std::string OriginFor(const store::v1::CampaignRow& row, const std::string& member);

// These refuse if members may make no more from `origin`.
absl::Status CheckForkQuota(Store& store, const std::string& origin, const LedgerOptions& options);
absl::Status CheckScenarioQuota(Store& store, const std::string& origin);

}  // namespace muster::ledger
