// Finding out whether a connection pooler stands between the server and its database.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "store/postgres/connection.h"

namespace muster::store::postgres {

// FAILED_PRECONDITION if a pooler moves `db` from one session to another between transactions. That
// would lose the settings which make a commit durable. It may open a second connection to `url`.
absl::Status CheckSessionsAreKept(PgConnection& db, const std::string& url);

}  // namespace muster::store::postgres
