#include "server/calls/authenticator.h"

#include <utility>

#include "base/status.h"
#include "crypto/crypto.h"
#include "server/calls/status.h"
#include "server/limits/traffic_limits.h"

namespace muster::server {

// No campaign's id has a slash.
Client Authenticator::Stranger(const std::string& peer) {
  return {"/strangers", peer, limits::kThreadsForAToken};
}

void Authenticator::Check(const std::string& token, const std::string& peer, Done done) {
  constexpr std::chrono::seconds kRemembered{10};
  std::string hash = Sha256(token);
  std::unique_lock lock(mutex_);
  if (const Clock::time_point now = Clock::now(); now >= forget_at_) {
    live_.clear();
    forget_at_ = now + kRemembered;
  }
  if (const auto known = live_.find(hash); known != live_.end()) {
    const absl::StatusOr<Client> client = known->second;
    lock.unlock();
    return done(client);
  }
  lock.unlock();

  scheduler_.Post(Stranger(peer), [this, token, hash = std::move(hash), done = std::move(done)] {
    const absl::Status posted = CatchExceptions([&]() -> absl::Status {
      ASSIGN_OR_RETURN(const std::string tenant, ledger_.TenantOf(token));
      const Client client{tenant, hash,
                          tenant.empty() ? limits::kThreadsForTheOwner : limits::kThreadsForAToken};
      scheduler_.Post(client, [=, this] { CheckLive(token, client, done); });
      return absl::OkStatus();
    });
    if (!posted.ok()) done(posted);
  });
}

void Authenticator::CheckLive(const std::string& token, const Client& client, const Done& done) {
  const absl::Status live = CatchExceptions([&]() -> absl::Status {
    RETURN_IF_ERROR(ledger_.CheckBearer(token));
    const std::lock_guard lock(mutex_);
    live_[client.id] = client;
    return absl::OkStatus();
  });
  live.ok() ? done(client) : done(live);
}

void Authenticator::Forget(const std::string& token) {
  const std::string hash = Sha256(token);
  const std::lock_guard lock(mutex_);
  live_.erase(hash);
}

}  // namespace muster::server
