// A few threads that run tasks in order of arrival.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace muster::server {

class Workers {
 public:
  explicit Workers(int threads);
  // Runs the tasks that are left, and any that they post.
  ~Workers();

  // Returns at once. Any thread may call it.
  void Post(std::function<void()> task);

 private:
  // Waits for a task. It is empty once there will be no more.
  std::function<void()> Take();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  bool stopping_ = false;
  std::vector<std::jthread> threads_;  // Last, so that they are joined first.
};

}  // namespace muster::server
