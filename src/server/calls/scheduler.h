// Shares a pool of threads fairly: among campaigns, and within a campaign among its tokens.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "absl/container/node_hash_map.h"

namespace muster::server {

// Whose turn a task uses.
struct Client {
  std::string tenant;  // As Ledger::TenantOf gives it.
  std::string id;      // Within the tenant.
  int threads = 1;     // How many of its tasks may run at once.
};

// Tenants take turns, and so do the clients of each. A client's small tasks start in the order
// posted, and so do its large ones. Any thread may use it.
class Scheduler {
 public:
  struct Limits {
    int threads = 1;
    int threads_for_a_tenant = 1;
    // No more tasks than this are started within a millisecond and left running. So quick tasks
    // follow each other on a few threads, and only slow or waiting ones call for more.
    int cores = 1;
    size_t memory_bytes = 0;  // For the large tasks that are running. One alone may take more.
  };

  explicit Scheduler(Limits limits) : limits_(limits) {}
  ~Scheduler() { Stop(); }

  // Runs the tasks that are still waiting, and those that they post.
  void Stop();

  // `task` must not throw. One that names its `memory_bytes` is large, and a client runs one such
  // task at a time.
  void Post(const Client& client, std::function<void()> task, size_t memory_bytes = 0);

 private:
  using Clock = std::chrono::steady_clock;

  struct Task {
    std::function<void()> run;
    size_t memory_bytes = 0;
  };
  struct ClientQueue {
    std::string id;
    int threads = 0;
    int running = 0;
    bool runs_large = false;
    std::list<Task> small;
    std::list<Task> large;

    bool has_tasks() const { return !small.empty() || !large.empty(); }
  };
  struct Tenant {
    std::string id;
    int running = 0;
    absl::node_hash_map<std::string, ClientQueue> clients;
    std::list<ClientQueue*> turns;  // Those that have tasks, the next first.
  };
  struct Running {
    Tenant* tenant = nullptr;
    ClientQueue* client = nullptr;
    Task task;
  };

  void Work();
  // These need `mutex_`.
  std::optional<Running> TakeNext();
  std::optional<Task> TakeFrom(ClientQueue& client) const;
  void Release(const Running& done);
  bool HasFreeCore() const;
  void WakeIfNeeded();

  const Limits limits_;
  std::mutex mutex_;
  std::condition_variable wake_;
  absl::node_hash_map<std::string, Tenant> tenants_;
  std::list<Tenant*> turns_;  // Those that have tasks, the next first.
  size_t memory_bytes_ = 0;
  std::vector<Clock::time_point> started_;  // When each running task did.
  int idle_ = 0;
  bool waking_ = false;      // A thread has been woken, and has not yet looked for work.
  bool timed_wait_ = false;  // A thread will look for work again in a moment.
  bool stopping_ = false;
  std::deque<std::thread> threads_;  // Each is started when it is first needed.
};

}  // namespace muster::server
