#include "server/admin/restore.h"

#include <unistd.h>

#include <utility>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "io/files.h"
#include "io/temp_dir.h"
#include "muster/ledger.h"
#include "muster/refusal.h"
#include "rules/rulebook.h"
#include "server/admin/backup_file.h"
#include "server/admin/backup_folder.h"
#include "server/admin/data_folder.h"
#include "server/admin/ownership.h"
#include "server/notifications/notification_store.h"
#include "store/memory/memory_store.h"
#include "store/postgres/postgres_store.h"
#include "store/rocksdb/rocks_store.h"
#include "text/english.h"

namespace muster::server {
namespace {

// Holds one campaign, and adds each later write to the one that creates it.
class AccumulatingStore final : public MemoryStore {
 public:
  explicit AccumulatingStore(Write& campaign) : campaign_(campaign) {}

  absl::Status Append(const Write& write) override {
    RETURN_IF_ERROR(MemoryStore::Append(write));
    if (write.create.has_value()) return absl::OkStatus();
    Extend(campaign_.entries, write.entries);
    Extend(campaign_.blobs, write.blobs);
    Extend(campaign_.tokens, write.tokens);
    if (write.drafts.has_value()) campaign_.drafts = write.drafts;
    return absl::OkStatus();
  }

 private:
  template <typename Item>
  static void Extend(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
  }

