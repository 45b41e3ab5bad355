// Which campaigns leave a full cache: the least recently used of those that no one is using. So
// the cache is over its size while more campaigns than that are in use, and a large one is then not
// loaded.
#include <algorithm>
#include <utility>

#include "ledger/campaigns/campaign_cache.h"
#include "muster/refusal.h"

namespace muster::ledger {

std::vector<std::shared_ptr<Campaign>> CampaignCache::EvictUnused() {
  // An unused campaign can come into use meanwhile only to have its snapshot saved, which is no
  // harm.
  const auto in_use = [](const CachedCampaign& cached) { return cached.campaign.use_count() > 1; };
  std::vector<std::shared_ptr<Campaign>> evicted;
  while (campaigns_.size() > options_.loaded_campaigns || MemoryBytes() > options_.loaded_bytes) {
    const auto oldest = std::ranges::min_element(campaigns_, {}, [&](const auto& other) {
      return std::pair(in_use(other.second), other.second.last_use);
    });
    if (in_use(oldest->second)) break;
    evicted.push_back(std::move(oldest->second.campaign));
    campaigns_.erase(oldest);
  }
  return evicted;
}

size_t CampaignCache::MemoryBytes() const {
  size_t bytes = 0;
  for (const auto& [id, cached] : campaigns_) bytes += cached.campaign->memory_bytes();
  return bytes;
}

absl::Status CampaignCache::MakeRoomFor(const Campaign& campaign) {
  std::vector<std::shared_ptr<Campaign>> evicted;  // Freed after the lock is released.
  const std::lock_guard lock(mutex_);
  evicted = EvictUnused();
  const size_t budget = options_.loaded_bytes;
  const size_t all = MemoryBytes();
  const size_t own = std::min(campaign.memory_bytes(), all);
  // A campaign of real size always loads, and so does any that has the server nearly to itself.
  if (all <= budget || own <= budget / 64 || all - own <= budget / 4) return absl::OkStatus();
  return Refusal(absl::StatusCode::kResourceExhausted, "OUT_OF_MEMORY",
                 "other large campaigns are in use, and the server has no room to load this one")
      .TryTyping("again in a moment, or a higher musterd --memory");
}

}  // namespace muster::ledger
