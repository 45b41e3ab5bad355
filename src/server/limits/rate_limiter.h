// Keeps any one token from taking the server for itself. Any thread may call any of this.
#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "muster/ledger.h"
#include "server/options.h"

namespace muster::server {

// A token may spend `limits::kBurstSeconds` of its calls at once, and earns them back evenly.
class RateLimit {
 public:
  using Clock = std::chrono::steady_clock;

  // 0 is no limit.
  explicit RateLimit(int calls_a_second) : calls_a_second_(calls_a_second) {}

  // RESOURCE_EXHAUSTED past the limit. A refused call costs nothing.
  absl::Status Admit(const std::string& token, Clock::time_point now = Clock::now());

 private:
  const int calls_a_second_;
  std::mutex mutex_;
  // When each token will have earned back all that it spent. Anyone can make up tokens, so they are
  // kept as hashes, and only until then.
  absl::flat_hash_map<size_t, Clock::time_point> rested_at_;
  Clock::time_point next_sweep_;
};

// The places for one kind of stream.
class Places {
 public:
  // The place is free again when this is destroyed.
  using Place = std::shared_ptr<void>;

  // `what` is "watchers".
  Places(const char* what, Quota quota) : what_(what), quota_(quota) {}

  // RESOURCE_EXHAUSTED if there is none for this token.
  absl::StatusOr<Place> Take(const std::string& token);

 private:
  const char* const what_;
  const Quota quota_;
  std::mutex mutex_;
  int taken_ = 0;
  absl::flat_hash_map<std::string, int> taken_by_;
};

// Says whether a token is worth reading a request for. It remembers a live one for up to a second,
// to spare the store a second look at each call: the ledger always checks again.
class LiveTokens {
 public:
  explicit LiveTokens(const Ledger& ledger) : ledger_(ledger) {}

  // As Ledger::CheckToken.
  absl::Status Check(const std::string& token);

 private:
  const Ledger& ledger_;
  std::mutex mutex_;
  absl::flat_hash_set<std::string> hashes_;
  std::chrono::steady_clock::time_point forget_at_;
};

// Has requests that may take much memory handled a few at a time.
class LargeRequests {
 public:
  // Waits for a place. RESOURCE_EXHAUSTED if the system has too little memory for one.
  absl::StatusOr<Places::Place> Await();

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  int taken_ = 0;
};

struct Door {
  Door(const Ledger& ledger, const Hosting& hosting)
      : tokens(ledger),
        rate(hosting.calls_a_second),
        watches("watchers", hosting.watches),
        transfers("downloads and uploads", hosting.transfers) {}

  LiveTokens tokens;
  LargeRequests large;
  RateLimit rate;
  Places watches;
  Places transfers;
};

}  // namespace muster::server
