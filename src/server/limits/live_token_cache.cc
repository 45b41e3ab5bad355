#include "server/limits/live_token_cache.h"

#include <utility>

#include "base/status.h"
#include "crypto/crypto.h"

namespace muster::server {

absl::Status LiveTokenCache::Check(const std::string& token) {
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

}  // namespace muster::server
