// What a Ledger is given beside its store and its rules.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "absl/time/clock.h"

namespace muster {

struct LedgerOptions {
  std::string owner_token;
  // Beyond this many loaded campaigns, those that no session uses are evicted, the least recently
  // used first.
  size_t loaded_campaigns = 128;
  // Both must be safe to call from any thread. With no `random`, bytes come from the system.
  std::function<absl::Time()> clock = absl::Now;
  std::function<std::string(size_t bytes)> random;
};

}  // namespace muster
