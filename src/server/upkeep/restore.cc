#include "server/upkeep/restore.h"

#include "base/status.h"
#include "muster/refusal.h"
#include "server/data_folder.h"
#include "server/files.h"
#include "server/upkeep/backup_file.h"
#include "server/upkeep/workshop.h"
#include "store/rocks_store.h"

namespace muster::server {

absl::StatusOr<Restored> RestoreBackup(const std::filesystem::path& backup,
                                       const std::filesystem::path& folder) {
  if (HasStore(folder)) {
    return Refuse("FOLDER_IN_USE", folder.string(), " already has a store, which would be lost")
        .Try("a new --data folder, or moving this one aside first");
  }
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  ASSIGN_OR_RETURN(const auto workshop, Workshop::Make(folder, "restoring"));
  const std::filesystem::path draft = StoreIn(workshop->path());
  RETURN_IF_ERROR(MakePrivateFolder(draft));
  ASSIGN_OR_RETURN(std::unique_ptr<Store> store, OpenRocksStore(draft));

  Restored restored;
  const auto add = [&](const Write& campaign) {
    ++restored.campaigns;
    restored.entries += std::ssize(campaign.entries);
    return store->Append(campaign);
  };
  ASSIGN_OR_RETURN(const std::string owner_token, ReadBackup(backup, add));
  store.reset();
  RETURN_IF_ERROR(WritePrivateFile(OwnerTokenFileIn(folder), owner_token + "\n"));
  RETURN_IF_ERROR(MoveFolder(draft, StoreIn(folder)));
  return restored;
}

}  // namespace muster::server
