// Finds the webhooks that have something to be sent, and has it sent.
#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "base/periodic_thread.h"
#include "server/calls/scheduler.h"
#include "server/notifications/delivery.h"

namespace muster::server {

// It polls the store on threads of its own, so no command waits for it, and it sees what any server
// has written. It loads a campaign only when that has new entries or a reminder is due.
class Notifier {
 public:
  // `ledger` must outlive it. Destroying it waits for the messages that are on their way.
  Notifier(const Ledger& ledger, Delivery delivery)
      : ledger_(ledger), store_(ledger.store()), delivery_(std::move(delivery)) {}
  ~Notifier() { stopping_ = true; }

 private:
  using Clock = std::chrono::steady_clock;
  using WebhookId = std::pair<std::string, int>;

  struct Followed {
    int64_t revision = 0;
    Notifications stored;
    int64_t head = 0;
    Clock::time_point burst_began;
    Clock::time_point last_entry;

    void NoteHead(int64_t now_at, Clock::time_point now);
    bool BurstIsOver(Clock::time_point now) const;
  };

  absl::Status Poll();
  absl::Status ReadChanges();
  absl::StatusOr<std::map<std::string, int64_t>> ReadHeads();
  void Start(const WebhookId& id, bool gather);

  const Ledger& ledger_;
  Store& store_;
  const Delivery delivery_;
  std::map<std::string, Followed> followed_;  // Only `poller_` uses it.

  std::mutex mutex_;
  std::map<WebhookId, Clock::time_point> busy_until_;  // While it is worked on, or after a failure.
  std::atomic<bool> stopping_ = false;
  // A thread may wait long for a receiver, so no campaign can take them all.
  Scheduler workers_{{.threads = 16, .threads_for_a_tenant = 2, .cores = 2}};
  // A store that fails is reported by the calls that meet it.
  PeriodicThread poller_{std::chrono::milliseconds(500),
                         [this](const std::stop_token&) { Poll().IgnoreError(); }};
};

}  // namespace muster::server
