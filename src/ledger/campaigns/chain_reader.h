// Reads a campaign's stored entries, and checks every link of their chain.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "ledger/log/chain.h"
#include "muster/store.h"

namespace muster::ledger {

struct ReadChain {
  std::vector<ChainedEntry> entries;
  // DATA_LOSS if the entry after those is missing or damaged. Any other failure is passed on.
  absl::Status fault;
  bool hash_differs = false;  // That entry is there, but does not follow the one before it.
};

// Those after entry `after`, whose hash is `fingerprint`. Another thread hashes a long log while
// this one reads on. `progress` is told the bytes so far now and then, and may stop it.
ReadChain ReadChainAfter(Store& store, const std::string& campaign, int64_t after,
                         const std::string& fingerprint,
                         absl::FunctionRef<absl::Status(size_t bytes)> progress);

}  // namespace muster::ledger
