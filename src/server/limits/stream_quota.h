// Limits how many streams of one kind are open, in all and for each token.
#pragma once

#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "server/limits/permit.h"

namespace muster::server {

// How many of something may be open at once.
struct Quota {
  int in_all = 0;
  int for_a_token = 0;
};

// Every method may be called from any thread.
class StreamQuota {
 public:
  // `what` is "watchers".
  StreamQuota(const char* what, Quota quota) : what_(what), quota_(quota) {}

  // RESOURCE_EXHAUSTED if the server or this token is at its limit.
  absl::StatusOr<Permit> Acquire(const std::string& token);

 private:
  const char* const what_;
  const Quota quota_;
  std::mutex mutex_;
  int taken_ = 0;
  absl::flat_hash_map<std::string, int> taken_by_;
};

}  // namespace muster::server
