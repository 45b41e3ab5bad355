#include "ledger/campaigns/snapshot_saver.h"

#include <new>
#include <utility>

namespace muster::ledger {

void SnapshotSaver::Add(std::weak_ptr<Campaign> campaign) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(campaign));
  if (!thread_.joinable()) {
    thread_ = std::jthread([this](const std::stop_token& stop) { SaveUntil(stop); });
  }
  added_.notify_one();
}

void SnapshotSaver::SaveUntil(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (added_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    const std::weak_ptr<Campaign> next = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    try {
      if (const std::shared_ptr<Campaign> campaign = next.lock()) campaign->SaveSnapshot();
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): a snapshot is only a cache.
    }
    lock.lock();
  }
}

}  // namespace muster::ledger
