// Wakes a campaign's watchers. It survives the campaign's eviction.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <set>
#include <utility>

namespace muster::ledger {

// Every method may be called from any thread.
class HeadNotifier {
 public:
  // `wake` is called at each notification, until `Unsubscribe` returns.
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

  void NotifyAll() {
    const std::lock_guard lock(mutex_);
    for (const std::function<void()>* wake : wakes_) (*wake)();
  }

  // Does not notify if neither has changed, as when a campaign is only loaded again.
  void NotifyIfMoved(int64_t head, int64_t drafts_revision) {
    const std::pair tip(head, drafts_revision);
    std::unique_lock lock(mutex_);
    if (std::exchange(tip_, tip) == tip) return;
    lock.unlock();
    NotifyAll();
  }

 private:
  std::mutex mutex_;
  std::set<const std::function<void()>*> wakes_;
  std::pair<int64_t, int64_t> tip_;
};

}  // namespace muster::ledger
