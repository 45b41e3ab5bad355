#include "store/rocksdb/group_commit.h"

#include <algorithm>
#include <utility>

namespace muster::store {

absl::Status Committer::Commit(const Write& write) {
  Waiter self{.job = {.write = &write}};
  std::unique_lock lock(mutex_);
  queue_.push_back(&self);
  if (!std::exchange(has_leader_, true)) self.state = Waiter::State::kLeading;
  self.changed.wait(lock, [&] { return self.state != Waiter::State::kQueued; });
  if (self.state == Waiter::State::kLeading) Lead(lock);
  return std::move(self.job.outcome);
}

size_t Committer::queued() const {
  const std::lock_guard lock(mutex_);
  return queue_.size();
}

void Committer::Lead(std::unique_lock<std::mutex>& lock) {
  const std::vector<Waiter*> waiters = std::exchange(queue_, {});
  lock.unlock();
  std::vector<Job*> batch(waiters.size());
  std::ranges::transform(waiters, batch.begin(), [](Waiter* waiter) { return &waiter->job; });
  flush_(batch);
  lock.lock();

  // A waiter lives on its own thread's stack, so it is woken before the lock is let go.
  const auto wake = [](Waiter* waiter, Waiter::State state) {
    waiter->state = state;
    waiter->changed.notify_one();
  };
  has_leader_ = !queue_.empty();
  if (has_leader_) wake(queue_.front(), Waiter::State::kLeading);
  for (Waiter* waiter : waiters) wake(waiter, Waiter::State::kDone);
}

}  // namespace muster::store
