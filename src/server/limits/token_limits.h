// The limits that a call with a token meets, which keep any one token from exhausting the server.
#pragma once

#include "server/limits/large_request_limiter.h"
#include "server/limits/live_token_cache.h"
#include "server/limits/rate_limiter.h"
#include "server/limits/stream_quota.h"
#include "server/options.h"

namespace muster::server {

struct TokenLimits {
  TokenLimits(const Ledger& ledger, const ServerOptions& options)
      : live_tokens(ledger),
        rate(options.calls_a_second),
        watches("watchers", options.watches),
        transfers("downloads and uploads", options.transfers) {}

  LiveTokenCache live_tokens;
  LargeRequestLimiter large_requests;
  RateLimiter rate;
  StreamQuota watches;
  StreamQuota transfers;
};

}  // namespace muster::server
