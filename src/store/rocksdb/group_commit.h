// Lets writes that arrive together share one sync.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

#include "absl/status/status.h"
#include "muster/store.h"

namespace muster::store {

// It has no thread of its own. A writer that finds the disk idle flushes at once, so a lone writer
// pays for no hand-over. Those that arrive meanwhile queue, and the first of them then flushes for
// them all.
class GroupCommit {
 public:
  struct Job {
    const Write* write = nullptr;
    absl::Status outcome;
  };

  // Makes a batch durable and sets the outcome of each job. Jobs are in order of arrival, and calls
  // never overlap.
  using Flush = std::function<void(const std::vector<Job*>& batch)>;

  explicit GroupCommit(Flush flush) : flush_(std::move(flush)) {}

  // Blocks until `write` has been flushed, and gives its outcome. Any thread may call it.
  absl::Status Commit(const Write& write);

  // How many writes are waiting for the next flush.
  size_t queued() const;

 private:
  struct Waiter {
    enum class WaitState { kQueued, kLeading, kDone };
    Job job;
    WaitState state = WaitState::kQueued;
    std::condition_variable changed;
  };

  void Lead(std::unique_lock<std::mutex>& lock);

  const Flush flush_;
  mutable std::mutex mutex_;
  std::vector<Waiter*> queue_;
  bool has_leader_ = false;
};

}  // namespace muster::store
