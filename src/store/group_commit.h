// Lets writes that arrive together share one sync.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "absl/status/status.h"
#include "muster/store.h"

namespace muster::store {

// One thread flushes all that has queued, and then all that has queued meanwhile. Any thread may
// use it.
class GroupCommit {
 public:
  struct Job {
    const Write* write = nullptr;
    absl::Status outcome;
    std::function<void(absl::Status)> done;
  };

  // Makes a batch durable and sets the outcome of each job. Jobs are in order of arrival, and calls
  // never overlap.
  using Flush = std::function<void(std::vector<Job>& batch)>;

  explicit GroupCommit(Flush flush) : flush_(std::move(flush)) {}
  // Flushes what is still queued.
  ~GroupCommit();

  // As Store::StartAppend.
  void Start(const Write& write, std::function<void(absl::Status)> done);
  // As Store::Append. If the disk is idle it flushes on the caller's thread, so a lone writer pays
  // for no hand-over.
  absl::Status Commit(const Write& write);

  // How many writes are waiting for the next flush.
  size_t queued() const;

 private:
  void FlushUntilStopped();
  // Releases the lock while it flushes.
  void FlushBatch(std::vector<Job>& batch, std::unique_lock<std::mutex>& lock);

  const Flush flush_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Job> queue_;
  bool flushing_ = false;
  bool stopping_ = false;
  std::thread thread_{[this] { FlushUntilStopped(); }};
};

}  // namespace muster::store
