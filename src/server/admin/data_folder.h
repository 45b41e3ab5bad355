// The folder that `musterd --data` names: docs/storage.md lists what it holds.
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
std::filesystem::path BackupsIn(const std::filesystem::path& folder);
std::filesystem::path CacheIn(const std::filesystem::path& folder);
std::filesystem::path OwnerTokenFileIn(const std::filesystem::path& folder);
std::filesystem::path DatabaseNoteIn(const std::filesystem::path& folder);

// Whether `store/` has any file that could hold a campaign.
bool HasStore(const std::filesystem::path& folder);
absl::Status RequireStoreIn(const std::filesystem::path& folder);

// What to do about campaigns that have recorded a restore, in lines for a terminal.
inline constexpr char kAfterRestoring[] =
    "A campaign that may have lost entries has new dice seeds, and its members' links wait for\n"
    "the owner. Withdraw again any file that was withdrawn since. Then run\n"
    "`muster confirm-members`, leaving out anyone who was revoked since. Tell its players what\n"
    "was lost, and to run `muster trust`.\n";

// Makes a new folder, that only this user can read, or starts one that has only backups from the
// fullest of them. It refuses a folder that has been served and has lost its store. Deleting
// `owner.token` and starting again ends the old token.
absl::StatusOr<DataFolder> OpenDataFolder(const std::filesystem::path& folder);

// The same with the PostgreSQL store at `url`. If that has no owner yet, the token in `folder`, or
// a new one put there, becomes the owner's on every server.
absl::StatusOr<DataFolder> OpenWithDatabase(const std::filesystem::path& folder,
                                            const std::string& url);

// A database only ever moves down this list, unless it is wiped.
enum class DatabaseContents { kNothing, kOwner, kCampaigns };

// Notes in `folder` what its database holds, so that it is not served with less. With `kNothing`
// the folder has no database.
absl::Status NoteDatabase(const std::filesystem::path& folder, DatabaseContents contents);

// Gives the token too.
absl::StatusOr<std::string> WriteNewOwnerToken(const std::filesystem::path& folder);

// Ends the owner's token on every server of that store, and leaves a new one in `folder`.
absl::Status ReplaceOwnerToken(const std::filesystem::path& folder, const std::string& url);

}  // namespace muster::server
