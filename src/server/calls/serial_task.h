// Work that is done again whenever something may have changed, and never on two threads at once.
#pragma once

#include <atomic>
#include <memory>

#include "server/calls/scheduler.h"

namespace muster::server {

// It must be owned by a std::shared_ptr.
class SerialTask : public std::enable_shared_from_this<SerialTask> {
 public:
  SerialTask(Scheduler& scheduler, Client client)
      : scheduler_(scheduler), client_(std::move(client)) {}
  virtual ~SerialTask() = default;

  // Ensures that an `Advance` starts after this moment. Any thread may call it, and it never
  // blocks.
  void Schedule() {
    if (scheduled_++ == 0) Post();
  }

 protected:
  // `memory_bytes` is what `MemoryNeeded` gave for this turn. It must not throw.
  virtual void Advance(size_t memory_bytes) = 0;
  virtual size_t MemoryNeeded() { return 0; }

 private:
  void Post() {
    const size_t memory_bytes = MemoryNeeded();
    const auto run = [self = shared_from_this(), memory_bytes] {
      const int seen = self->scheduled_;
      self->Advance(memory_bytes);
      if (self->scheduled_.fetch_sub(seen) > seen) self->Post();
    };
    scheduler_.Post(client_, run, memory_bytes);
  }

  Scheduler& scheduler_;
  const Client client_;
  std::atomic<int> scheduled_ = 0;  // Calls of `Schedule` that no finished `Advance` has served.
};

}  // namespace muster::server
