#include "ledger/campaigns/tip_poller.h"

#include <algorithm>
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
  using Clock = std::chrono::steady_clock;
  constexpr Clock::duration kLeastPause = std::chrono::milliseconds(15);
  constexpr Clock::duration kLongestPause = std::chrono::milliseconds(200);
  // With many watched campaigns it polls less often, so as not to keep the database busy.
  constexpr int kPauseForEachQuery = 5;
  Clock::time_point tokens_due;
  for (Clock::duration pause = kLeastPause; !stop.stop_requested();
       std::this_thread::sleep_for(pause)) {
    const std::vector<CampaignCache::WatchedCampaign> watched = campaigns_.Watched();
    if (watched.empty()) continue;
    std::vector<std::string> ids;
    ids.reserve(watched.size());
    for (const auto& campaign : watched) ids.push_back(campaign.id);
    const Clock::time_point began = Clock::now();
    auto tips = store_.ReadTips(ids);
    pause = std::clamp((Clock::now() - began) * kPauseForEachQuery, kLeastPause, kLongestPause);
    if (!tips.ok()) continue;  // Watchers wait for the store to come back.

    const bool replaced = began >= tokens_due && CheckOwnerTokens();
    if (began >= tokens_due) tokens_due = began + kLongestPause;
    for (const auto& [id, notifier] : watched) {
      if (replaced) notifier->NotifyAll();
      const Tip& tip = (*tips)[id];
      if (const std::shared_ptr<Campaign> loaded = campaigns_.Peek(id)) {
        loaded->CatchUpTo(tip);
      } else {
        notifier->NotifyIfMoved(tip.number, tip.drafts_revision);  // A watcher then loads it.
      }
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
