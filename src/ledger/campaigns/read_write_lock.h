// A lock for many readers or one writer, in which readers cannot keep a writer out for ever.
#pragma once

#include <mutex>
#include <shared_mutex>

namespace muster::ledger {

// glibc's own lets new readers pass a waiting writer. absl::Mutex does not, but ThreadSanitizer
// cannot see inside the one that Debian builds. It is not re-entrant, even for readers.
class ReadWriteLock {
 public:
  using ReadLock = std::shared_lock<std::shared_mutex>;

  [[nodiscard]] ReadLock ForReading() {
    const std::lock_guard in_line(turnstile_);
    return ReadLock(mutex_);
  }

  [[nodiscard]] std::unique_lock<std::shared_mutex> ForWriting() {
    const std::lock_guard in_line(turnstile_);
    return std::unique_lock(mutex_);
  }

 private:
  std::mutex turnstile_;  // A writer holds it while it waits, which stops new readers.
  std::shared_mutex mutex_;
};

}  // namespace muster::ledger
