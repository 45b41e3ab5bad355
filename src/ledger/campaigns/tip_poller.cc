#include "ledger/campaigns/tip_poller.h"

#include <chrono>
#include <utility>
#include <vector>

#include "crypto/crypto.h"

namespace muster::ledger {

TipPoller::TipPoller(Store& store, CampaignCache& campaigns)
    : store_(store), campaigns_(campaigns) {
  if (store_.IsShared()) {
    thread_ = std::jthread([this](const std::stop_token& stop) { PollUntil(stop); });
  }
}

void TipPoller::PollUntil(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kPause{100};
  for (; !stop.stop_requested(); std::this_thread::sleep_for(kPause)) {
    const std::vector<std::shared_ptr<Campaign>> watched = campaigns_.Watched();
    if (watched.empty()) continue;
    std::vector<std::string> ids;
    ids.reserve(watched.size());
    for (const auto& campaign : watched) ids.push_back(campaign->row().id());
    auto tips = store_.ReadTips(ids);
    if (!tips.ok()) continue;  // Watchers wait for the store to come back.
    const bool replaced = CheckOwnerTokens();
    for (const auto& campaign : watched) {
      if (replaced) campaign->notifier()->NotifyAll();
      campaign->CatchUpTo((*tips)[campaign->row().id()]);
    }
  }
}

TipPoller::ReplacedFlag TipPoller::TrackOwnerToken(const std::string& token) {
  auto replaced = std::make_shared<std::atomic<bool>>(false);
  const std::lock_guard lock(mutex_);
  return owner_tokens_.try_emplace(Sha256(token), std::move(replaced)).first->second;
}

bool TipPoller::CheckOwnerTokens() {
  std::unique_lock lock(mutex_);
  std::erase_if(owner_tokens_,
                [](const auto& token) { return token.second.use_count() == 1 || *token.second; });
  const auto tokens = owner_tokens_;
  lock.unlock();
  bool any = false;
  for (const auto& [hash, replaced] : tokens) {
    if (absl::IsNotFound(store_.ReadToken(hash).status())) any = *replaced = true;
  }
  return any;
}

}  // namespace muster::ledger
