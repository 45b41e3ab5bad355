// A thread that does the same thing at intervals.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

namespace muster {

// It waits for `interval` before each run of `work`. Destroying it requests the stop that `work` is
// given, and waits for any run to end. So declare it after all that `work` uses.
class PeriodicThread {
 public:
  PeriodicThread(std::chrono::milliseconds interval,
                 std::function<void(const std::stop_token&)> work)
      : thread_([interval, work = std::move(work)](const std::stop_token& stop) {
          std::mutex mutex;
          std::condition_variable_any never;
          std::unique_lock lock(mutex);
          while (!never.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) {
            work(stop);
          }
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace muster
