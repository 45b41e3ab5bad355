#include "server/data_folder.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/crypto.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "server/files.h"
#include "server/log.h"
#include "server/upkeep/backup_file.h"
#include "server/upkeep/restore.h"
#include "store/postgres/postgres_store.h"
#include "store/rocks_store.h"

namespace muster::server {
namespace {

absl::StatusOr<std::string> OwnerTokenIn(const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  constexpr size_t kShortest = 20;
  constexpr size_t kLongest = 1000;

  std::error_code ignored;  // Reading the file fails with the same cause.
  if (fs::status(file, ignored).type() == fs::file_type::not_found) {
    RETURN_IF_ERROR(WritePrivateFile(file, TokenFrom(RandomBytes(kHashBytes)) + "\n"));
    Log(Level::kInfo, "owner_token_written", {{"file", file.string()}});
  }
  ASSIGN_OR_RETURN(std::string token, ReadFile(file, kLongest));
  absl::StripAsciiWhitespace(&token);
  if (token.size() < kShortest || !std::ranges::all_of(token, absl::ascii_isgraph)) {
    return Refuse("BAD_OWNER_TOKEN", file.string(), " does not hold a token of ", kShortest,
                  " characters or more")
        .Try("deleting it, to be given a new one");
  }
  const fs::perms outsiders = fs::perms::group_read | fs::perms::others_read;
  if ((fs::status(file, ignored).permissions() & outsiders) != fs::perms::none) {
    Log(Level::kWarning, "owner_token_exposed",
        {{"file", file.string()}, {"message", "other users can read it; try chmod 600"}});
  }
  return token;
}

}  // namespace

std::filesystem::path StoreIn(const std::filesystem::path& folder) { return folder / "store"; }

std::filesystem::path OwnerTokenFileIn(const std::filesystem::path& folder) {
  return folder / "owner.token";
}

bool HasStore(const std::filesystem::path& folder) {
  std::error_code absent;
  return !std::filesystem::is_empty(StoreIn(folder), absent) && !absent;
}

absl::StatusOr<DataFolder> OpenDataFolder(const std::filesystem::path& folder) {
  if (const auto backup = NewestBackupIn(folder); backup.has_value() && !HasStore(folder)) {
    ASSIGN_OR_RETURN(const Restored restored, RestoreBackup(*backup, folder));
    Log(Level::kInfo, "restored", {{"file", backup->string()}, {"campaigns", restored.campaigns}});
  }
  if (std::error_code absent;
      std::filesystem::exists(OwnerTokenFileIn(folder), absent) && !HasStore(folder)) {
    Log(Level::kWarning, "store_missing",
        {{"folder", StoreIn(folder).string()},
         {"message", "there is an owner's token but no store, so it starts with no campaigns"}});
  }
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  RETURN_IF_ERROR(MakePrivateFolder(StoreIn(folder)));
  DataFolder data;
  // The store first: its lock keeps two servers from each writing a token.
  ASSIGN_OR_RETURN(data.store, OpenRocksStore(StoreIn(folder)));
  ASSIGN_OR_RETURN(data.owner_token, OwnerTokenIn(OwnerTokenFileIn(folder)));
  return data;
}

absl::StatusOr<DataFolder> OpenWithDatabase(const std::filesystem::path& folder,
                                            const std::string& url) {
  ASSIGN_OR_RETURN(std::unique_ptr<PostgresStore> store, OpenPostgresStore(url));
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  if (HasStore(folder)) {
    Log(Level::kWarning, "store_unused",
        {{"folder", StoreIn(folder).string()},
         {"message", "its campaigns are not served; try a backup, and musterd restore --store"}});
  }
  const std::filesystem::path file = OwnerTokenFileIn(folder);
  RETURN_IF_ERROR(store->EnsureOwner([&] { return OwnerTokenIn(file); }));
  if (std::error_code absent; std::filesystem::exists(file, absent)) {
    ASSIGN_OR_RETURN(const std::string token, OwnerTokenIn(file));
    if (absl::IsNotFound(store->ReadToken(Sha256(token)).status())) {
      Log(Level::kWarning, "owner_token_stale",
          {{"file", file.string()}, {"message", "the database has another owner's token"}});
    }
  }
  return DataFolder{.store = std::move(store)};
}

absl::Status ReplaceOwnerToken(const std::filesystem::path& folder, const std::string& url) {
  ASSIGN_OR_RETURN(const std::unique_ptr<PostgresStore> store, OpenPostgresStore(url));
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  // The file first, so that the database never has a token that no one holds.
  const std::string token = TokenFrom(RandomBytes(kHashBytes));
  RETURN_IF_ERROR(WritePrivateFile(OwnerTokenFileIn(folder), token + "\n"));
  return store->ReplaceOwner(token);
}

}  // namespace muster::server
