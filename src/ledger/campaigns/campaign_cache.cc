#include "ledger/campaigns/campaign_cache.h"

#include <utility>
#include <vector>

#include "base/status.h"

namespace muster::ledger {

std::vector<std::shared_ptr<Campaign>> CampaignCache::Watched() {
  std::vector<std::shared_ptr<Campaign>> watched;
  const std::lock_guard lock(mutex_);
  for (const auto& [id, cached] : campaigns_) {
    if (cached.campaign->notifier()->HasSubscribers()) watched.push_back(cached.campaign);
  }
  return watched;
}

absl::StatusOr<std::shared_ptr<Campaign>> CampaignCache::Get(const std::string& id) {
  std::shared_ptr<Campaign> campaign = Lookup(id);
  if (campaign == nullptr) {
    absl::StatusOr<store::v1::CampaignRow> row = store_.ReadCampaign(id);
    if (absl::IsNotFound(row.status())) return row.status();
    if (!row.ok()) return StoreFailure(row.status());
    campaign = Insert(*std::move(row));
  }
  RETURN_IF_ERROR(campaign->Load());
  return campaign;
}

std::shared_ptr<Campaign> CampaignCache::Lookup(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const auto found = campaigns_.find(id);
  if (found == campaigns_.end()) return nullptr;
  found->second.last_use = ++uses_;
  return found->second.campaign;
}

std::shared_ptr<HeadNotifier> CampaignCache::NotifierOf(const std::string& id) {
  absl::erase_if(notifiers_, [](const auto& known) { return known.second.expired(); });
  std::shared_ptr<HeadNotifier> notifier = notifiers_[id].lock();
  if (notifier == nullptr) notifiers_[id] = notifier = std::make_shared<HeadNotifier>();
  return notifier;
}

std::shared_ptr<Campaign> CampaignCache::Insert(store::v1::CampaignRow row) {
  std::vector<std::shared_ptr<Campaign>> evicted;  // Freed after the lock is released.
  const std::lock_guard lock(mutex_);
  CachedCampaign& cached = campaigns_[row.id()];
  if (cached.campaign == nullptr) {
    std::shared_ptr<HeadNotifier> notifier = NotifierOf(row.id());
    cached.campaign = std::make_shared<Campaign>(store_, rulebook_, options_, std::move(row),
                                                 std::move(notifier));
  }
  cached.last_use = ++uses_;
  std::shared_ptr<Campaign> campaign = cached.campaign;  // Now in use, so it is not evicted.
  evicted = EvictUnused();
  return campaign;
}

}  // namespace muster::ledger
