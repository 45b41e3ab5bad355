// What wakes a campaign's watchers. It outlasts the campaign's stay in memory.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <set>
#include <utility>

namespace muster::ledger {

// Every method may be called from any thread.
class Bell {
 public:
  // `wake` is called at each ring, until `Unsubscribe` returns.
  void Subscribe(const std::function<void()>* wake) {
    const std::lock_guard lock(mutex_);
    wakes_.insert(wake);
  }

  void Unsubscribe(const std::function<void()>* wake) {
    const std::lock_guard lock(mutex_);
    wakes_.erase(wake);
  }

  bool HasSubscribers() {
    const std::lock_guard lock(mutex_);
    return !wakes_.empty();
  }

  void Ring() {
    const std::lock_guard lock(mutex_);
    for (const std::function<void()>* wake : wakes_) (*wake)();
  }

  // Rings unless the log and the drafts were there before, as when a campaign is only loaded again.
  void TipIsAt(int64_t head, int64_t drafts_revision) {
    const std::pair tip(head, drafts_revision);
    std::unique_lock lock(mutex_);
    if (std::exchange(tip_, tip) == tip) return;
    lock.unlock();
    Ring();
  }

 private:
  std::mutex mutex_;
  std::set<const std::function<void()>*> wakes_;
  std::pair<int64_t, int64_t> tip_;
};

}  // namespace muster::ledger
