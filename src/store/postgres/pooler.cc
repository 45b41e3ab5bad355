#include "store/postgres/pooler.h"

#include "base/status.h"
#include "muster/refusal.h"

namespace muster::store::postgres {
namespace {

absl::StatusOr<int64_t> ProcessBehind(PgConnection& db) {
  ASSIGN_OR_RETURN(const PgRows rows, db.Query("SELECT pg_backend_pid()::bigint"));
  return rows.Number(0, 0);
}

}  // namespace

// A second connection opens a transaction. A pooler that shares sessions then either gives it the
// first one's, or has been handing them round and gives the first another.
absl::Status CheckSessionsAreKept(PgConnection& db, const std::string& url) {
  ASSIGN_OR_RETURN(const int64_t own, ProcessBehind(db));
  if (own == db.claimed_process()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::unique_ptr<PgConnection> other, PgConnection::Open(url));
  RETURN_IF_ERROR(other->Run("BEGIN"));
  ASSIGN_OR_RETURN(const int64_t others, ProcessBehind(*other));
  if (others != own) {
    ASSIGN_OR_RETURN(const int64_t own_now, ProcessBehind(db));
    if (own_now == own) return other->Run("ROLLBACK");
  }
  return Refuse("POOLER_MODE",
                "the connection pooler is in transaction mode, which loses the settings that make "
                "an entry durable")
      .TryTyping("pool_mode = session, or the database's own address in --store");
}

}  // namespace muster::store::postgres
