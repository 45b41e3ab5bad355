// Which campaigns leave a full cache: the least recently used of those that no one is using. So
// the cache is over its size while more campaigns than that are in use.
#include <algorithm>
#include <utility>

#include "ledger/campaigns/campaign_cache.h"

namespace muster::ledger {

std::vector<std::shared_ptr<Campaign>> CampaignCache::EvictUnused() {
  // An unused campaign cannot come into use meanwhile: its only pointer is under the cache's lock.
  const auto in_use = [](const CachedCampaign& cached) { return cached.campaign.use_count() > 1; };
  std::vector<std::shared_ptr<Campaign>> evicted;
  while (campaigns_.size() > options_.loaded_campaigns) {
    const auto oldest = std::ranges::min_element(campaigns_, {}, [&](const auto& other) {
      return std::pair(in_use(other.second), other.second.last_use);
    });
    if (in_use(oldest->second)) break;
    evicted.push_back(std::move(oldest->second.campaign));
    campaigns_.erase(oldest);
  }
  return evicted;
}

}  // namespace muster::ledger
