#include "store/rocksdb/rocks_store.h"

#include <rocksdb/db.h>
#include <rocksdb/write_batch.h>

#include <algorithm>
#include <limits>
#include <map>
#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "base/big_endian.h"
#include "base/bytes_packer.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "store/group_commit.h"
#include "store/rocksdb/database.h"
#include "store/rocksdb/eraser.h"
#include "store/rocksdb/keys.h"
#include "store/rocksdb/stager.h"
#include "store/validation.h"

namespace muster {
namespace store {
namespace {

absl::string_view ViewOf(const rocksdb::Slice& slice) { return {slice.data(), slice.size()}; }

template <typename Row>
absl::StatusOr<Row> ParseRow(absl::string_view bytes) {
  Row row;
  if (row.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return row;
  return Damaged("a " + Row::descriptor()->name() + " does not parse");
}

// A batch with no size limit fails only for a value over 4 GiB, which no request can hold.
// `tip` is moved on past the write.
void AddToBatch(const Write& write, Tip& tip, rocksdb::WriteBatch& batch) {
  const std::string& id = write.campaign;
  if (write.create.has_value()) batch.Put(CampaignKey(id), write.create->SerializeAsString());
  if (write.row.has_value()) batch.Put(CampaignKey(id), write.row->SerializeAsString());
  if (write.deletes()) {
    tip = {};
    return AddDeletion(id, batch);
  }
  if (StagesEntries(write)) {
    batch.Delete(StagedKey(id, kWholeLog));
  } else {
    for (const StoredEntry& entry : write.entries) PutEntry(id, entry, batch);
  }
  tip.number += std::ssize(write.entries);
  if (!write.entries.empty()) batch.Put(HeadKey(id), ToBigEndian(tip.number));
  if (write.drafts.has_value()) {
    batch.Put(DraftsKey(id), EncodeDocument(++tip.drafts_revision, *write.drafts));
  }
  if (write.notifications.has_value()) {
    batch.Put(NotificationsKey(id), EncodeDocument(1, *write.notifications));
  }
  for (const Blob& blob : write.blobs) batch.Put(BlobKey(id, blob.kind, blob.sha256), blob.content);
  for (const v1::TokenRow& token : write.tokens) {
    batch.Put(TokenKey(token.token_hash()), token.SerializeAsString());
  }
  for (const LazyFile& file : write.files) batch.Delete(StagedKey(id, file.sha256));
  for (const std::string& sha256 : write.erased) AddErasure(id, sha256, batch);
}

class RocksStore final : public Store {
 public:
  explicit RocksStore(std::unique_ptr<Database> db)
      : db_(std::move(db)),
        eraser_(*db_),
        stager_(*db_, eraser_),
        group_commit_([this](auto& jobs) { Flush(jobs); }) {
    stager_.DiscardLeftovers();
    eraser_.Resume();
  }

  absl::Status Append(const Write& write) override {
    if (write.deletes()) return Delete(write);
    const auto commit = [&] {
      if (write.erased.empty()) return group_commit_.Commit(write);
      return eraser_.Erase([&] { return group_commit_.Commit(write); });
    };
    RETURN_IF_ERROR(write.create.has_value() ? stager_.Create(write, commit) : commit());
    stager_.DiscardLeftovers();
    eraser_.Resume();
    return absl::OkStatus();
  }

  void StartAppend(const Write& write, std::function<void(absl::Status)> done) override {
    if (write.create.has_value() || !write.erased.empty()) return done(Append(write));
    group_commit_.Start(write, std::move(done));
  }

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
    ASSIGN_OR_RETURN(const auto db, db_->Acquire());
    const std::unique_ptr<rocksdb::Iterator> cursor(db->NewIterator({}));
    for (cursor->Seek(CampaignKey(after) + '\0');
         std::ssize(rows) < limit && cursor->Valid() && cursor->key().starts_with(prefix);
         cursor->Next()) {
      ASSIGN_OR_RETURN(rows.emplace_back(), ParseRow<v1::CampaignRow>(ViewOf(cursor->value())));
    }
    RETURN_IF_ERROR(FromRocks(cursor->status()));
    return rows;
  }

  absl::StatusOr<StoredDocument> ReadDrafts(const std::string& campaign) override {
    return GetDocument(DraftsKey(campaign), "the drafts of " + Quoted(campaign));
  }

  absl::StatusOr<StoredDocument> ReadNotifications(const std::string& campaign) override {
    return GetDocument(NotificationsKey(campaign), "the notifications of " + Quoted(campaign));
  }

  absl::Status WriteNotifications(const std::string& campaign,
                                  const StoredDocument& next) override {
    const std::lock_guard lock(notifications_mutex_);
    ASSIGN_OR_RETURN(const std::optional<int64_t> head, FindHead(campaign));
    ASSIGN_OR_RETURN(const StoredDocument stored, ReadNotifications(campaign));
    if (!head.has_value() || next.revision != stored.revision + 1) return NotificationsChanged();
    rocksdb::WriteBatch batch;
    batch.Put(NotificationsKey(campaign), EncodeDocument(next.revision, next.bytes));
    return db_->Commit(batch);
  }

  absl::StatusOr<std::map<std::string, int64_t>> ListNotifications() override {
    const std::string prefix = NotificationsKey("");
    std::map<std::string, int64_t> revisions;
    ASSIGN_OR_RETURN(const auto db, db_->Acquire());
    const std::unique_ptr<rocksdb::Iterator> cursor(db->NewIterator({}));
    for (cursor->Seek(prefix); cursor->Valid() && cursor->key().starts_with(prefix);
         cursor->Next()) {
      revisions[CampaignIn(cursor->key().ToString())] =
          FromBigEndian(ViewOf(cursor->value()).substr(0, kNumberBytes)).value_or(0);
    }
    RETURN_IF_ERROR(FromRocks(cursor->status()));
    return revisions;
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
    options.readahead_size = size_t{64} << 10;
    options.fill_cache = false;  // An audit should read the disk, not what an earlier one read.

    ASSIGN_OR_RETURN(const auto db, db_->Acquire());
    const std::unique_ptr<rocksdb::Iterator> cursor(db->NewIterator(options));
    BytesPacker packer;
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
                             .bytes = packer.Copy(value.substr(kHashBytes)),
                             .hash = std::string(value.substr(0, kHashBytes))}));
    }
    return FromRocks(cursor->status());
  }

  absl::Status ReadTokens(const std::function<absl::Status(const v1::TokenRow&)>& visit) override {
    const std::string prefix = TokenKey("");
    ASSIGN_OR_RETURN(const auto db, db_->Acquire());
    const std::unique_ptr<rocksdb::Iterator> cursor(db->NewIterator({}));
    for (cursor->Seek(prefix); cursor->Valid() && cursor->key().starts_with(prefix);
         cursor->Next()) {
      ASSIGN_OR_RETURN(const auto row, ParseRow<v1::TokenRow>(ViewOf(cursor->value())));
      RETURN_IF_ERROR(visit(row));
    }
    return FromRocks(cursor->status());
  }

  absl::Status NoteBackup() override { return db_->NoteBackup(); }
  absl::StatusOr<bool> WasBackedUp() override { return HasBackupNote(db_->folder()); }

 private:
  // Once it is committed, the eraser frees the disk however long that takes.
  absl::Status Delete(const Write& write) {
    absl::Status deleted;
    const auto commit = [&] {
      const std::lock_guard lock(notifications_mutex_);
      return deleted = group_commit_.Commit(write);
    };
    eraser_.Erase(commit).IgnoreError();
    return deleted;
  }

  absl::StatusOr<StoredDocument> GetDocument(const std::string& key, const std::string& what) {
    ASSIGN_OR_RETURN(const auto value, Get(key));
    if (!value.has_value()) return StoredDocument();
    std::optional<StoredDocument> document = DecodeDocument(*value);
    if (!document.has_value()) return Damaged(what + " have changed");
    return *std::move(document);
  }

  absl::StatusOr<std::optional<std::string>> Get(const std::string& key) {
    std::string value;
    ASSIGN_OR_RETURN(const auto db, db_->Acquire());
    const rocksdb::Status status = db->Get({}, key, &value);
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

  // Without its hash.
  absl::StatusOr<std::optional<Tip>> FindTip(const std::string& campaign) {
    ASSIGN_OR_RETURN(const std::optional<int64_t> head, FindHead(campaign));
    if (!head.has_value()) {
      ASSIGN_OR_RETURN(const auto row, Get(CampaignKey(campaign)));
      return row.has_value() ? std::optional(Tip())
                             : std::nullopt;  // It was deleted, or never made.
    }
    ASSIGN_OR_RETURN(const auto drafts, Get(DraftsKey(campaign)));
    const std::optional<int64_t> revision =
        drafts.has_value() ? FromBigEndian(drafts->substr(0, kNumberBytes)) : 0;
    if (!revision.has_value()) {
      return Damaged("the drafts of " + Quoted(campaign) + " are cut short");
    }
    return std::optional(Tip{.number = *head, .drafts_revision = *revision});
  }

  // Adds `write` to `batch` if it follows its campaign's tip.
  absl::Status Admit(const Write& write, rocksdb::WriteBatch& batch) {
    std::optional<Tip> tip;
    if (const auto known = tips_.find(write.campaign); known != tips_.end()) {
      tip = known->second;
    } else {
      ASSIGN_OR_RETURN(tip, FindTip(write.campaign));
    }
    RETURN_IF_ERROR(CheckWrite(write, tip));
    AddToBatch(write, tips_[write.campaign] = tip.value_or(Tip()), batch);
    return absl::OkStatus();
  }

  // Only this moves a tip, and never on two threads at once, so none moves between check and write.
  void Flush(std::vector<GroupCommit::Job>& jobs) {
    constexpr size_t kMostTipsKept = 4'096;
    if (!std::exchange(tips_are_sound_, false) || tips_.size() > kMostTipsKept) tips_.clear();
    const auto held = db_->Acquire();
    rocksdb::WriteBatch batch;
    absl::flat_hash_set<absl::string_view> moved;
    for (GroupCommit::Job& job : jobs) {
      job.outcome = held.ok() ? Admit(*job.write, batch) : held.status();
      if (job.outcome.ok()) moved.insert(job.write->campaign);
    }
    if (moved.empty()) return;

    const absl::Status written = db_->Commit(batch);
    tips_are_sound_ = written.ok();
    if (written.ok()) return;
    // A write that lost a race within the batch lost it to one that has now failed.
    for (GroupCommit::Job& job : jobs) {
      if (moved.contains(job.write->campaign)) job.outcome = written;
    }
  }

  const std::unique_ptr<Database> db_;
  Eraser eraser_;
  Stager stager_;
  std::mutex notifications_mutex_;  // Held from the check of their revision to their write.
  // Those that were moved lately, unless a flush has failed since. Only `Flush` uses them.
  absl::flat_hash_map<std::string, Tip> tips_;
  bool tips_are_sound_ = true;
  GroupCommit group_commit_;
};

}  // namespace
}  // namespace store

bool HoldsRocksStore(const std::filesystem::path& folder) { return store::HasDataFiles(folder); }

absl::StatusOr<std::unique_ptr<Store>> OpenRocksStore(const std::filesystem::path& folder,
                                                      rocksdb::Env* env) {
  ASSIGN_OR_RETURN(auto db, store::Database::Open(folder, env));
  return std::make_unique<store::RocksStore>(std::move(db));
}

}  // namespace muster
