// The store that many servers can share: one PostgreSQL database.
#pragma once

#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "muster/store.h"

namespace muster {

// While the database is unreachable its methods fail with UNAVAILABLE, and they work again once it
// is back. A `visit` function may call the store. Of the owner's token it keeps only the hash.
//
// An erased attachment's row is deleted. Its bytes stay in PostgreSQL's own files until the table
// is rewritten, as by VACUUM FULL, and the write-ahead log has been recycled.
class PostgresStore : public Store {
 public:
  using Add = absl::FunctionRef<absl::Status(const Write&)>;

  virtual absl::StatusOr<bool> HasOwner() = 0;
  // Calls `token` only if there is no owner yet, and then on no other server.
  virtual absl::Status EnsureOwner(absl::FunctionRef<absl::StatusOr<std::string>()> token) = 0;
  virtual absl::Status ReplaceOwner(const std::string& token) = 0;

  // Takes all the campaigns that `source` adds and the owner's token that it gives, or nothing.
  // FAILED_PRECONDITION if the store has a campaign.
  virtual absl::Status Fill(absl::FunctionRef<absl::StatusOr<std::string>(Add)> source) = 0;
};

// Opens the store at a libpq URL, or makes its tables there. Fails with FAILED_PRECONDITION if they
// are of a newer format. No failure, then or later, holds the URL's password.
absl::StatusOr<std::unique_ptr<PostgresStore>> OpenPostgresStore(const std::string& url);

}  // namespace muster
