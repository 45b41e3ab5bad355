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
#include "base/periodic_thread.h"
#include "store/postgres/connection.h"

namespace muster::store::postgres {

// While the database is unreachable one caller at a time tries to connect, and the rest fail at
// once. A connection that is left idle is closed, so that a pooler can lend it to another server.
// Any thread may use it.
class ConnectionPool {
 public:
  // Goes back to the pool when it is dropped, with any open transaction rolled back.
  using Lease = std::unique_ptr<PgConnection, std::function<void(PgConnection*)>>;

  explicit ConnectionPool(std::string url) : url_(std::move(url)) {}

  const std::string& url() const { return url_; }

  // Hold one at a time.
  absl::StatusOr<Lease> Acquire();

 private:
  using Clock = std::chrono::steady_clock;

  struct Idle {
    std::unique_ptr<PgConnection> connection;
    Clock::time_point since;
  };

  void CloseIdle();
  absl::StatusOr<Lease> Connect(std::unique_lock<std::mutex>& lock);
  Lease MakeLease(std::unique_ptr<PgConnection> connection);
  void Release(std::unique_ptr<PgConnection> connection);

  const std::string url_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Idle> idle_;  // The longest idle first.
  int busy_ = 0;            // Lent, or being opened.
  int opening_ = 0;
  absl::Status connect_status_;  // How the latest try to connect ended.
  Clock::time_point next_try_;

  PeriodicThread closer_{std::chrono::milliseconds(500),
                         [this](const std::stop_token&) { CloseIdle(); }};
};

}  // namespace muster::store::postgres
