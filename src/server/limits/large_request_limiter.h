// Lets only a few of the requests that may take much memory run at a time.
#pragma once

#include <condition_variable>
#include <mutex>

#include "absl/status/statusor.h"
#include "server/limits/permit.h"

namespace muster::server {

// Any thread may use it.
class LargeRequestLimiter {
 public:
  // Waits for a permit. RESOURCE_EXHAUSTED if the system has too little memory for the request.
  absl::StatusOr<Permit> Acquire();

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  int taken_ = 0;
};

}  // namespace muster::server
