#include "store/rocks_store.h"

#include <rocksdb/db.h>
#include <rocksdb/write_batch.h>

#include <algorithm>
#include <limits>
#include <map>

#include "absl/strings/match.h"
#include "base/big_endian.h"
#include "base/crypto.h"
#include "base/names.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "store/committer.h"
#include "store/contract.h"
#include "store/keys.h"

namespace muster {
namespace store {
namespace {

absl::string_view ViewOf(const rocksdb::Slice& slice) { return {slice.data(), slice.size()}; }

absl::Status Damaged(const std::string& what) {
  return Refusal(absl::StatusCode::kDataLoss, "STORE_DAMAGED", "the store is damaged: " + what)
      .Try(
          "keeping a copy of the data folder, then restoring a backup of it or importing an "
          "archive into a new one");
}

absl::Status FromRocks(const rocksdb::Status& status) {
  if (status.ok()) return absl::OkStatus();
  if (status.IsCorruption()) return Damaged(status.ToString());
  if (status.IsNoSpace()) {
    return Refusal(absl::StatusCode::kUnavailable, "DISK_FULL", "the server's disk is full")
        .Try("making room on it, then the same request again");
  }
  return Refusal(absl::StatusCode::kUnavailable, "STORE_FAILED",
                 "the server's disk failed: " + status.ToString())
      .Try("checking the disk and starting musterd again");
}

rocksdb::WriteOptions Synced() {
  rocksdb::WriteOptions options;
  options.sync = true;
  return options;
}

template <typename Row>
absl::StatusOr<Row> ParseRow(absl::string_view bytes) {
  Row row;
  if (row.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return row;
  return Damaged("a " + Row::descriptor()->name() + " does not parse");
}

// A batch with no size limit fails only for a value over 4 GiB, which no request can hold.
void AddToBatch(const Write& write, rocksdb::WriteBatch& batch) {
  const std::string& id = write.campaign;
  if (write.create.has_value()) batch.Put(CampaignKey(id), write.create->SerializeAsString());
  for (const StoredEntry& entry : write.entries) {
    batch.Put(EntryKey(id, entry.number), entry.hash + entry.bytes);
  }
  batch.Put(HeadKey(id), ToBigEndian(write.entries.back().number));
  for (const Blob& blob : write.blobs) batch.Put(BlobKey(id, blob.kind, blob.sha256), blob.content);
  for (const v1::TokenRow& token : write.tokens) {
    batch.Put(TokenKey(token.token_hash()), token.SerializeAsString());
  }
}

class RocksStore final : public Store {
 public:
  explicit RocksStore(std::unique_ptr<rocksdb::DB> db)
      : db_(std::move(db)), committer_([this](const auto& jobs) { Flush(jobs); }) {}

  // Damage near the end of the write-ahead log can pass for a torn write, but damage in a table
  // never can. If this fails, the log still has everything.
  ~RocksStore() override { db_->Flush({}).PermitUncheckedError(); }

  absl::Status Append(const Write& write) override { return committer_.Commit(write); }

  absl::StatusOr<v1::CampaignRow> ReadCampaign(const std::string& id) override {
    ASSIGN_OR_RETURN(const auto bytes, Get(CampaignKey(id)));
    if (!bytes.has_value()) return NoSuchCampaign(id);
    return ParseRow<v1::CampaignRow>(*bytes);
  }

  absl::StatusOr<v1::TokenRow> ReadToken(const std::string& token_hash) override {
    ASSIGN_OR_RETURN(const auto bytes, Get(TokenKey(token_hash)));
    if (!bytes.has_value()) return NoSuchToken();
    return ParseRow<v1::TokenRow>(*bytes);
  }

  absl::StatusOr<std::string> ReadBlob(const std::string& campaign, BlobKind kind,
                                       const std::string& sha256) override {
    ASSIGN_OR_RETURN(auto bytes, Get(BlobKey(campaign, kind, sha256)));
    if (!bytes.has_value()) return NoSuchBlob(campaign, kind);
    return *std::move(bytes);
  }

  absl::StatusOr<std::vector<v1::CampaignRow>> ListCampaigns(const std::string& after,
                                                             int limit) override {
    const std::string prefix = CampaignKey("");
    std::vector<v1::CampaignRow> rows;
    const std::unique_ptr<rocksdb::Iterator> cursor(db_->NewIterator({}));
    for (cursor->Seek(CampaignKey(after) + '\0');
         std::ssize(rows) < limit && cursor->Valid() && cursor->key().starts_with(prefix);
         cursor->Next()) {
      ASSIGN_OR_RETURN(rows.emplace_back(), ParseRow<v1::CampaignRow>(ViewOf(cursor->value())));
    }
    RETURN_IF_ERROR(FromRocks(cursor->status()));
    return rows;
  }

  absl::StatusOr<int64_t> ReadHead(const std::string& campaign) override {
    ASSIGN_OR_RETURN(const std::optional<int64_t> head, FindHead(campaign));
    if (!head.has_value()) return NoSuchCampaign(campaign);
    return *head;
  }

  absl::Status ReadEntries(const std::string& campaign, int64_t after,
                           const std::function<absl::Status(StoredEntry)>& visit) override {
    const size_t prefix = EntryPrefix(campaign).size();
    // The bound keeps the cursor out of the next campaign's blocks, and so clear of their damage.
    const std::string end = EntryKey(campaign, std::numeric_limits<int64_t>::max()) + '\0';
    const rocksdb::Slice bound(end);
    rocksdb::ReadOptions options;
    options.iterate_upper_bound = &bound;
    options.fill_cache = false;  // An audit should read the disk, not what an earlier one read.

    const std::unique_ptr<rocksdb::Iterator> cursor(db_->NewIterator(options));
    for (cursor->Seek(EntryKey(campaign, std::max<int64_t>(after, 0)) + '\0'); cursor->Valid();
         cursor->Next()) {
      const std::optional<int64_t> number = FromBigEndian(ViewOf(cursor->key()).substr(prefix));
      const absl::string_view value = ViewOf(cursor->value());
      if (!number.has_value() || value.size() < kHashBytes) {
        return Damaged(absl::StrCat("what follows entry ", after, " of ", Quoted(campaign),
                                    " is not an entry"));
      }
      after = *number;
      RETURN_IF_ERROR(visit({.number = *number,
                             .bytes = std::string(value.substr(kHashBytes)),
                             .hash = std::string(value.substr(0, kHashBytes))}));
    }
    return FromRocks(cursor->status());
  }

 private:
  absl::StatusOr<std::optional<std::string>> Get(const std::string& key) {
    std::string value;
    const rocksdb::Status status = db_->Get({}, key, &value);
    if (status.IsNotFound()) return std::optional<std::string>();
    RETURN_IF_ERROR(FromRocks(status));
    return std::optional(std::move(value));
  }

  absl::StatusOr<std::optional<int64_t>> FindHead(const std::string& campaign) {
    ASSIGN_OR_RETURN(const auto bytes, Get(HeadKey(campaign)));
    if (!bytes.has_value()) return std::optional<int64_t>();
    const std::optional<int64_t> head = FromBigEndian(*bytes);
    if (!head.has_value()) return Damaged("the head of " + Quoted(campaign) + " is not a number");
    return head;
  }

  // Adds `write` to `batch` if it follows its campaign's head. `heads` are those the batch moves.
  absl::Status Admit(const Write& write, std::map<std::string, int64_t>& heads,
                     rocksdb::WriteBatch& batch) {
    ASSIGN_OR_RETURN(std::optional<int64_t> head, FindHead(write.campaign));
    if (heads.contains(write.campaign)) head = heads[write.campaign];
    RETURN_IF_ERROR(CheckWrite(write, head));
    heads[write.campaign] = write.entries.back().number;
    AddToBatch(write, batch);
    return absl::OkStatus();
  }

  // Only this writes, and never on two threads at once, so no head moves between check and write.
  void Flush(const std::vector<Committer::Job*>& jobs) {
    // After a failed write RocksDB takes no more until it has recovered. If it cannot yet, the
    // write below fails with the cause.
    if (failed_) db_->Resume().PermitUncheckedError();

    rocksdb::WriteBatch batch;
    std::map<std::string, int64_t> heads;
    for (Committer::Job* job : jobs) job->outcome = Admit(*job->write, heads, batch);
    if (heads.empty()) return;

    const absl::Status written = FromRocks(db_->Write(Synced(), &batch));
    failed_ = !written.ok();
    if (written.ok()) return;
    // A write that lost a race within the batch lost it to one that has now failed.
    for (Committer::Job* job : jobs) {
      if (heads.contains(job->write->campaign)) job->outcome = written;
    }
  }

  const std::unique_ptr<rocksdb::DB> db_;
  Committer committer_;
  bool failed_ = false;
};

rocksdb::Options OptionsFor(rocksdb::Env* env) {
  rocksdb::Options options;
  if (env != nullptr) options.env = env;
  options.create_if_missing = true;
  // The default drops, in silence, everything after a damaged record.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  options.track_and_verify_wals_in_manifest = true;
  options.compression = rocksdb::kLZ4Compression;
  // Photographs go in files of their own, so that compaction does not copy them again and again.
  options.enable_blob_files = true;
  options.min_blob_size = 64 << 10;
  // The write-ahead log is allotted this much disk at once.
  options.write_buffer_size = 16 << 20;
  options.max_open_files = 256;
  options.keep_log_file_num = 4;
  return options;
}

// Without its CURRENT file, RocksDB would take a folder for a new one and delete the tables in it.
absl::Status CheckNotHeadless(const std::filesystem::path& folder) {
  std::error_code ignored;  // A folder that cannot be read fails to open, with the cause.
  if (std::filesystem::exists(folder / "CURRENT", ignored)) return absl::OkStatus();
  for (const auto& file : std::filesystem::directory_iterator(folder, ignored)) {
    const std::filesystem::path kind = file.path().extension();
    if (kind == ".sst" || kind == ".log" || kind == ".blob") {
      return Damaged((folder / "CURRENT").string() + " is missing");
    }
  }
  return absl::OkStatus();
}

// Stamps an empty database with this release's format, and refuses one of any other.
absl::Status CheckFormat(rocksdb::DB& db, const std::string& folder) {
  std::string stamp;
  const rocksdb::Status read = db.Get({}, kFormatKey, &stamp);
  if (read.IsNotFound()) {
    const std::unique_ptr<rocksdb::Iterator> cursor(db.NewIterator({}));
    cursor->SeekToFirst();
    RETURN_IF_ERROR(FromRocks(cursor->status()));
    if (cursor->Valid()) return Refuse("NOT_A_STORE", folder, " holds another program's database");
    return FromRocks(db.Put(Synced(), kFormatKey, ToBigEndian(kFormatVersion)));
  }
  RETURN_IF_ERROR(FromRocks(read));
  const std::optional<int64_t> version = FromBigEndian(stamp);
  if (!version.has_value()) return Damaged("its format version is not a number");
  if (*version <= kFormatVersion) return absl::OkStatus();
  return Refuse("NEWER_FORMAT", folder, " is in format ", *version,
                ", and this release reads up to format ", kFormatVersion)
      .Try("a newer musterd");
}

}  // namespace
}  // namespace store

absl::StatusOr<std::unique_ptr<Store>> OpenRocksStore(const std::filesystem::path& folder,
                                                      rocksdb::Env* env) {
  RETURN_IF_ERROR(store::CheckNotHeadless(folder));
  rocksdb::DB* opened = nullptr;
  const rocksdb::Status status = rocksdb::DB::Open(store::OptionsFor(env), folder, &opened);
  std::unique_ptr<rocksdb::DB> db(opened);
  // RocksDB has no code for a lock that is held; these are its words for one.
  if (absl::StrContains(status.ToString(), "While lock file") ||
      absl::StrContains(status.ToString(), "lock hold by current process")) {
    return Refuse("STORE_IN_USE", folder.string(), " is in use by another musterd")
        .Try("stopping that one, or another --data folder");
  }
  if (status.IsPathNotFound()) return store::Damaged(status.ToString());
  RETURN_IF_ERROR(store::FromRocks(status));
  RETURN_IF_ERROR(store::CheckFormat(*db, folder));
  return std::make_unique<store::RocksStore>(std::move(db));
}

}  // namespace muster
