// From a backup to a data folder or a database.
//
// A token may have been revoked since a backup was made, and a seed revealed. So each campaign
// records its restore in the very write that stores it, and the owner gets a new token.
#pragma once

#include <cstdint>
#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "muster/store.h"

namespace muster::server {

struct Restored {
  int64_t campaigns = 0;
  int64_t entries = 0;
  // A sentence for each campaign that is too damaged to record its restore.
  std::vector<std::string> damage;
};

// Adds what Ledger::RecordRestore writes to the write that creates a campaign, and counts it. One
// that is too damaged for that loses its members' tokens instead.
absl::Status AddRestoreRecord(Write& campaign, Restored& restored);

// Gives `folder` the backup's store, whole or not at all. It refuses a folder that has a store.
absl::StatusOr<Restored> RestoreBackup(const std::filesystem::path& backup,
                                       const std::filesystem::path& folder);

// The same into the PostgreSQL store at `url`, which must have no campaign. The owner's token goes
// in `folder`.
absl::StatusOr<Restored> RestoreToDatabase(const std::filesystem::path& backup,
                                           const std::filesystem::path& folder,
                                           const std::string& url);

// For a store that was put back by other means, such as a copy of its folder or PostgreSQL's own
// recovery. `url` is empty for the store in `folder`. If it is cut short, call it again.
absl::StatusOr<Restored> RecordRestoreInPlace(const std::filesystem::path& folder,
                                              const std::string& url);

// The commands `musterd restore` and `record-restore`, which write what they did to `out`.

// Makes the data folder `data` from a backup, with its store in PostgreSQL if `url` is not empty.
// `backup` may be a folder of backups, as for ResolveBackupPath.
absl::Status Restore(const std::string& backup, const std::string& data, const std::string& url,
                     std::ostream& out);

// Does to a store that was put back by other means what `Restore` does to a backup.
absl::Status RecordRestore(const std::string& data, const std::string& url, std::ostream& out);

}  // namespace muster::server
