// A store whose appends fail now and then.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <mutex>
#include <vector>

#include "base/status.h"
#include "store/memory/memory_store.h"

namespace muster::server {

// While it is `flaky` it fails every twelfth append, by turns after it is made and before.
class FlakyStore : public MemoryStore {
 public:
  absl::Status Append(const Write& write) override {
    const int turn = flaky ? ++appends_ % (2 * kPeriod) : 1;
    if (turn != 0) RETURN_IF_ERROR(MemoryStore::Append(write));
    return turn % kPeriod == 0 ? absl::UnavailableError("flaky") : absl::OkStatus();
  }

  // On a thread of its own, so that later commands are decided meanwhile.
  void StartAppend(const Write& write, std::function<void(absl::Status)> done) override {
    const std::lock_guard lock(mutex_);
    appenders_.push_back(
        std::async(std::launch::async, [this, &write, done] { done(Append(write)); }));
  }

  bool FailedBothWays() const { return appends_ >= 2 * kPeriod; }

  std::atomic<bool> flaky = false;

 private:
  static constexpr int kPeriod = 12;

  std::atomic<int> appends_ = 0;
  std::mutex mutex_;
  std::vector<std::future<void>> appenders_;
};

}  // namespace muster::server
