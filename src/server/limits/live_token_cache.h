// Says whether a token is live, before the server spends memory on reading its request.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "muster/ledger.h"

namespace muster::server {

// It remembers a live token for up to a second, to save one read of the store for each call. The
// ledger always checks the token again. Any thread may use it.
class LiveTokenCache {
 public:
  explicit LiveTokenCache(const Ledger& ledger) : ledger_(ledger) {}

  // As Ledger::CheckToken.
  absl::Status Check(const std::string& token);

 private:
  const Ledger& ledger_;
  std::mutex mutex_;
  absl::flat_hash_set<std::string> hashes_;
  std::chrono::steady_clock::time_point forget_at_;
};

}  // namespace muster::server
