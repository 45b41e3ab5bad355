// What a Ledger is given beside its store and its rules.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "absl/time/clock.h"
#include "muster/limits.h"
#include "muster/snapshot_store.h"

namespace muster {

struct LedgerOptions {
  std::string owner_token;
  // Beyond this many loaded campaigns, or this much memory for them, those that no session uses are
  // evicted, the least recently used first.
  size_t loaded_campaigns = 128;
  size_t loaded_bytes = limits::kLoadedBytes;
  // How much a batch or an amendment may write.
  size_t write_bytes = limits::kWriteBytes;
  // How large a campaign's log may grow. Its members' quotas are shares of this.
  size_t log_quota = limits::kLogBytes;
  // May be null. A campaign gets a snapshot once its log has `snapshot_bytes`, since a shorter one
  // is replayed in a few hundredths of a second.
  SnapshotStore* snapshots = nullptr;
  size_t snapshot_bytes = size_t{4} << 20;
  // Both must be safe to call from any thread. With no `random`, bytes come from the system.
  std::function<absl::Time()> clock = absl::Now;
  std::function<std::string(size_t bytes)> random;
};

}  // namespace muster
