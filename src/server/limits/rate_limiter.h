// Limits how many calls a second each token may make. Any thread may use it.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "server/limits/traffic_limits.h"

namespace muster::server {

// A token may spend `limits::kBurstSeconds` of its calls at once, and earns them back evenly.
class RateLimiter {
 public:
  using Clock = std::chrono::steady_clock;

  // 0 is no limit. `caller` is what its refusals call the key that `Admit` is given.
  explicit RateLimiter(int calls_a_second, const char* caller = "token")
      : calls_a_second_(calls_a_second), caller_(caller) {}

  // RESOURCE_EXHAUSTED past the limit. A refused call costs nothing.
  absl::Status Admit(const std::string& token, Clock::time_point now = Clock::now());

 private:
  const int calls_a_second_;
  const char* const caller_;
  std::mutex mutex_;
  // When each token will have earned back all that it spent. Anyone can make up tokens, so they are
  // kept as hashes, and only until then.
  absl::flat_hash_map<size_t, Clock::time_point> refilled_at_;
  Clock::time_point next_sweep_;
};

}  // namespace muster::server
