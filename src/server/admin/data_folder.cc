#include "server/admin/data_folder.h"

#include <algorithm>
#include <cstdio>
#include <vector>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "io/atomic_file.h"
#include "io/files.h"
#include "muster/refusal.h"
#include "server/admin/backup_folder.h"
#include "server/admin/restore.h"
#include "server/telemetry/logging.h"
#include "store/postgres/postgres_store.h"
#include "store/rocksdb/rocks_store.h"

namespace muster::server {
namespace {

constexpr char kNoteOfOwner[] = "This folder is served with --store.\n";
constexpr char kNoteOfCampaigns[] = "This folder is served with --store, which has campaigns.\n";

bool IsThere(const std::filesystem::path& file) {
  std::error_code absent;
  return std::filesystem::exists(file, absent);
}

absl::StatusOr<std::string> OwnerTokenIn(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  constexpr size_t kShortest = 20;
  constexpr size_t kLongest = 1000;

  const fs::path file = OwnerTokenFileIn(folder);
  std::error_code ignored;  // Reading the file fails with the same cause.
  if (fs::status(file, ignored).type() == fs::file_type::not_found) {
    RETURN_IF_ERROR(WriteNewOwnerToken(folder).status());
    LogEvent(Level::kInfo, "owner_token_written", {{"file", file.string()}});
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
    LogEvent(Level::kWarning, "owner_token_exposed",
             {{"file", file.string()}, {"message", "other users can read it; try chmod 600"}});
  }
  return token;
}

absl::StatusOr<DatabaseContents> NotedContents(const std::filesystem::path& folder) {
  constexpr size_t kLongest = 1000;
  if (!IsThere(DatabaseNoteIn(folder))) return DatabaseContents::kNothing;
  ASSIGN_OR_RETURN(const std::string note, ReadFile(DatabaseNoteIn(folder), kLongest));
  return note == kNoteOfOwner ? DatabaseContents::kOwner : DatabaseContents::kCampaigns;
}

// What the database holds, which must be no less than `folder` has known it to.
absl::StatusOr<DatabaseContents> CheckNotWiped(const std::filesystem::path& folder,
                                               PostgresStore& store) {
  ASSIGN_OR_RETURN(const auto campaigns, store.ListCampaigns("", 1));
  if (!campaigns.empty()) return DatabaseContents::kCampaigns;
  if (HasStore(folder)) {
    return Refuse("STORE_MISSING", "the database has no campaigns, and those in ",
                  StoreIn(folder).string(), " would not be served")
        .TryTyping(
            "muster backup, and musterd restore --store to move them; or another --data folder");
  }
  ASSIGN_OR_RETURN(const bool owned, store.HasOwner());
  const DatabaseContents found = owned ? DatabaseContents::kOwner : DatabaseContents::kNothing;
  ASSIGN_OR_RETURN(const DatabaseContents noted, NotedContents(folder));
  if (found >= noted) return found;
  return Refuse("STORE_MISSING",
                "the database is empty, so it has been wiped or is not the one that ",
                folder.string(), " has served")
      .TryTyping("checking --store, or musterd restore BACKUPS --data ", folder.string(),
                 " --store URL. To start with no campaigns, delete ",
                 DatabaseNoteIn(folder).string());
}

absl::Status CheckStoreNotLost(const std::filesystem::path& folder) {
  if (IsThere(DatabaseNoteIn(folder))) {
    return Refuse("STORE_MISSING", folder.string(), " was last served from PostgreSQL")
        .TryTyping("the same with --store URL. To do without the database, delete ",
                   DatabaseNoteIn(folder).string());
  }
  // The token is written after the store, so it shows that there was one.
  if (HasStore(folder) || !IsThere(OwnerTokenFileIn(folder))) return absl::OkStatus();
  return Refuse("STORE_MISSING", StoreIn(folder).string(),
                " is missing or empty, though the folder has been served before")
      .TryTyping("putting it back, or musterd restore BACKUPS --data ", folder.string(),
                 ". To start afresh, delete ", OwnerTokenFileIn(folder).string());
}

absl::Status RestoreFromOwnBackups(const std::filesystem::path& folder) {
  const std::filesystem::path backups = HasBackups(folder) ? folder : BackupsIn(folder);
  if (!HasBackups(backups)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const ChosenBackup chosen, ChooseBackup(backups));
  ASSIGN_OR_RETURN(const Restored restored, RestoreBackup(chosen.file, folder));
  LogEvent(Level::kInfo, "restored",
           {{"file", chosen.file.string()},
            {"campaigns", restored.campaigns},
            {"message", "log in with the new owner.token, and run muster confirm-members"}});
  for (const std::vector<std::string>* faults : {&chosen.remarks, &restored.damage}) {
    for (const std::string& fault : *faults) {
      LogEvent(Level::kWarning, "restored", {{"message", fault}});
    }
  }
  return absl::OkStatus();
}

}  // namespace

std::filesystem::path StoreIn(const std::filesystem::path& folder) { return folder / "store"; }

std::filesystem::path BackupsIn(const std::filesystem::path& folder) { return folder / "backups"; }

std::filesystem::path CacheIn(const std::filesystem::path& folder) { return folder / "cache"; }

std::filesystem::path OwnerTokenFileIn(const std::filesystem::path& folder) {
  return folder / "owner.token";
}

std::filesystem::path DatabaseNoteIn(const std::filesystem::path& folder) {
  return folder / "database";
}

bool HasStore(const std::filesystem::path& folder) { return HoldsRocksStore(StoreIn(folder)); }

absl::Status RequireStoreIn(const std::filesystem::path& folder) {
  if (HasStore(folder)) return absl::OkStatus();
  return Refuse("NOT_A_STORE", folder.string(), " has no store")
      .TryTyping("the folder that musterd is given as --data, or musterd restore with a backup");
}

absl::StatusOr<DataFolder> OpenDataFolder(const std::filesystem::path& folder) {
  RETURN_IF_ERROR(CheckStoreNotLost(folder));
  if (!HasStore(folder)) RETURN_IF_ERROR(RestoreFromOwnBackups(folder));
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  RETURN_IF_ERROR(MakePrivateFolder(StoreIn(folder)));
  DataFolder data;
  // The store first: its lock keeps two servers from each writing a token.
  ASSIGN_OR_RETURN(data.store, OpenRocksStore(StoreIn(folder)));
  ASSIGN_OR_RETURN(data.owner_token, OwnerTokenIn(folder));
  return data;
}

absl::StatusOr<DataFolder> OpenWithDatabase(const std::filesystem::path& folder,
                                            const std::string& url) {
  ASSIGN_OR_RETURN(std::unique_ptr<PostgresStore> store, OpenPostgresStore(url));
  ASSIGN_OR_RETURN(const DatabaseContents contents, CheckNotWiped(folder, *store));
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  if (HasStore(folder)) {
    LogEvent(
        Level::kWarning, "store_unused",
        {{"folder", StoreIn(folder).string()},
         {"message", "its campaigns are not served; try a backup, and musterd restore --store"}});
  }
  RETURN_IF_ERROR(store->EnsureOwner([&] { return OwnerTokenIn(folder); }));
  RETURN_IF_ERROR(NoteDatabase(folder, std::max(contents, DatabaseContents::kOwner)));
  if (const std::filesystem::path file = OwnerTokenFileIn(folder); IsThere(file)) {
    ASSIGN_OR_RETURN(const std::string token, OwnerTokenIn(folder));
    if (absl::IsNotFound(store->ReadToken(Sha256(token)).status())) {
      LogEvent(Level::kWarning, "owner_token_stale",
               {{"file", file.string()}, {"message", "the database has another owner's token"}});
    }
  }
  return DataFolder{.store = std::move(store)};
}

absl::Status NoteDatabase(const std::filesystem::path& folder, DatabaseContents contents) {
  ASSIGN_OR_RETURN(const DatabaseContents noted, NotedContents(folder));
  if (contents == noted) return absl::OkStatus();
  const std::filesystem::path note = DatabaseNoteIn(folder);
  if (contents == DatabaseContents::kNothing) {
    return std::remove(note.c_str()) == 0 ? absl::OkStatus() : FileError("delete", note);
  }
  return WritePrivateFile(note,
                          contents == DatabaseContents::kOwner ? kNoteOfOwner : kNoteOfCampaigns);
}

absl::StatusOr<std::string> WriteNewOwnerToken(const std::filesystem::path& folder) {
  std::string token = TokenFrom(RandomBytes(kHashBytes));
  RETURN_IF_ERROR(WritePrivateFile(OwnerTokenFileIn(folder), token + "\n"));
  return token;
}

absl::Status ReplaceOwnerToken(const std::filesystem::path& folder, const std::string& url) {
  ASSIGN_OR_RETURN(const std::unique_ptr<PostgresStore> store, OpenPostgresStore(url));
  RETURN_IF_ERROR(CheckNotWiped(folder, *store).status());
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  // The file first, so that the database never has a token that no one holds.
  ASSIGN_OR_RETURN(const std::string token, WriteNewOwnerToken(folder));
  return store->ReplaceOwner(token);
}

}  // namespace muster::server
