// The folder that `musterd --data` names: `store/` and `owner.token`.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "muster/store.h"

namespace muster::server {

struct DataFolder {
  std::unique_ptr<Store> store;
  std::string owner_token;
};

std::filesystem::path StoreIn(const std::filesystem::path& folder);
std::filesystem::path OwnerTokenFileIn(const std::filesystem::path& folder);
bool HasStore(const std::filesystem::path& folder);

// What to do when a store has lost its latest entries, in lines for a terminal.
inline constexpr char kAfterLosingEntries[] =
    "In each campaign that lost entries, run `muster dice rotate`, since the seed in use may have\n"
    "been revealed, and repeat any revocation. Tell its players to run `muster trust`.\n";

// Makes whatever is missing, for this user's eyes only. So deleting `owner.token` and starting
// again ends the old token. A folder that has backups and no store starts from the newest of them.
absl::StatusOr<DataFolder> OpenDataFolder(const std::filesystem::path& folder);

}  // namespace muster::server
