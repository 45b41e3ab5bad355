#include "server/limits/byte_quota.h"

#include "muster/refusal.h"
#include "text/english.h"

namespace muster::server {

Permit ByteQuota::Hold(const std::string& token, size_t bytes) {
  constexpr size_t kLeastCounted = size_t{16} << 10;
  if (bytes < kLeastCounted) return nullptr;
  {
    const std::lock_guard lock(mutex_);
    held_by_[token] += bytes;
    held_ += bytes;
  }
  return {this, [token, bytes](ByteQuota* quota) {
            const std::lock_guard lock(quota->mutex_);
            quota->held_ -= bytes;
            const size_t left = quota->held_by_[token] -= bytes;
            if (left == 0) quota->held_by_.erase(token);
          }};
}

absl::Status ByteQuota::Check(const std::string& token, size_t more) {
  const std::lock_guard lock(mutex_);
  const auto own = held_by_.find(token);
  if (own == held_by_.end() || (own->second + more <= for_a_token_ && held_ + more <= in_all_)) {
    return absl::OkStatus();
  }
  return Refusal(absl::StatusCode::kResourceExhausted, "TOO_MANY_STREAMS",
                 "this token already has " + InBinaryUnits(own->second) +
                     " of requests that are waiting and replies that it has not read")
      .Try("again once those calls have ended");
}

}  // namespace muster::server
