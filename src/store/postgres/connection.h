// One connection to PostgreSQL, on which every wait is bounded.
#pragma once

#include <libpq-fe.h>

#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster::store::postgres {

// How long the database may be silent before it counts as unreachable.
inline constexpr std::chrono::milliseconds kReplyTimeout{5000};

// A failure never quotes `url`, which may hold a password.
absl::Status CheckUrl(const std::string& url);

// A bytea[] parameter, and a bigint[] one.
std::string ArrayOf(const std::vector<absl::string_view>& items);
std::string ArrayOf(const std::vector<int64_t>& numbers);

// What a statement gave. Each column is a bytea or a bigint.
class PgRows {
 public:
  explicit PgRows(PGresult* result) : result_(result, PQclear) {}

  int size() const { return PQntuples(result_.get()); }
  std::string Bytes(int row, int column) const;
  int64_t Number(int row, int column) const;  // 0 if it is negative.

 private:
  std::unique_ptr<PGresult, void (*)(PGresult*)> result_;
};

// For one thread at a time. A failure is UNAVAILABLE, or DATA_LOSS if PostgreSQL finds damage.
class PgConnection {
 public:
  // To whichever of the URL's hosts is the primary.
  static absl::StatusOr<std::unique_ptr<PgConnection>> Open(const std::string& url);

  // Runs one statement. Its parameters are bound in binary: a bytea as it is, and a bigint from
  // ToBigEndian.
  absl::StatusOr<PgRows> Query(const char* sql,
                               std::initializer_list<absl::string_view> values = {});
  // The same for a statement that is slow to plan. It is prepared under `name` on its first use.
  absl::StatusOr<PgRows> QueryPrepared(const char* name, const char* sql,
                                       std::initializer_list<absl::string_view> values);
  absl::Status Run(const char* sql, std::initializer_list<absl::string_view> values = {}) {
    return Query(sql, values).status();
  }

  // Rolls back any transaction that is open. False if the connection is of no more use.
  bool Reset();
  // False if the database has closed it since it was last used.
  bool IsAlive() const;
  // The process that the other end claimed to be. A pooler makes one up.
  int64_t claimed_process() const { return PQbackendPID(connection_.get()); }

 private:
  explicit PgConnection(PGconn* connection) : connection_(connection, PQfinish) {}

  // `sent` is what libpq returned when it was given the statement.
  absl::StatusOr<PgRows> Receive(int sent);
  absl::Status AwaitResult();
  absl::Status MarkBroken(absl::string_view cause);

  const std::unique_ptr<PGconn, void (*)(PGconn*)> connection_;
  size_t bytes_sent_ = 0;  // Since the last Reset.
  bool broken_ = false;
  std::set<std::string> prepared_;
  std::string warning_;  // Of the statement under way.
};

}  // namespace muster::store::postgres
