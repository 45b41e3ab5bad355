#include "server/limits/large_request_limiter.h"

#include "base/status.h"
#include "server/limits/out_of_memory.h"
#include "server/limits/request_limits.h"

namespace muster::server {

absl::StatusOr<Permit> LargeRequestLimiter::Acquire() {
  std::unique_lock lock(mutex_);
  freed_.wait(lock, [this] { return taken_ < limits::kLargeRequests; });
  const int taken = ++taken_;
  lock.unlock();
  Permit permit(this, [](LargeRequestLimiter* requests) {
    const std::lock_guard freeing(requests->mutex_);
    --requests->taken_;
    requests->freed_.notify_one();
  });
  // The other requests may not have allocated their memory yet.
  RETURN_IF_ERROR(CheckFreeMemory(taken * limits::kRequestMemoryBytes));
  return permit;
}

}  // namespace muster::server
