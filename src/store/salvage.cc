#include "store/salvage.h"

#include <rocksdb/db.h>
#include <rocksdb/write_batch.h>

#include <algorithm>
#include <climits>
#include <fstream>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/big_endian.h"
#include "base/crypto.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "store/database.h"
#include "store/keys.h"
#include "store/rocks_store.h"

namespace muster {
namespace store {
namespace {

namespace fs = std::filesystem;

// Gives up the write-ahead log from its first damage on. If the list of tables is damaged or names
// one that is gone, it is made again from the tables that are there.
absl::StatusOr<std::unique_ptr<rocksdb::DB>> OpenAtAnyCost(const fs::path& folder) {
  rocksdb::Options options = OptionsFor(nullptr);
  options.create_if_missing = false;
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kPointInTimeRecovery;
  options.track_and_verify_wals_in_manifest = false;
  options.disable_auto_compactions = true;
  rocksdb::DB* opened = nullptr;
  rocksdb::Status status = rocksdb::DB::Open(options, folder, &opened);
  if (!status.ok() && !status.IsNoSpace()) {
    status = rocksdb::RepairDB(folder, options);
    if (status.ok()) status = rocksdb::DB::Open(options, folder, &opened);
  }
  RETURN_IF_ERROR(FromRocks(status));
  return std::unique_ptr<rocksdb::DB>(opened);
}

uint64_t LittleEndianAt(const std::string& bytes, size_t at) {
  if (bytes.size() < at + kNumberBytes) return 0;
  std::string number = bytes.substr(at, kNumberBytes);
  std::ranges::reverse(number);
  return FromBigEndian(number).value_or(0);
}

// Copies every key that can be read, stepping over the blocks that cannot.
class Gleaner {
 public:
  Gleaner(rocksdb::DB& from, Database& to) : from_(from), to_(to) {}

  // Large values are kept in blob files, which a rebuilt list of tables knows nothing of. They
  // never change, and each is checked against its own hash when it is used.
  absl::Status ReadBlobFile(const fs::path& path) {
    constexpr size_t kFileHeaderBytes = 30;
    constexpr size_t kRecordHeaderBytes = 32;  // It starts with the sizes of the key and the value.
    std::error_code unknown;
    const uintmax_t file_size = fs::file_size(path, unknown);
    std::ifstream file(path, std::ios::binary);
    const auto take = [&](uint64_t size) {
      if (size > file_size) file.setstate(std::ios::failbit);
      std::string bytes(file ? size : 0, '\0');
      file.read(bytes.data(), std::ssize(bytes));
      return bytes;
    };
    take(kFileHeaderBytes);
    while (true) {
      const std::string header = take(kRecordHeaderBytes);
      const std::string key = take(LittleEndianAt(header, 0));
      const std::string value = take(LittleEndianAt(header, kNumberBytes));
      if (!file || key.empty()) return absl::OkStatus();
      large_.insert(key);
      RETURN_IF_ERROR(Put(key, value));
    }
  }

