// Saves snapshots in the background, one at a time.
#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

#include "ledger/campaigns/campaign.h"

namespace muster::ledger {

// Any thread may use it. What is still waiting when it is destroyed is not saved.
class SnapshotSaver {
 public:
  void Add(std::weak_ptr<Campaign> campaign);

 private:
  void SaveUntil(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any added_;
  std::deque<std::weak_ptr<Campaign>> waiting_;
  std::jthread thread_;  // Started when it is first needed.
};

}  // namespace muster::ledger
