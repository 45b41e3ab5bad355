// From a backup to a data folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "absl/status/statusor.h"

namespace muster::server {

struct Restored {
  int64_t campaigns = 0;
  int64_t entries = 0;
};

// Gives `folder` the backup's store and owner's token, whole or not at all. It refuses a folder
// that has a store.
absl::StatusOr<Restored> RestoreBackup(const std::filesystem::path& backup,
                                       const std::filesystem::path& folder);

// The same into the PostgreSQL store at `url`, which must have no campaign. Only the owner's token
// goes in `folder`.
absl::StatusOr<Restored> RestoreToDatabase(const std::filesystem::path& backup,
                                           const std::filesystem::path& folder,
                                           const std::string& url);

}  // namespace muster::server
