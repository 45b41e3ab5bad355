#include "server/upkeep/repair.h"

#include <string>
#include <vector>

#include "base/status.h"
#include "base/words.h"
#include "muster/refusal.h"
#include "muster/stock.h"
#include "server/data_folder.h"
#include "server/files.h"
#include "server/upkeep/workshop.h"
#include "store/rocks_store.h"
#include "store/salvage.h"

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

absl::Status CopyWhatIsSound(Store& from, Store& to, Findings& findings) {
  return TakeStock(from, [&](const Stock& stock) {
    for (const std::string& fault : stock.damage) {
      findings.damage.push_back(absl::StrCat(stock.write.campaign, ": ", fault));
    }
    findings.campaigns.push_back(WhatIsLeft(stock.write));
    return stock.write.entries.empty() ? absl::OkStatus() : to.Append(stock.write);
  });
}

void PrintList(const char* heading, const std::vector<std::string>& lines, std::ostream& out) {
  out << heading << "\n";
  for (const std::string& line : lines) out << "  " << line << "\n";
  if (lines.empty()) out << "  nothing\n";
}

}  // namespace

absl::Status Repair(const std::filesystem::path& folder, absl::FunctionRef<bool()> agreed,
                    std::ostream& out) {
  if (!HasStore(folder)) {
    return Refuse("NOT_A_STORE", folder.string(), " has no store")
        .Try("the folder that musterd is given as --data");
  }
  ASSIGN_OR_RETURN(const auto scratch, Workshop::Make(folder, "salvaging"));
  ASSIGN_OR_RETURN(const Salvage salvage, SalvageRocksStore(StoreIn(folder), scratch->path()));

  // The new store is made where the old one will be kept, and the two then change places.
  ASSIGN_OR_RETURN(const auto aside, Workshop::Make(folder, "before-repair"));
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
        .Try("musterd restore, or the same again with --yes");
  }
  aside->Keep();
  RETURN_IF_ERROR(SwapFolders(StoreIn(aside->path()), StoreIn(folder)));
  out << "Repaired. The damaged store is kept in " << aside->path().string() << ".\n"
      << kAfterLosingEntries;
  return absl::OkStatus();
}

}  // namespace muster::server
