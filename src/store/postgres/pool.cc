#include "store/postgres/pool.h"

namespace muster::store::postgres {
namespace {

constexpr int kMostConnections = 16;
constexpr std::chrono::milliseconds kBetweenTries{200};

}  // namespace

absl::StatusOr<Pool::Lease> Pool::Take() {
  const Clock::time_point start = Clock::now();
  std::unique_lock lock(mutex_);
  while (true) {
    while (!idle_.empty()) {
      std::unique_ptr<Connection> connection = std::move(idle_.back());
      idle_.pop_back();
      if (!connection->IsAlive()) continue;
      ++busy_;
      return Lend(std::move(connection));
    }
    if (!away_.ok() && Clock::now() < next_try_) return away_;
    if (busy_ < kMostConnections && (away_.ok() || opening_ == 0)) return Connect(lock);
    // A try that is under way gets a moment, since the database may have been back for hours.
    const Clock::time_point deadline = start + (away_.ok() ? kPatience : kBetweenTries);
    if (Clock::now() >= deadline) {
      return away_.ok() ? absl::UnavailableError("every connection to PostgreSQL is busy") : away_;
    }
    changed_.wait_until(lock, deadline);
  }
}

absl::StatusOr<Pool::Lease> Pool::Connect(std::unique_lock<std::mutex>& lock) {
  ++busy_;
  ++opening_;
  lock.unlock();
  absl::StatusOr<std::unique_ptr<Connection>> opened = Connection::Open(url_);
  lock.lock();
  --opening_;
  away_ = opened.status();
  changed_.notify_all();
  if (opened.ok()) return Lend(*std::move(opened));
  --busy_;
  next_try_ = Clock::now() + kBetweenTries;
  return away_;
}

Pool::Lease Pool::Lend(std::unique_ptr<Connection> connection) {
  return {connection.release(),
          [this](Connection* lent) { TakeBack(std::unique_ptr<Connection>(lent)); }};
}

void Pool::TakeBack(std::unique_ptr<Connection> connection) {
  const bool sound = connection->Reset();
  const std::lock_guard lock(mutex_);
  --busy_;
  if (sound) {
    idle_.push_back(std::move(connection));
  } else {
    idle_.clear();  // They lead to the same place, and each would take as long to find out.
  }
  changed_.notify_one();
}

}  // namespace muster::store::postgres
