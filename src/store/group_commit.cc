#include "store/group_commit.h"

#include <future>
#include <new>
#include <utility>

namespace muster::store {

GroupCommit::~GroupCommit() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void GroupCommit::Start(const Write& write, std::function<void(absl::Status)> done) {
  {
    const std::lock_guard lock(mutex_);
    queue_.push_back({.write = &write, .done = std::move(done)});
  }
  changed_.notify_one();
}

absl::Status GroupCommit::Commit(const Write& write) {
  if (std::unique_lock lock(mutex_); !flushing_ && queue_.empty()) {
    std::vector<Job> alone = {{.write = &write}};
    FlushBatch(alone, lock);
    if (!queue_.empty()) changed_.notify_one();
    return alone.front().outcome;
  }
  const auto outcome = std::make_shared<std::promise<absl::Status>>();
  std::future<absl::Status> flushed = outcome->get_future();
  Start(write, [outcome](absl::Status status) { outcome->set_value(std::move(status)); });
  return flushed.get();
}

size_t GroupCommit::queued() const {
  const std::lock_guard lock(mutex_);
  return queue_.size();
}

void GroupCommit::FlushUntilStopped() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return stopping_ || (!flushing_ && !queue_.empty()); });
    if (queue_.empty()) return;
    std::vector<Job> batch = std::exchange(queue_, {});
    FlushBatch(batch, lock);
    lock.unlock();
    for (Job& job : batch) job.done(std::move(job.outcome));
  }
}

void GroupCommit::FlushBatch(std::vector<Job>& batch, std::unique_lock<std::mutex>& lock) {
  flushing_ = true;
  lock.unlock();
  try {
    flush_(batch);
  } catch (const std::bad_alloc&) {
    for (Job& job : batch) job.outcome = absl::UnavailableError("the server ran out of memory");
  }
  lock.lock();
  flushing_ = false;
}

}  // namespace muster::store