  absl::Status Run(std::vector<std::string>& damage) {
    std::string last(1, '\0');  // The greatest key that has been copied or given up.
    for (SeekTo(last); true;) {
      for (; cursor_->Valid(); cursor_->Next()) {
        last = cursor_->key().ToString();
        RETURN_IF_ERROR(Keep());
      }
      if (cursor_->status().ok()) break;
      const std::string fault = cursor_->status().ToString();
      if (damage.empty() || damage.back() != fault) damage.push_back(fault);
      if (SeekPastLargeValue(fault, last)) continue;
      if (!SeekPastDamage(last)) break;
      RETURN_IF_ERROR(KeepBackToDamage());
      SeekTo(last);
    }
    for (const std::string& id : logs_) {
      if (!damage.empty()) RETURN_IF_ERROR(KeepFilesOf(id));
      if (named_.contains(id)) continue;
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
  // A cursor that has met damage is not trusted again.
  bool SeekTo(const std::string& key) {
    cursor_.reset(from_.NewIterator({}));
    cursor_->Seek(key);
    return cursor_->status().ok();
  }

  bool SeekPastLargeValue(const std::string& fault, std::string& key) {
    const auto large = large_.upper_bound(key);
    if (large == large_.end() || !absl::StrContains(absl::AsciiStrToLower(fault), "blob")) {
      return false;
    }
    key = *large;
    SeekTo(key + '\0');
    return true;
  }

  // Nothing says where a damaged block ends, so this raises `key` by ever greater steps.
  bool SeekPastDamage(std::string& key) {
    for (; !key.empty(); key.pop_back()) {
      while (static_cast<unsigned char>(key.back()) < UCHAR_MAX) {
        ++key.back();
        if (SeekTo(key)) return true;
      }
    }
    return false;
  }

  // The last step may have passed sound keys too.
  absl::Status KeepBackToDamage() {
    if (!cursor_->Valid()) cursor_->SeekToLast();
    for (; cursor_->Valid(); cursor_->Prev()) RETURN_IF_ERROR(Keep());
    return absl::OkStatus();
  }

  // Sound files may lie between two that are lost, where neither a step nor the way back reaches.
  absl::Status KeepFilesOf(const std::string& id) {
    for (int byte = 0; byte <= UCHAR_MAX; ++byte) {
      const std::string first(1, static_cast<char>(byte));
      const std::string prefix = BlobKey(id, BlobKind::kAttachment, first);
      for (SeekTo(prefix); cursor_->Valid() && cursor_->key().starts_with(prefix);
           cursor_->Next()) {
        RETURN_IF_ERROR(Keep());
      }
    }
    return absl::OkStatus();
  }

  absl::Status Keep() {
    const std::string key = cursor_->key().ToString();
    const std::string id = CampaignIn(key);
    if (key == CampaignKey(id)) named_.insert(id);
    if (key.starts_with(EntryPrefix(id)) || key == HeadKey(id)) logs_.insert(id);
    return key == kFormatKey ? absl::OkStatus() : Put(key, cursor_->value());
  }

  absl::Status Put(const std::string& key, const rocksdb::Slice& value) {
    constexpr size_t kBatchBytes = size_t{8} << 20;
    batch_.Put(key, value);
    if (batch_.GetDataSize() < kBatchBytes) return absl::OkStatus();
    RETURN_IF_ERROR(to_.Commit(batch_));
    batch_.Clear();
    return absl::OkStatus();
  }

  rocksdb::DB& from_;
  Database& to_;
  std::unique_ptr<rocksdb::Iterator> cursor_;
  rocksdb::WriteBatch batch_;
  std::set<std::string> large_;  // The keys in blob files.
  std::set<std::string> named_;  // Campaigns whose row was read.
  std::set<std::string> logs_;   // Campaigns with a head or any entry.
};

absl::Status CopyStore(const fs::path& folder, const fs::path& copy) {
  std::error_code error;
  fs::create_directory(copy, error);
  for (fs::directory_iterator file(folder, error), end; !error && file != end; ++file) {
    // Closing any descriptor of the lock file would let go of the lock.
    if (file->path().filename() != "LOCK") fs::copy(*file, copy, error);
  }
  if (!error) return absl::OkStatus();
  return Refuse("BAD_FILE", "cannot copy ", folder.string(), ": ", error.message());
}

}  // namespace
}  // namespace store

absl::StatusOr<Salvage> SalvageRocksStore(const std::filesystem::path& folder,
                                          const std::filesystem::path& scratch) {
  const std::filesystem::path copy = scratch / "copy";
  const std::filesystem::path gleaned = scratch / "gleaned";
  Salvage salvage;
  ASSIGN_OR_RETURN(salvage.lock, store::LockFolder(folder, *rocksdb::Env::Default()));
  RETURN_IF_ERROR(store::CopyStore(folder, copy));

  absl::Status opened = store::Database::Open(copy, nullptr).status();
  if (!opened.ok() && !absl::IsDataLoss(opened)) return opened;
  {
    ASSIGN_OR_RETURN(const auto from, store::OpenAtAnyCost(copy));
    ASSIGN_OR_RETURN(const auto to, store::Database::Open(gleaned, nullptr));
    store::Gleaner gleaner(*from, *to);
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      if (file.path().extension() == ".blob") RETURN_IF_ERROR(gleaner.ReadBlobFile(file));
    }
    RETURN_IF_ERROR(gleaner.Run(salvage.damage));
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
  ASSIGN_OR_RETURN(salvage.store, OpenRocksStore(gleaned));
  return salvage;
}

}  // namespace muster
