#include "store/postgres/pool.h"

namespace muster::store::postgres {
namespace {

// Two servers then fit in PgBouncer's default pool of 20.
constexpr int kMostConnections = 8;
// Less than `kReplyTimeout`, so that a server which is waiting for the pooler gets one in time.
constexpr std::chrono::seconds kMostIdle{2};
constexpr std::chrono::milliseconds kBetweenTries{200};

}  // namespace

absl::StatusOr<ConnectionPool::Lease> ConnectionPool::Acquire() {
  const Clock::time_point start = Clock::now();
  std::unique_lock lock(mutex_);
  while (true) {
    while (!idle_.empty()) {
      std::unique_ptr<PgConnection> connection = std::move(idle_.back().connection);
      idle_.pop_back();
      if (!connection->IsAlive()) continue;
      ++busy_;
      return MakeLease(std::move(connection));
    }
    if (!connect_status_.ok() && Clock::now() < next_try_) return connect_status_;
    if (busy_ < kMostConnections && (connect_status_.ok() || opening_ == 0)) return Connect(lock);
    // A try that is under way gets a moment, since the database may have been back for hours.
    const Clock::time_point deadline =
        start + (connect_status_.ok() ? kReplyTimeout : kBetweenTries);
    if (Clock::now() >= deadline) {
      return connect_status_.ok() ? absl::UnavailableError("every connection to PostgreSQL is busy")
                                  : connect_status_;
    }
    changed_.wait_until(lock, deadline);
  }
}

void ConnectionPool::CloseIdle() {
  const std::lock_guard lock(mutex_);
  std::erase_if(idle_,
                [now = Clock::now()](const Idle& idle) { return now - idle.since > kMostIdle; });
}

absl::StatusOr<ConnectionPool::Lease> ConnectionPool::Connect(std::unique_lock<std::mutex>& lock) {
  ++busy_;
  ++opening_;
  lock.unlock();
  absl::StatusOr<std::unique_ptr<PgConnection>> opened = PgConnection::Open(url_);
  lock.lock();
  --opening_;
  connect_status_ = opened.status();
  changed_.notify_all();
  if (opened.ok()) return MakeLease(*std::move(opened));
  --busy_;
  next_try_ = Clock::now() + kBetweenTries;
  return connect_status_;
}

ConnectionPool::Lease ConnectionPool::MakeLease(std::unique_ptr<PgConnection> connection) {
  return {connection.release(),
          [this](PgConnection* lent) { Release(std::unique_ptr<PgConnection>(lent)); }};
}

void ConnectionPool::Release(std::unique_ptr<PgConnection> connection) {
  const bool sound = connection->Reset();
  const std::lock_guard lock(mutex_);
  --busy_;
  if (sound) {
    idle_.push_back({std::move(connection), Clock::now()});
  } else {
    idle_.clear();  // The others go to the same server, and each would have to time out.
  }
  changed_.notify_one();
}

}  // namespace muster::store::postgres
