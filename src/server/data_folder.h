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
  std::string owner_token;  // Empty if the store knows it.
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

// The same with the PostgreSQL store at `url`. If that has no owner yet, the token in `folder`, or
// a new one put there, becomes the owner's on every server.
absl::StatusOr<DataFolder> OpenWithDatabase(const std::filesystem::path& folder,
                                            const std::string& url);

// Ends the owner's token on every server of that store, and leaves a new one in `folder`.
absl::Status ReplaceOwnerToken(const std::filesystem::path& folder, const std::string& url);

}  // namespace muster::server
