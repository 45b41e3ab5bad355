// Whose each token is, for the tokens that were used lately. It spares each call a read of the
// store.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"

namespace muster::ledger {

class Campaign;

// It does not say whether a token is revoked, which is in the log. Any thread may use it.
class TokenCache {
 public:
  struct Holder {
    std::string campaign;
    std::string member;
    // It holds only for this load of the campaign. A shared store may have lost the invitation
    // since, and given the member's id to someone else.
    std::weak_ptr<const Campaign> loaded;
  };

  std::optional<Holder> Find(const std::string& token_hash) {
    const std::lock_guard lock(mutex_);
    const auto found = holders_.find(token_hash);
    return found == holders_.end() ? std::nullopt : std::optional(found->second);
  }

  void Keep(const std::string& token_hash, Holder holder) {
    constexpr size_t kMostTokens = 4'096;
    const std::lock_guard lock(mutex_);
    if (holders_.size() == kMostTokens) holders_.clear();
    holders_[token_hash] = std::move(holder);
  }

 private:
  std::mutex mutex_;
  absl::flat_hash_map<std::string, Holder> holders_;
};

}  // namespace muster::ledger
