#include "ledger/campaigns/campaign_cache.h"

#include <utility>
#include <vector>

#include "base/status.h"

namespace muster::ledger {

std::vector<CampaignCache::WatchedCampaign> CampaignCache::Watched() {
  std::vector<WatchedCampaign> watched;
  const std::lock_guard lock(mutex_);
  for (const auto& [id, known] : notifiers_) {
    std::shared_ptr<HeadNotifier> notifier = known.lock();
    if (notifier != nullptr && notifier->HasSubscribers()) watched.push_back({id, notifier});
  }
  return watched;
}

std::shared_ptr<Campaign> CampaignCache::Peek(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const auto found = campaigns_.find(id);
  return found == campaigns_.end() ? nullptr : found->second.campaign;
}

std::vector<std::shared_ptr<Campaign>> CampaignCache::Loaded() {
  std::vector<std::shared_ptr<Campaign>> loaded;
  const std::lock_guard lock(mutex_);
  loaded.reserve(campaigns_.size());
  for (const auto& [id, cached] : campaigns_) loaded.push_back(cached.campaign);
  return loaded;
}

void CampaignCache::Remove(const std::string& id) {
  const std::shared_ptr<Campaign> removed = Peek(id);  // Freed after the lock is released.
  const std::lock_guard lock(mutex_);
  campaigns_.erase(id);
}

absl::StatusOr<std::shared_ptr<Campaign>> CampaignCache::Get(const std::string& id,
                                                             Freshness freshness) {
  std::shared_ptr<Campaign> campaign = Lookup(id);
  if (campaign == nullptr) {
    absl::StatusOr<store::v1::CampaignRow> row = store_.ReadCampaign(id);
    if (absl::IsNotFound(row.status())) return row.status();
    if (!row.ok()) return StoreFailure(row.status());
    if (IsDeleted(*row)) return CampaignDeleted(id);
    campaign = Insert(*std::move(row));
  }
  RETURN_IF_ERROR(campaign->Load(freshness));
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
    Campaign::Owner& owner = *this;
    cached.campaign = std::make_shared<Campaign>(store_, rulebook_, options_, owner, std::move(row),
                                                 std::move(notifier));
  }
  cached.last_use = ++uses_;
  std::shared_ptr<Campaign> campaign = cached.campaign;  // Now in use, so it is not evicted.
  evicted = EvictUnused();
  return campaign;
}

}  // namespace muster::ledger
