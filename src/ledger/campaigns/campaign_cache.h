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
#include "ledger/campaigns/snapshot_saver.h"

namespace muster::ledger {

// Every method may be called from any thread.
class CampaignCache final : private Campaign::Owner {
 public:
  // All three must outlive it.
  CampaignCache(Store& store, const Rulebook& rulebook, const LedgerOptions& options)
      : store_(store), rulebook_(rulebook), options_(options) {}

  // Loads the campaign if need be, without blocking calls for any other. There is never more than
  // one Campaign in use for an id. NOT_FOUND if there is no such campaign, or it was deleted.
  absl::StatusOr<std::shared_ptr<Campaign>> Get(const std::string& id,
                                                Freshness freshness = Freshness::kCurrent);
  // For a campaign that has been deleted.
  void Remove(const std::string& id);

  struct WatchedCampaign {
    std::string id;
    std::shared_ptr<HeadNotifier> notifier;
  };
  // Those that have a watcher, loaded or not.
  std::vector<WatchedCampaign> Watched();
  // Null unless it is in the cache. This does not count as a use.
  std::shared_ptr<Campaign> Peek(const std::string& id);
  std::vector<std::shared_ptr<Campaign>> Loaded();

 private:
  struct CachedCampaign {
    std::shared_ptr<Campaign> campaign;
    int64_t last_use = 0;
  };

  absl::Status MakeRoomFor(const Campaign& campaign) override;
  void SnapshotIsDue(std::weak_ptr<Campaign> campaign) override { saver_.Add(std::move(campaign)); }

  // Null unless it is in the cache.
  std::shared_ptr<Campaign> Lookup(const std::string& id);
  std::shared_ptr<Campaign> Insert(store::v1::CampaignRow row);

  // These three are called under `mutex_`. If the campaign has watchers, the notifier is theirs.
  std::shared_ptr<HeadNotifier> NotifierOf(const std::string& id);
  // Returns what it has evicted, for the caller to free once the lock is released.
  std::vector<std::shared_ptr<Campaign>> EvictUnused();
  size_t MemoryBytes() const;

  Store& store_;
  const Rulebook& rulebook_;
  const LedgerOptions& options_;

  std::mutex mutex_;
  absl::flat_hash_map<std::string, CachedCampaign> campaigns_;
  absl::flat_hash_map<std::string, std::weak_ptr<HeadNotifier>> notifiers_;
  int64_t uses_ = 0;

  SnapshotSaver saver_;  // Last, so that it stops first.
};

}  // namespace muster::ledger
