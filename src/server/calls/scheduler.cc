#include "server/calls/scheduler.h"

#include <algorithm>
#include <system_error>
#include <utility>

namespace muster::server {
namespace {

constexpr std::chrono::milliseconds kQuickTask{1};

// Sends whoever has just had a turn to the back, or takes them out if they want no more.
template <typename Turns>
void EndTurn(Turns& turns, typename Turns::iterator turn, bool wants_more) {
  wants_more ? turns.splice(turns.end(), turns, turn) : static_cast<void>(turns.erase(turn));
}

}  // namespace

void Scheduler::Stop() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  wake_.notify_all();
  while (!threads_.empty()) {
    std::thread thread = std::move(threads_.front());
    threads_.pop_front();
    lock.unlock();
    thread.join();
    lock.lock();
  }
}

void Scheduler::Post(const Client& client, std::function<void()> task, size_t memory_bytes) {
  const std::lock_guard lock(mutex_);
  Tenant& tenant = tenants_[client.tenant];
  ClientQueue& queue = tenant.clients[client.id];
  if (tenant.turns.empty()) {
    tenant.id = client.tenant;
    turns_.push_back(&tenant);
  }
  if (!queue.has_tasks()) {
    queue.id = client.id;
    queue.threads = client.threads;
    tenant.turns.push_back(&queue);
  }
  (memory_bytes > 0 ? queue.large : queue.small).push_back({std::move(task), memory_bytes});
  WakeIfNeeded();
}

void Scheduler::Work() {
  std::unique_lock lock(mutex_);
  waking_ = false;
  while (!stopping_ || !turns_.empty()) {
    if (std::optional<Running> next = HasFreeCore() ? TakeNext() : std::nullopt) {
      const Clock::time_point start = started_.emplace_back(Clock::now());
      WakeIfNeeded();
      lock.unlock();
      std::exchange(next->task.run, nullptr)();
      lock.lock();
      started_.erase(std::ranges::find(started_, start));
      Release(*next);
      continue;
    }
    ++idle_;
    if (turns_.empty() || std::exchange(timed_wait_, true)) {
      wake_.wait(lock);
    } else {
      wake_.wait_for(lock, kQuickTask);
      timed_wait_ = false;
    }
    --idle_;
    waking_ = false;
  }
  wake_.notify_all();
}

std::optional<Scheduler::Running> Scheduler::TakeNext() {
  for (auto tenant_turn = turns_.begin(); tenant_turn != turns_.end(); ++tenant_turn) {
    Tenant& tenant = **tenant_turn;
    if (tenant.running >= limits_.threads_for_a_tenant) continue;
    for (auto turn = tenant.turns.begin(); turn != tenant.turns.end(); ++turn) {
      ClientQueue& client = **turn;
      std::optional<Task> task = TakeFrom(client);
      if (!task.has_value()) continue;
      ++tenant.running;
      ++client.running;
      client.runs_large |= task->memory_bytes > 0;
      memory_bytes_ += task->memory_bytes;
      EndTurn(tenant.turns, turn, client.has_tasks());
      EndTurn(turns_, tenant_turn, !tenant.turns.empty());
      return Running{&tenant, &client, *std::move(task)};
    }
  }
  return std::nullopt;
}

std::optional<Scheduler::Task> Scheduler::TakeFrom(ClientQueue& client) const {
  if (client.running >= client.threads) return std::nullopt;
  const bool large_fits =
      !client.large.empty() && !client.runs_large &&
      (memory_bytes_ == 0 ||
       memory_bytes_ + client.large.front().memory_bytes <= limits_.memory_bytes);
  std::list<Task>& tasks = large_fits ? client.large : client.small;
  if (tasks.empty()) return std::nullopt;
  Task task = std::move(tasks.front());
  tasks.pop_front();
  return task;
}

void Scheduler::Release(const Running& done) {
  auto& [tenant, client, task] = done;
  --tenant->running;
  --client->running;
  if (task.memory_bytes > 0) client->runs_large = false;
  memory_bytes_ -= task.memory_bytes;
  if (client->running == 0 && !client->has_tasks())
    tenant->clients.erase(tenant->clients.find(client->id));
  if (tenant->clients.empty()) tenants_.erase(tenants_.find(tenant->id));
}

bool Scheduler::HasFreeCore() const {
  if (std::ssize(started_) < limits_.cores) return true;
  return *(started_.end() - limits_.cores) + kQuickTask <= Clock::now();
}

void Scheduler::WakeIfNeeded() {
  if (turns_.empty() || waking_ || (timed_wait_ && !HasFreeCore())) return;
  if (idle_ > 0) {
    waking_ = true;
    wake_.notify_one();
  } else if (std::ssize(threads_) < limits_.threads) {
    try {
      threads_.emplace_back(&Scheduler::Work, this);
      waking_ = true;
    } catch (const std::system_error&) {
      if (threads_.empty()) throw;  // Otherwise those that there are will do.
    }
  }
}

}  // namespace muster::server
