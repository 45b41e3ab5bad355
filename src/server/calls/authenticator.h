// Says whether a token is live, before the server spends memory on reading its request.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "muster/ledger.h"
#include "server/calls/scheduler.h"

namespace muster::server {

// It remembers a live token for a few seconds. The ledger always checks the token again. Any thread
// may use it.
class Authenticator {
 public:
  using Done = std::function<void(const absl::StatusOr<Client>&)>;

  Authenticator(const Ledger& ledger, Scheduler& scheduler)
      : ledger_(ledger), scheduler_(scheduler) {}

  // Whose turns are used for a caller who has shown no live token. `peer` is their address.
  static Client Stranger(const std::string& peer);

  // As Ledger::CheckToken, but it does not block. It calls `done` at once, or on the scheduler.
  void Check(const std::string& token, const std::string& peer, Done done);
  void Forget(const std::string& token);

 private:
  using Clock = std::chrono::steady_clock;

  // Loading its campaign may be slow, so this step uses the token's own turn.
  void CheckLive(const std::string& token, const Client& client, const Done& done);

  const Ledger& ledger_;
  Scheduler& scheduler_;
  std::mutex mutex_;
  absl::flat_hash_map<std::string, Client> live_;  // By the token's hash.
  Clock::time_point forget_at_;
};

}  // namespace muster::server
