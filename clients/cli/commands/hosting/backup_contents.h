// What a backup file holds, so that a new one can be compared with those before it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/errors.h"

namespace muster::cli {

struct BackedUpCampaign {
  std::vector<std::string> hashes;  // Of its entries.
  int64_t drafted = 0;              // Sealed orders ever given, which add no entry.
  bool deleted = false;             // By the server's owner.
};

// By id.
using BackupContents = std::map<std::string, BackedUpCampaign>;

// A damaged file gives what comes before the damage. A file that is not a backup gives nothing.
absl::StatusOr<BackupContents> ReadBackupContents(const std::filesystem::path& path);

// The first thing in `earlier` that `later` has lost: "the campaign winter-war is missing".
std::optional<std::string> FirstLoss(const BackupContents& earlier, const BackupContents& later);

}  // namespace muster::cli
