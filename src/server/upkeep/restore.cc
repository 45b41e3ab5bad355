#include "server/upkeep/restore.h"

#include "base/status.h"
#include "muster/refusal.h"
#include "server/data_folder.h"
#include "server/files.h"
#include "server/upkeep/backup_file.h"
#include "server/upkeep/workshop.h"
#include "store/postgres/postgres_store.h"
#include "store/rocks_store.h"

namespace muster::server {
namespace {

absl::Status CheckNoStoreIn(const std::filesystem::path& folder) {
  if (!HasStore(folder)) return absl::OkStatus();
  return Refuse("FOLDER_IN_USE", folder.string(), " already has a store, which would be lost")
      .Try("a new --data folder, or moving this one aside first");
}

// Hands `add` each campaign, and leaves the owner's token in `folder` as well as giving it.
absl::StatusOr<std::string> Unpack(const std::filesystem::path& backup,
                                   const std::filesystem::path& folder,
                                   absl::FunctionRef<absl::Status(const Write&)> add,
                                   Restored& restored) {
  const auto count = [&](const Write& campaign) {
    ++restored.campaigns;
    restored.entries += std::ssize(campaign.entries);
    return add(campaign);
  };
  ASSIGN_OR_RETURN(std::string owner_token, ReadBackup(backup, count));
  RETURN_IF_ERROR(WritePrivateFile(OwnerTokenFileIn(folder), owner_token + "\n"));
  return owner_token;
}

}  // namespace

absl::StatusOr<Restored> RestoreBackup(const std::filesystem::path& backup,
                                       const std::filesystem::path& folder) {
  RETURN_IF_ERROR(CheckNoStoreIn(folder));
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  ASSIGN_OR_RETURN(const auto workshop, Workshop::Make(folder, "restoring"));
  const std::filesystem::path draft = StoreIn(workshop->path());
  RETURN_IF_ERROR(MakePrivateFolder(draft));
  ASSIGN_OR_RETURN(std::unique_ptr<Store> store, OpenRocksStore(draft));

  Restored restored;
  const auto add = [&](const Write& campaign) { return store->Append(campaign); };
  RETURN_IF_ERROR(Unpack(backup, folder, add, restored).status());
  store.reset();
  RETURN_IF_ERROR(MoveFolder(draft, StoreIn(folder)));
  return restored;
}

absl::StatusOr<Restored> RestoreToDatabase(const std::filesystem::path& backup,
                                           const std::filesystem::path& folder,
                                           const std::string& url) {
  RETURN_IF_ERROR(CheckNoStoreIn(folder));
  ASSIGN_OR_RETURN(const std::unique_ptr<PostgresStore> store, OpenPostgresStore(url));
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  Restored restored;
  RETURN_IF_ERROR(
      store->Fill([&](PostgresStore::Add add) { return Unpack(backup, folder, add, restored); }));
  return restored;
}

}  // namespace muster::server
