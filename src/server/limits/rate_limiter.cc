#include "server/limits/rate_limiter.h"

#include <algorithm>

#include "absl/hash/hash.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "muster/refusal.h"
#include "server/limits/out_of_memory.h"
#include "server/limits/request_limits.h"
#include "text/english.h"

namespace muster::server {

absl::Status RateLimit::Admit(const std::string& token, Clock::time_point now) {
  if (calls_a_second_ == 0) return absl::OkStatus();
  constexpr Clock::duration kSecond = std::chrono::seconds(1);
  const std::lock_guard lock(mutex_);
  if (now >= next_sweep_) {
    absl::erase_if(rested_at_, [&](const auto& one) { return one.second <= now; });
    next_sweep_ = now + kSecond;
  }
  Clock::time_point& rested_at = rested_at_[absl::Hash<std::string>()(token)];
  const Clock::time_point later = std::max(rested_at, now) + kSecond / calls_a_second_;
  if (later > now + limits::kBurstSeconds * kSecond) {
    return Refusal(absl::StatusCode::kResourceExhausted, "TOO_FAST",
                   "this token is making more than " + Count(calls_a_second_, "call") + " a second")
        .Try("again in a moment, or a higher musterd --rate-limit");
  }
  rested_at = later;
  return absl::OkStatus();
}

absl::StatusOr<Places::Place> Places::Take(const std::string& token) {
  const auto refuse = [&](const char* who, int most) {
    return Refusal(absl::StatusCode::kResourceExhausted, "TOO_MANY_STREAMS",
                   absl::StrCat(who, " already has its limit of ", what_, ": ", Grouped(most)))
        .Try("again once one of them has ended");
  };
  const std::lock_guard lock(mutex_);
  if (taken_ >= quota_.in_all) return refuse("the server", quota_.in_all);
  int& own = taken_by_[token];
  if (own >= quota_.for_a_token) return refuse("this token", quota_.for_a_token);
  ++own;
  ++taken_;
  return Place(this, [token](Places* places) {
    const std::lock_guard freeing(places->mutex_);
    --places->taken_;
    if (--places->taken_by_[token] == 0) places->taken_by_.erase(token);
  });
}

absl::Status LiveTokens::Check(const std::string& token) {
  std::string hash = Sha256(token);
  {
    const std::lock_guard lock(mutex_);
    if (const auto now = std::chrono::steady_clock::now(); now >= forget_at_) {
      hashes_.clear();
      forget_at_ = now + std::chrono::seconds(1);
    }
    if (hashes_.contains(hash)) return absl::OkStatus();
  }
  RETURN_IF_ERROR(ledger_.CheckToken(token));
  const std::lock_guard lock(mutex_);
  hashes_.insert(std::move(hash));
  return absl::OkStatus();
}

absl::StatusOr<Places::Place> LargeRequests::Await() {
  std::unique_lock lock(mutex_);
  freed_.wait(lock, [this] { return taken_ < limits::kLargeRequests; });
  const int taken = ++taken_;
  lock.unlock();
  Places::Place place(this, [](LargeRequests* requests) {
    const std::lock_guard freeing(requests->mutex_);
    --requests->taken_;
    requests->freed_.notify_one();
  });
  // The others may not yet have taken their share.
  RETURN_IF_ERROR(CheckFreeMemory(taken * limits::kRequestMemoryBytes));
  return place;
}

}  // namespace muster::server
