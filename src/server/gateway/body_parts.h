// A request's body that comes in several POSTs, because a proxy will pass only a small one.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/gateway/http.h"
#include "server/gateway/protocol.h"
#include "server/limits/byte_quota.h"

namespace muster::server::gateway {

// Its value is "ID OFFSET TOTAL": a name for the body, where this part goes, and the body's size.
inline constexpr char kPartHeader[] = "muster-part";

// Any thread may use it.
class BodyParts {
 public:
  using Clock = std::chrono::steady_clock;

  // A body counts against its token's share of `held_bytes` until it is whole, or has had no part
  // for `patience`.
  BodyParts(ByteQuota& held_bytes, Clock::duration patience)
      : held_bytes_(held_bytes), patience_(patience) {}

  // Takes the part that `request` holds. After the last it gives true, and `request` holds them
  // all.
  absl::StatusOr<bool> Add(const std::string& token, const ApiCall& call, HttpRequest& request);
  void DropAbandoned();

 private:
  struct Body {
    std::string id;
    std::string bytes;
    size_t total = 0;
    Permit held;
    Clock::time_point expires;
  };

  ByteQuota& held_bytes_;
  const Clock::duration patience_;
  std::mutex mutex_;
  std::multimap<std::string, Body> bodies_;  // By token.
};

}  // namespace muster::server::gateway
