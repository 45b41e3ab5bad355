#include "server/admin/backup_folder.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/status.h"
#include "io/files.h"
#include "muster/refusal.h"
#include "muster/store/v1/drafts.pb.h"
#include "server/admin/backup_file.h"

namespace muster::server {
namespace {

// How far one campaign had got.
struct CampaignProgress {
  size_t entries = 0;
  std::string fingerprint;
  int64_t drafted = 0;  // Sealed orders ever given, which add no entry.
};

struct BackupInventory {
  std::filesystem::path file;
  std::map<std::string, CampaignProgress> campaigns;
  std::map<std::string, std::vector<std::string>> hashes;  // Of each campaign's entries.
  std::set<std::string> deleted;
  std::pair<size_t, int64_t> total;  // Entries and deletions, and then sealed orders.
};

// Other programs' files may end the same way, and one of ours may have lost its first bytes.
std::set<std::filesystem::path> BackupsEnding(const char* extension,
                                              const std::filesystem::path& folder) {
  std::set<std::filesystem::path> files;
  std::error_code not_a_folder;
  for (const auto& item : std::filesystem::directory_iterator(folder, not_a_folder)) {
    const std::filesystem::path& file = item.path();
    if (file.extension() != extension) continue;
    if (file.filename().string().starts_with("muster-") || IsBackup(file)) files.insert(file);
  }
  return files;
}

int64_t OrdersEverDrafted(const Write& campaign) {
  store::v1::Drafts drafts;
  if (!drafts.ParseFromString(campaign.drafts.value_or(""))) return 0;
  int64_t count = 0;
  for (const store::v1::SeatDraft& seat : drafts.seats()) count += seat.count();
  return count;
}

absl::StatusOr<BackupInventory> ContentsOfBackup(const std::filesystem::path& file) {
  BackupInventory contents{.file = file};
  RETURN_IF_ERROR(ReadBackup(file, [&](const Write& campaign) {
    if (campaign.deletes()) {
      contents.deleted.insert(campaign.campaign);
      contents.total.first += campaign.create->deleted_entries() + 1;
    }
    if (campaign.entries.empty()) return absl::OkStatus();
    const int64_t drafted = OrdersEverDrafted(campaign);
    contents.campaigns[campaign.campaign] = {campaign.entries.size(), campaign.entries.back().hash,
                                             drafted};
    std::vector<std::string>& hashes = contents.hashes[campaign.campaign] = {};
    for (const StoredEntry& entry : campaign.entries) hashes.push_back(entry.hash);
    contents.total.first += campaign.entries.size();
    contents.total.second += drafted;
    return absl::OkStatus();
  }));
  return contents;
}

// What `other` has and `fullest` lacks, if anything. Only `fullest` needs its hashes.
std::optional<std::string> WhatIsLacking(const BackupInventory& fullest,
                                         const BackupInventory& other) {
  for (const std::string& id : other.deleted) {
    if (!fullest.deleted.contains(id)) return "the deletion of " + id;
  }
  for (const auto& [id, theirs] : other.campaigns) {
    if (fullest.deleted.contains(id)) continue;
    const auto ours = fullest.campaigns.find(id);
    if (ours == fullest.campaigns.end()) return "the campaign " + id;
    if (theirs.entries > ours->second.entries ||
        fullest.hashes.at(id)[theirs.entries - 1] != theirs.fingerprint) {
      return absl::StrCat("an entry #", theirs.entries, " of ", id);
    }
    if (theirs.entries == ours->second.entries && theirs.drafted > ours->second.drafted) {
      return "sealed orders in " + id;
    }
  }
  return std::nullopt;
}

std::string LackInWords(const BackupInventory& fullest, const BackupInventory& other,
                        const std::string& what) {
  return absl::StrCat(other.file.string(), " has ", what, ", which ", fullest.file.string(),
                      " lacks");
}

}  // namespace

bool HasBackups(const std::filesystem::path& folder) {
  return !BackupsEnding(".backup", folder).empty();
}

absl::StatusOr<ChosenBackup> ChooseBackup(const std::filesystem::path& folder) {
  std::error_code error;
  if (const std::filesystem::directory_iterator files(folder, error); error) {
    return FileError("read", folder, error.value());
  }
  BackupInventory fullest;
  std::vector<BackupInventory> others;
  absl::Status unreadable;
  for (const std::filesystem::path& file : BackupsEnding(".backup", folder)) {
    absl::StatusOr<BackupInventory> contents = ContentsOfBackup(file);
    unreadable.Update(contents.status());
    if (!contents.ok()) continue;
    if (contents->total >= fullest.total) std::swap(fullest, *contents);
    contents->hashes.clear();
    others.push_back(*std::move(contents));
  }
  if (fullest.file.empty()) {
    RETURN_IF_ERROR(unreadable);
    return Refuse("NOT_A_BACKUP", folder.string(), " holds no whole backup")
        .TryTyping("the folder that was given to `muster backup`, or one file in it");
  }
  if (!unreadable.ok()) {
    return Refusal(unreadable)
        .Prefix("there is no telling which backup holds the most: ")
        .Try("naming the fullest that can be read, ", fullest.file.string());
  }
  for (const BackupInventory& other : others) {
    if (const auto what = WhatIsLacking(fullest, other)) {
      return Refuse("BACKUPS_DIFFER",
                    "no backup holds all that the others do: ", LackInWords(fullest, other, *what))
          .TryTyping("musterd verify on each of the two, and then naming the one that you want");
    }
  }

  ChosenBackup chosen{.file = fullest.file};
  for (const std::filesystem::path& file : BackupsEnding(".partial", folder)) {
    const absl::StatusOr<BackupInventory> partial = ContentsOfBackup(file);
    if (const auto what = partial.ok() ? WhatIsLacking(fullest, *partial) : std::nullopt) {
      chosen.remarks.push_back(LackInWords(fullest, *partial, *what));
    }
  }
  return chosen;
}

absl::StatusOr<std::vector<std::string>> WhatEachHasBeyond(
    const std::filesystem::path& newest, const std::vector<std::filesystem::path>& others) {
  ASSIGN_OR_RETURN(const BackupInventory fullest, ContentsOfBackup(newest));
  std::vector<std::string> sentences;
  for (const std::filesystem::path& file : others) {
    const absl::StatusOr<BackupInventory> other = ContentsOfBackup(file);
    const std::optional<std::string> what =
        other.ok() ? WhatIsLacking(fullest, *other) : std::nullopt;
    sentences.push_back(what.has_value() ? LackInWords(fullest, *other, *what)
                                         : std::string(other.status().message()));
  }
  return sentences;
}

absl::StatusOr<std::filesystem::path> ResolveBackupPath(const std::filesystem::path& path,
                                                        std::ostream& out) {
  std::error_code ignored;  // Reading it fails with the same cause.
  if (!std::filesystem::is_directory(path, ignored)) return path;
  ASSIGN_OR_RETURN(const ChosenBackup chosen, ChooseBackup(path));
  for (const std::string& remark : chosen.remarks) {
    out << remark << ". A partial backup is used only if you name it.\n";
  }
  return chosen.file;
}

}  // namespace muster::server
