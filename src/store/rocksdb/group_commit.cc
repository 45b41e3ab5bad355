#include "store/rocksdb/group_commit.h"

#include <algorithm>
#include <utility>

namespace muster::store {

absl::Status GroupCommit::Commit(const Write& write) {
  Waiter self{.job = {.write = &write}};
  std::unique_lock lock(mutex_);
  queue_.push_back(&self);
  if (!std::exchange(has_leader_, true)) self.state = Waiter::WaitState::kLeading;
  self.changed.wait(lock, [&] { return self.state != Waiter::WaitState::kQueued; });
  if (self.state == Waiter::WaitState::kLeading) Lead(lock);
  return std::move(self.job.outcome);
}

size_t GroupCommit::queued() const {
  const std::lock_guard lock(mutex_);
  return queue_.size();
}

void GroupCommit::Lead(std::unique_lock<std::mutex>& lock) {
  const std::vector<Waiter*> waiters = std::exchange(queue_, {});
  lock.unlock();
  std::vector<Job*> batch(waiters.size());
  std::ranges::transform(waiters, batch.begin(), [](Waiter* waiter) { return &waiter->job; });
  flush_(batch);
  lock.lock();

  // A waiter lives on its own thread's stack, so it is woken before the lock is released.
  const auto wake = [](Waiter* waiter, Waiter::WaitState state) {
    waiter->state = state;
    waiter->changed.notify_one();
  };
  has_leader_ = !queue_.empty();
  if (has_leader_) wake(queue_.front(), Waiter::WaitState::kLeading);
  for (Waiter* waiter : waiters) wake(waiter, Waiter::WaitState::kDone);
}

}  // namespace muster::store
