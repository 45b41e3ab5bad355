// Muster's tables in PostgreSQL, and how a write goes into them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "muster/store.h"
#include "store/postgres/connection.h"

namespace muster::store::postgres {

// Begins a transaction that holds off any other begun this way, on any server.
absl::Status BeginExclusive(PgConnection& db);

// Makes the tables if there are none, and upgrades older ones. FAILED_PRECONDITION if they are of a
// newer version, or if the database would not keep what it acknowledges.
absl::Status PrepareSchema(PgConnection& db);

// As Store::ReadTips.
absl::StatusOr<std::map<std::string, Tip>> SelectTips(PgConnection& db,
                                                      const std::vector<std::string>& campaigns);

// As Store::WriteNotifications.
absl::Status ReplaceNotifications(PgConnection& db, const std::string& campaign,
                                  const StoredDocument& next);

// These two belong in a transaction. The first fails as Store::Append does.
absl::Status InsertWrite(PgConnection& db, const Write& write);
absl::Status SetOwner(PgConnection& db, const std::string& token);

// The `kind` column of a blob.
absl::string_view ColumnFor(BlobKind kind);

}  // namespace muster::store::postgres
