// The campaigns that are loaded in memory.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "ledger/campaigns/campaign.h"

namespace muster::ledger {

// Every method may be called from any thread.
class CampaignCache {
 public:
  // All three must outlive it.
  CampaignCache(Store& store, const Rulebook& rulebook, const LedgerOptions& options)
      : store_(store), rulebook_(rulebook), options_(options) {}

  // Loads the campaign if need be, without blocking calls for any other. There is never more than
  // one Campaign for an id. NOT_FOUND if there is no such campaign.
  absl::StatusOr<std::shared_ptr<Campaign>> Get(const std::string& id);

  // The loaded campaigns that have a watcher.
  std::vector<std::shared_ptr<Campaign>> Watched();

 private:
  struct CachedCampaign {
    std::shared_ptr<Campaign> campaign;
    int64_t last_use = 0;
  };

  // Null unless it is in the cache.
  std::shared_ptr<Campaign> Lookup(const std::string& id);
  std::shared_ptr<Campaign> Insert(store::v1::CampaignRow row);

  // These two are called under `mutex_`. If the campaign has watchers, the notifier is theirs.
  std::shared_ptr<HeadNotifier> NotifierOf(const std::string& id);
  // Returns what it has evicted, for the caller to free once the lock is released.
  std::vector<std::shared_ptr<Campaign>> EvictUnused();

  Store& store_;
  const Rulebook& rulebook_;
  const LedgerOptions& options_;

  std::mutex mutex_;
  absl::flat_hash_map<std::string, CachedCampaign> campaigns_;
  absl::flat_hash_map<std::string, std::weak_ptr<HeadNotifier>> notifiers_;
  int64_t uses_ = 0;
};

}  // namespace muster::ledger