  Write& campaign_;
};

absl::Status CheckNoStoreIn(const std::filesystem::path& folder) {
  if (!HasStore(folder)) return absl::OkStatus();
  return Refuse("FOLDER_IN_USE", folder.string(), " already has a store, which would be lost")
      .TryTyping("a new --data folder, or moving this one aside first");
}

absl::Status Unpack(const std::filesystem::path& backup,
                    absl::FunctionRef<absl::Status(const Write&)> add, Restored& restored) {
  return ReadBackup(backup, [&](Write campaign) {
    if (!campaign.deletes()) RETURN_IF_ERROR(AddRestoreRecord(campaign, restored));
    return add(campaign);
  });
}

// A store that has lost its data may have left other files behind, and they are kept.
absl::Status SetAsideRemains(const std::filesystem::path& folder) {
  std::error_code absent;
  if (std::filesystem::is_empty(StoreIn(folder), absent) || absent) return absl::OkStatus();
  ASSIGN_OR_RETURN(const auto aside, TempDir::Make(folder, "before-restore"));
  RETURN_IF_ERROR(MoveFolder(StoreIn(folder), StoreIn(aside->path())));
  aside->Keep();
  return absl::OkStatus();
}

absl::StatusOr<Restored> RecordEachRestore(Store& store) {
  constexpr int kRowsAtOnce = 500;
  const Ledger ledger(store, rules::BuiltIn(), {.loaded_campaigns = 1});
  Restored restored;
  for (std::string after;;) {
    ASSIGN_OR_RETURN(const auto rows, store.ListCampaigns(after, kRowsAtOnce));
    if (rows.empty()) return restored;
    for (const store::v1::CampaignRow& row : rows) {
      if (IsDeleted(row)) continue;
      const absl::Status recorded = ledger.RecordRestore(row.id());
      if (absl::IsDataLoss(recorded)) {
        restored.damage.push_back(absl::StrCat(row.id(), ": ", recorded.message()));
        continue;
      }
      RETURN_IF_ERROR(recorded);
      RETURN_IF_ERROR(UpdateNotifications(store, row.id(), [](Notifications& notifications) {
        PauseAfterRestore(notifications);
        return absl::OkStatus();
      }));
      ++restored.campaigns;
    }
    after = rows.back().id();
  }
}

void PrintNextSteps(const std::string& data, const std::string& url, std::ostream& out) {
  if (geteuid() == 0 && !ServiceUserOf(data).has_value()) {
    out << "The folder is root's. If musterd runs as another user: chown -R USER: " << data << "\n";
  }
  out << "The owner has a new token, in " << OwnerTokenFileIn(data).string()
      << ", since the old one may have been replaced.\n"
      << kAfterRestoring << "Next: musterd --data " << data << (url.empty() ? "" : " --store URL")
      << ", then muster login with the new token, then muster confirm-members\n";
}

}  // namespace

absl::Status AddRestoreRecord(Write& campaign, Restored& restored) {
  ++restored.campaigns;
  restored.entries += std::ssize(campaign.entries);
  if (Notifications notifications; campaign.notifications.has_value() &&
                                   notifications.ParseFromString(*campaign.notifications)) {
    PauseAfterRestore(notifications);
    campaign.notifications = notifications.SerializeAsString();
  }
  AccumulatingStore store(campaign);
  std::vector<LazyFile> files = std::exchange(campaign.files, {});  // The record needs none.
  RETURN_IF_ERROR(store.Append(campaign));
  campaign.files = std::move(files);
  const std::string id = campaign.campaign;
  absl::Status recorded = Ledger(store, rules::BuiltIn(), {}).RecordRestore(id);
  if (!absl::IsDataLoss(recorded)) return recorded;
  campaign.tokens.clear();
  restored.damage.push_back(
      absl::StrCat(id, " cannot be played, so no member's token opens it: ", recorded.message()));
  return absl::OkStatus();
}

absl::StatusOr<Restored> RestoreBackup(const std::filesystem::path& backup,
                                       const std::filesystem::path& folder) {
  RETURN_IF_ERROR(CheckNoStoreIn(folder));
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  ASSIGN_OR_RETURN(const auto temp_dir, TempDir::Make(folder, "restoring"));
  const std::filesystem::path staging = StoreIn(temp_dir->path());
  RETURN_IF_ERROR(MakePrivateFolder(staging));
  ASSIGN_OR_RETURN(std::unique_ptr<Store> store, OpenRocksStore(staging));

  Restored restored;
  const auto add = [&](const Write& campaign) { return store->Append(campaign); };
  RETURN_IF_ERROR(Unpack(backup, add, restored));
  store.reset();
  // With a token and no store, the folder will not be served if a crash comes next.
  RETURN_IF_ERROR(WriteNewOwnerToken(folder).status());
  RETURN_IF_ERROR(NoteDatabase(folder, DatabaseContents::kNothing));
  RETURN_IF_ERROR(SetAsideRemains(folder));
  RETURN_IF_ERROR(MoveFolder(staging, StoreIn(folder)));
  return restored;
}

absl::StatusOr<Restored> RestoreToDatabase(const std::filesystem::path& backup,
                                           const std::filesystem::path& folder,
                                           const std::string& url) {
  RETURN_IF_ERROR(CheckNoStoreIn(folder));
  ASSIGN_OR_RETURN(const std::unique_ptr<PostgresStore> store, OpenPostgresStore(url));
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  Restored restored;
  RETURN_IF_ERROR(store->Fill([&](PostgresStore::Add add) -> absl::StatusOr<std::string> {
    RETURN_IF_ERROR(Unpack(backup, add, restored));
    RETURN_IF_ERROR(NoteDatabase(
        folder, restored.campaigns > 0 ? DatabaseContents::kCampaigns : DatabaseContents::kOwner));
    return WriteNewOwnerToken(folder);
  }));
  return restored;
}

absl::StatusOr<Restored> RecordRestoreInPlace(const std::filesystem::path& folder,
                                              const std::string& url) {
  if (!url.empty()) {
    RETURN_IF_ERROR(ReplaceOwnerToken(folder, url));
    ASSIGN_OR_RETURN(const auto store, OpenPostgresStore(url));
    return RecordEachRestore(*store);
  }
  RETURN_IF_ERROR(RequireStoreIn(folder));
  ASSIGN_OR_RETURN(const auto store, OpenRocksStore(StoreIn(folder)));
  RETURN_IF_ERROR(WriteNewOwnerToken(folder).status());
  return RecordEachRestore(*store);
}

absl::Status Restore(const std::string& backup, const std::string& data, const std::string& url,
                     std::ostream& out) {
  ASSIGN_OR_RETURN(const std::filesystem::path file, ResolveBackupPath(backup, out));
  ASSIGN_OR_RETURN(const Restored restored,
                   url.empty() ? RestoreBackup(file, data) : RestoreToDatabase(file, data, url));
  out << "Restored " << Count(restored.campaigns, "campaign") << " and "
      << Count(restored.entries, "entry", "entries") << " from " << file.string() << ".\n";
  for (const std::string& fault : restored.damage) out << fault << ".\n";
  PrintNextSteps(data, url, out);
  return absl::OkStatus();
}

absl::Status RecordRestore(const std::string& data, const std::string& url, std::ostream& out) {
  ASSIGN_OR_RETURN(const Restored restored, RecordRestoreInPlace(data, url));
  out << "Recorded the restore of " << Count(restored.campaigns, "campaign") << ".\n";
  PrintNextSteps(data, url, out);
  if (restored.damage.empty()) return absl::OkStatus();
  return Refuse("STORE_DAMAGED", "the restore could not be recorded in ",
                absl::StrJoin(restored.damage, "; or in "))
      .TryTyping("musterd repair, or musterd restore with a backup");
}

}  // namespace muster::server
