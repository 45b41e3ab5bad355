#include "server/limits/rate_limiter.h"

#include <algorithm>

#include "absl/hash/hash.h"
#include "muster/refusal.h"
#include "server/limits/traffic_limits.h"
#include "text/english.h"

namespace muster::server {

absl::Status RateLimiter::Admit(const std::string& token, Clock::time_point now) {
  if (calls_a_second_ == 0) return absl::OkStatus();
  constexpr Clock::duration kSecond = std::chrono::seconds(1);
  const std::lock_guard lock(mutex_);
  if (now >= next_sweep_) {
    absl::erase_if(refilled_at_, [&](const auto& one) { return one.second <= now; });
    next_sweep_ = now + kSecond;
  }
  Clock::time_point& refilled_at = refilled_at_[absl::Hash<std::string>()(token)];
  const Clock::time_point later = std::max(refilled_at, now) + kSecond / calls_a_second_;
  if (later > now + limits::kBurstSeconds * kSecond) {
    return Refusal(absl::StatusCode::kResourceExhausted, "TOO_FAST",
                   absl::StrCat("this ", caller_, " is making more than ",
                                Count(calls_a_second_, "call"), " a second"))
        .TryTyping("again in a moment, or a higher musterd --rate-limit");
  }
  refilled_at = later;
  return absl::OkStatus();
}

}  // namespace muster::server
