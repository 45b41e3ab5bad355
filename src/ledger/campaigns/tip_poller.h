// Polls a shared store, so that this server's watchers hear of what other servers write.
//
// Unlike notifications from the database, polling misses nothing during a failover and costs the
// writers nothing.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>

#include "ledger/campaigns/campaign_cache.h"

namespace muster::ledger {

// Every method may be called from any thread.
class TipPoller {
 public:
  using ReplacedFlag = std::shared_ptr<const std::atomic<bool>>;

  // It polls only if `store` is shared. Both must outlive it.
  TipPoller(Store& store, CampaignCache& campaigns);

  // Another program may replace the owner's token in the store. While anyone holds the flag, that
  // sets it and wakes every watcher.
  ReplacedFlag TrackOwnerToken(const std::string& token);

 private:
  void PollUntil(const std::stop_token& stop);
  // Whether it found one that has been replaced.
  bool CheckOwnerTokens();

  Store& store_;
  CampaignCache& campaigns_;

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<std::atomic<bool>>> owner_tokens_;  // By hash.

  std::jthread thread_;  // Last, so that it stops first.
};

}  // namespace muster::ledger
