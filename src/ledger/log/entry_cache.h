// The entries that were described last, so that many watchers of one entry share the work.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "ledger/log/chain.h"

namespace muster::ledger {

// Every method may be called from any thread.
class EntryCache {
 public:
  // Null unless it is there.
  std::shared_ptr<const LogEntry> Find(int64_t number) const {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(number);
    return found == entries_.end() ? nullptr : found->second;
  }

  // The newest stays even if it is larger than the cache.
  void Keep(const std::shared_ptr<const LogEntry>& described) {
    const std::lock_guard lock(mutex_);
    if (!entries_.try_emplace(described->entry.number(), described).second) return;
    oldest_first_.push_back(described->entry.number());
    stored_bytes_ += described->bytes.size();
    for (; stored_bytes_ > kStoredBytes && oldest_first_.size() > 1; oldest_first_.pop_front()) {
      stored_bytes_ -= entries_.extract(oldest_first_.front()).mapped()->bytes.size();
    }
  }

  void Clear() {
    const std::lock_guard lock(mutex_);
    entries_.clear();
    oldest_first_.clear();
    stored_bytes_ = 0;
  }

  size_t memory_bytes() const {
    constexpr size_t kTimesItsBytes = 8;
    const std::lock_guard lock(mutex_);
    return kTimesItsBytes * stored_bytes_;
  }

 private:
  static constexpr size_t kStoredBytes = size_t{64} << 10;

  mutable std::mutex mutex_;
  absl::flat_hash_map<int64_t, std::shared_ptr<const LogEntry>> entries_;
  std::deque<int64_t> oldest_first_;
  size_t stored_bytes_ = 0;
};

}  // namespace muster::ledger
