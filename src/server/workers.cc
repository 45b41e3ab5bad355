#include "server/workers.h"

#include <utility>

namespace muster::server {

Workers::Workers(int threads) : threads_(threads) {
  for (std::jthread& thread : threads_) {
    thread = std::jthread([this] {
      while (const std::function<void()> task = Take()) task();
    });
  }
}

Workers::~Workers() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  changed_.notify_all();
}

void Workers::Post(std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  tasks_.push_back(std::move(task));
  changed_.notify_one();
}

std::function<void()> Workers::Take() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return stopping_ || !tasks_.empty(); });
  if (tasks_.empty()) return nullptr;
  std::function<void()> task = std::move(tasks_.front());
  tasks_.pop_front();
  return task;
}

}  // namespace muster::server
