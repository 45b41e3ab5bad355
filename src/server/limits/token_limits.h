// The limits that a call with a token meets, which keep any one token from exhausting the server.
#pragma once

#include "server/limits/byte_quota.h"
#include "server/limits/rate_limiter.h"
#include "server/limits/request_limits.h"
#include "server/limits/stream_quota.h"
#include "server/options.h"

namespace muster::server {

struct TokenLimits {
  explicit TokenLimits(const ServerOptions& options)
      : rate(options.calls_a_second),
        strangers_rate((options.calls_a_second + limits::kTimesAStrangersRate - 1) /
                           limits::kTimesAStrangersRate,
                       "address"),
        calls("calls in progress", options.calls),
        submit_streams("streams of commands",
                       {limits::kSubmitStreams, limits::kSubmitStreamsForAToken}),
        watches("watchers", options.watches),
        transfers("downloads and uploads", options.transfers),
        rules_checks("checks of rules", {1, 1}),
        held_bytes(options.ShareOfMemory(limits::kHeldBytes),
                   options.ShareOfMemory(limits::kHeldBytesForAToken)) {}

  RateLimiter rate;
  RateLimiter strangers_rate;  // By address, for the public and for calendars.
  StreamQuota calls;
  StreamQuota submit_streams;
  StreamQuota watches;
  StreamQuota transfers;
  StreamQuota rules_checks;
  ByteQuota held_bytes;
};

}  // namespace muster::server
