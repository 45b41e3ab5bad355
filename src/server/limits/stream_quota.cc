#include "server/limits/stream_quota.h"

#include "muster/refusal.h"
#include "text/english.h"

namespace muster::server {

absl::StatusOr<Permit> StreamQuota::Acquire(const std::string& token) {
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
  return Permit(this, [token](StreamQuota* quota) {
    const std::lock_guard freeing(quota->mutex_);
    --quota->taken_;
    if (--quota->taken_by_[token] == 0) quota->taken_by_.erase(token);
  });
}

}  // namespace muster::server
