#include "server/admin/repair.h"

#include <string>
#include <vector>

#include "base/status.h"
#include "io/files.h"
#include "io/temp_dir.h"
#include "muster/refusal.h"
#include "muster/store_scan.h"
#include "server/admin/data_folder.h"
#include "server/admin/restore.h"
#include "store/rocksdb/repair/salvage.h"
#include "store/rocksdb/rocks_store.h"
#include "text/english.h"

namespace muster::server {
namespace {

struct Findings {
  std::vector<std::string> damage;
  std::vector<std::string> campaigns;  // What is left of each.
};

std::string WhatIsLeft(const Write& write) {
  if (write.entries.empty()) return write.campaign + ": nothing";
  return absl::StrCat(write.campaign, ": entries #1 to #", write.entries.size(), ", and ",
                      Count(std::ssize(write.tokens), "member's token", "members' tokens"));
}

// A campaign that has lost its latest entries is treated as restored from a backup. Damage to the
// store's files may have taken those from any campaign, along with the head that would show the
// loss, so then every campaign is treated so.
absl::Status CopyWhatIsSound(Store& from, Store& to, Findings& findings) {
  const bool files_are_damaged = !findings.damage.empty();
  Restored restored;
  RETURN_IF_ERROR(ScanStore(from, [&](ScannedCampaign scanned) {
    if (scanned.write.deletes()) return to.Append(scanned.write);
    for (const std::string& fault : scanned.damage) {
      findings.damage.push_back(absl::StrCat(scanned.write.campaign, ": ", fault));
    }
    findings.campaigns.push_back(WhatIsLeft(scanned.write));
    if (scanned.write.entries.empty()) return absl::OkStatus();
    if (files_are_damaged || !scanned.damage.empty()) {
      RETURN_IF_ERROR(AddRestoreRecord(scanned.write, restored));
    }
    return to.Append(scanned.write);
  }));
  findings.damage.insert(findings.damage.end(), restored.damage.begin(), restored.damage.end());
  ASSIGN_OR_RETURN(const bool backed_up, from.WasBackedUp());
  return backed_up ? to.NoteBackup() : absl::OkStatus();
}

void PrintList(const char* heading, const std::vector<std::string>& lines, std::ostream& out) {
  out << heading << "\n";
  for (const std::string& line : lines) out << "  " << line << "\n";
  if (lines.empty()) out << "  nothing\n";
}

}  // namespace

absl::Status Repair(const std::filesystem::path& folder, absl::FunctionRef<bool()> agreed,
                    std::ostream& out) {
  RETURN_IF_ERROR(RequireStoreIn(folder));
  ASSIGN_OR_RETURN(const auto scratch, TempDir::Make(folder, "salvaging"));
  ASSIGN_OR_RETURN(const Salvage salvage, SalvageRocksStore(StoreIn(folder), scratch->path()));

  // The new store is made where the old one will be kept, and the two then change places.
  ASSIGN_OR_RETURN(const auto aside, TempDir::Make(folder, "before-repair"));
  RETURN_IF_ERROR(MakePrivateFolder(StoreIn(aside->path())));
  Findings findings{.damage = salvage.damage};
  {
    ASSIGN_OR_RETURN(const auto mended, OpenRocksStore(StoreIn(aside->path())));
    RETURN_IF_ERROR(CopyWhatIsSound(*salvage.store, *mended, findings));
  }
  if (findings.damage.empty()) {
    out << "Nothing is damaged in " << Count(std::ssize(findings.campaigns), "campaign") << ".\n";
    return absl::OkStatus();
  }
  PrintList("Damaged:", findings.damage, out);
  PrintList("A repair keeps:", findings.campaigns, out);
  out << "It cannot bring back a lost entry, file or dice seed. A backup may hold more.\n";
  if (!agreed()) {
    return Refuse("NOT_REPAIRED", "the store is damaged, and nothing was changed")
        .TryTyping("musterd restore, or the same again with --yes");
  }
  aside->Keep();
  RETURN_IF_ERROR(SwapFolders(StoreIn(aside->path()), StoreIn(folder)));
  out << "Repaired. The damaged store is kept in " << aside->path().string() << ".\n"
      << kAfterRestoring;
  return absl::OkStatus();
}

}  // namespace muster::server
