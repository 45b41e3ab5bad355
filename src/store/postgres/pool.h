// The connections of one server.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "store/postgres/connection.h"

namespace muster::store::postgres {

// While the database is unreachable one caller at a time tries to connect, and the rest fail at
// once. Any thread may use it.
class ConnectionPool {
 public:
  // Goes back to the pool when it is dropped, with any open transaction rolled back.
  using Lease = std::unique_ptr<PgConnection, std::function<void(PgConnection*)>>;

  explicit ConnectionPool(std::string url) : url_(std::move(url)) {}

  // Hold one at a time.
  absl::StatusOr<Lease> Acquire();

 private:
  using Clock = std::chrono::steady_clock;

  absl::StatusOr<Lease> Connect(std::unique_lock<std::mutex>& lock);
  Lease MakeLease(std::unique_ptr<PgConnection> connection);
  void Release(std::unique_ptr<PgConnection> connection);

  const std::string url_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::unique_ptr<PgConnection>> idle_;
  int busy_ = 0;  // Lent, or being opened.
  int opening_ = 0;
  absl::Status connect_status_;  // How the latest try to connect ended.
  Clock::time_point next_try_;
};

}  // namespace muster::store::postgres
