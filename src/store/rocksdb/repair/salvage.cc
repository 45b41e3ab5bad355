#include "store/rocksdb/repair/salvage.h"

#include <rocksdb/db.h>
#include <rocksdb/write_batch.h>

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "muster/refusal.h"
#include "store/rocksdb/database.h"
#include "store/rocksdb/keys.h"
#include "store/rocksdb/repair/file_scan.h"
#include "store/rocksdb/rocks_store.h"

namespace muster {
namespace store {
namespace {

namespace fs = std::filesystem;

// Only a head and documents are overwritten, each by a greater value, and a row by that of its
// deleted campaign. So a store is the sum of its files, whatever its list of them says. That may
// include an erased attachment, which the log names, and a deleted campaign's entries, which its
// row disowns.
class KeyCollector {
 public:
  explicit KeyCollector(Database& to) : to_(to) {}

  absl::Status operator()(const std::string& key, const rocksdb::Slice& value) {
    constexpr size_t kBatchBytes = size_t{8} << 20;
    const std::string id = CampaignIn(key);
    if (key == CampaignKey(id)) {
      if (deleted_.contains(id)) return absl::OkStatus();
      named_.insert(id);
      if (v1::CampaignRow row; row.ParseFromString(value.ToString()) && IsDeleted(row))
        deleted_.insert(id);
    }
    if (key == StagedKey(id, kWholeLog)) staged_.insert(id);
    if (key == HeadKey(id)) {
      heads_[id] = std::max(heads_[id], value.ToString());
      return absl::OkStatus();
    }
    if (key == DraftsKey(id) || key == NotificationsKey(id)) {
      std::string document = value.ToString();
      std::string& latest = documents_[key];
      if (document > latest && DecodeDocument(document).has_value()) latest = std::move(document);
      return absl::OkStatus();
    }
    if (key.starts_with(EntryPrefix(id))) heads_.try_emplace(id);
    // An erasure or staging key that was deleted is still in the files, and must not be acted on
    // again.
    const bool is_temporary = key.starts_with(kErasurePrefix) || key.starts_with(kStagedPrefix);
    if (key != kFormatKey && !is_temporary) batch_.Put(key, value);
    if (batch_.GetDataSize() < kBatchBytes) return absl::OkStatus();
    RETURN_IF_ERROR(to_.Commit(batch_));
    batch_.Clear();
    return absl::OkStatus();
  }

  absl::Status Finish(std::vector<std::string>& damage) {
    for (const auto& [key, document] : documents_) {
      const std::string id = CampaignIn(key);
      if (!document.empty()) {
        batch_.Put(key, document);
      } else if (key == DraftsKey(id)) {
        damage.push_back(
            absl::StrCat("the sealed orders that were not yet sent in ", id, " are lost"));
      } else {
        damage.push_back(absl::StrCat("the webhooks and reminders of ", id, " are lost"));
      }
    }
    for (const auto& [id, head] : heads_) {
      if (!head.empty()) batch_.Put(HeadKey(id), head);
      if (named_.contains(id) || (head.empty() && staged_.contains(id))) continue;
      damage.push_back(absl::StrCat("the name of ", id, " is lost, so its id stands for it"));
      v1::CampaignRow row;
      row.set_id(id);
      row.set_name(id);
      row.set_invitation_key(RandomBytes(kHashBytes));
      batch_.Put(CampaignKey(id), row.SerializeAsString());
    }
    return to_.Commit(batch_);
  }

 private:
  Database& to_;
  rocksdb::WriteBatch batch_;
  std::set<std::string> named_;  // Campaigns whose row was read.
  std::set<std::string> deleted_;
  std::set<std::string> staged_;  // Without a head, such a campaign was never made.
  // For each campaign with a head or any entry: the greatest head, or nothing.
  std::map<std::string, std::string> heads_;
  // By its key, the latest revision of each document that is sound, or nothing.
  std::map<std::string, std::string> documents_;
};

// Those whose names end with `ending`, oldest first.
std::set<fs::path> FilesIn(const fs::path& folder, absl::string_view ending) {
  std::set<fs::path> files;
  for (const auto& file : fs::directory_iterator(folder)) {
    if (absl::EndsWith(file.path().string(), ending)) files.insert(file);
  }
  return files;
}

absl::Status CopyFiles(const fs::path& folder, absl::string_view ending, const fs::path& copy) {
  std::error_code error;
  fs::create_directory(copy, error);
  for (const fs::path& file : FilesIn(folder, ending)) {
    // Closing any descriptor of the lock file would release the lock.
    if (!error && file.filename() != "LOCK") fs::copy(file, copy, error);
  }
  if (!error) return absl::OkStatus();
  return Refuse("BAD_FILE", "cannot copy ", folder.string(), ": ", error.message());
}

absl::Status ScanFiles(const fs::path& folder, const fs::path& logs, Database& to,
                       std::vector<std::string>& damage) {
  RETURN_IF_ERROR(CopyFiles(folder, ".log", logs));
  if (!fs::is_empty(logs)) RETURN_IF_ERROR(TurnLogsIntoTables(logs));
  KeyCollector collector(to);
  // These give the large values whose references are lost, and the tables give the rest.
  for (const fs::path& file : FilesIn(folder, ".blob")) {
    RETURN_IF_ERROR(ScanBlobFile(file, std::ref(collector), damage));
  }
  for (const fs::path& table : FilesIn(folder, ".sst")) {
    RETURN_IF_ERROR(ScanTable(table, std::ref(collector), damage));
  }
  for (const fs::path& table : FilesIn(logs, ".sst")) {
    RETURN_IF_ERROR(ScanTable(table, std::ref(collector), damage));
  }
  return collector.Finish(damage);
}

}  // namespace
}  // namespace store

absl::StatusOr<Salvage> SalvageRocksStore(const std::filesystem::path& folder,
                                          const std::filesystem::path& scratch) {
  const std::filesystem::path copy = scratch / "copy";
  const std::filesystem::path scanned = scratch / "scanned";
  Salvage salvage;
  ASSIGN_OR_RETURN(salvage.lock, store::LockFolder(folder, *rocksdb::Env::Default()));
  RETURN_IF_ERROR(store::CopyFiles(folder, "", copy));

  absl::Status opened = store::Database::Open(copy, nullptr).status();
  if (!opened.ok() && !absl::IsDataLoss(opened)) return opened;
  {
    // Opening clears away any table that a crash left half made, which is no damage.
    const std::filesystem::path& from = opened.ok() ? copy : folder;
    ASSIGN_OR_RETURN(const auto to, store::Database::Open(scanned, nullptr));
    RETURN_IF_ERROR(store::ScanFiles(from, scratch / "logs", *to, salvage.damage));
  }
  const auto explains = [&](const std::string& fault) {
    return absl::EndsWith(opened.message(), fault);
  };
  if (!opened.ok() && std::ranges::none_of(salvage.damage, explains)) {
    salvage.damage.emplace(salvage.damage.begin(), opened.message());
  }
  for (std::string& fault : salvage.damage) {
    absl::StrReplaceAll({{copy.string(), folder.string()}}, &fault);
  }
  ASSIGN_OR_RETURN(salvage.store, OpenRocksStore(scanned));
  ASSIGN_OR_RETURN(const bool backed_up, store::HasBackupNote(folder));
  if (backed_up) RETURN_IF_ERROR(salvage.store->NoteBackup());
  return salvage;
}

}  // namespace muster
