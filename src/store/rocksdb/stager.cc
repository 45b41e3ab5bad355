#include "store/rocksdb/stager.h"

#include <rocksdb/write_batch.h>

#include <array>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"
#include "store/rocksdb/keys.h"
#include "store/validation.h"

namespace muster::store {

namespace {

constexpr size_t kBytesStagedAtOnce = size_t{4} << 20;

size_t BytesOfEntries(const Write& write) {
  size_t bytes = 0;
  for (const StoredEntry& entry : write.entries) bytes += entry.bytes.size();
  return bytes;
}

}  // namespace

void PutEntry(const std::string& campaign, const StoredEntry& entry, rocksdb::WriteBatch& batch) {
  const std::string key = EntryKey(campaign, entry.number);
  const rocksdb::Slice whole_key(key);
  const std::array<rocksdb::Slice, 2> value = {
      rocksdb::Slice(entry.hash), rocksdb::Slice(entry.bytes.view().data(), entry.bytes.size())};
  batch.Put({&whole_key, 1}, {value.data(), value.size()});
}

bool StagesEntries(const Write& write) {
  return write.create.has_value() && BytesOfEntries(write) > kBytesStagedAtOnce;
}

absl::Status Stager::Create(const Write& write, absl::FunctionRef<absl::Status()> commit) {
  RETURN_IF_ERROR(CheckShape(write));
  const bool stages = !write.files.empty() || StagesEntries(write);
  Reserve(write.campaign);
  const absl::Cleanup release = [&] {
    Release(write.campaign);
    if (stages) unfinished_ = true;  // Discarding them may have failed too.
  };
  // Held throughout, so that no write that met a full disk turns out meanwhile to have been made.
  ASSIGN_OR_RETURN(const auto db, db_.Acquire());
  RETURN_IF_ERROR(Discard(write.campaign));
  if (!stages) return commit();

  std::string row;
  if (const auto found = db->Get({}, CampaignKey(write.campaign), &row); !found.IsNotFound()) {
    return found.ok() ? CampaignExists(write.campaign) : FromRocks(found);
  }
  absl::Status made = Stage(write);
  if (made.ok()) made = commit();
  if (!made.ok()) Discard(write.campaign).IgnoreError();
  return made;
}

void Stager::DiscardLeftovers() {
  if (unfinished_ && unfinished_.exchange(false) && !DiscardAllUnreserved().ok()) {
    unfinished_ = true;  // The next write tries again.
  }
}

bool Stager::TryReserve(const std::string& campaign) {
  const std::lock_guard lock(mutex_);
  return reserved_.insert(campaign).second;
}

void Stager::Reserve(const std::string& campaign) {
  std::unique_lock lock(mutex_);
  released_.wait(lock, [&] { return reserved_.insert(campaign).second; });
}

void Stager::Release(const std::string& campaign) {
  const std::lock_guard lock(mutex_);
  reserved_.erase(campaign);
  released_.notify_all();
}

absl::Status Stager::Stage(const Write& write) {
  uint64_t bytes = BytesOfEntries(write);
  for (const LazyFile& file : write.files) bytes += file.size;
  // A disk that filled part of the way would stop every campaign's writes.
  if (!db_.HasRoomToWrite(bytes)) {
    return DiskFull("the server's disk has no room for the campaign's files");
  }
  for (const LazyFile& file : write.files) {
    ASSIGN_OR_RETURN(const std::string content, file.read());
    rocksdb::WriteBatch batch;
    batch.Put(StagedKey(write.campaign, file.sha256), "");
    batch.Put(BlobKey(write.campaign, BlobKind::kAttachment, file.sha256), content);
    RETURN_IF_ERROR(db_.Commit(batch));
  }
  return StagesEntries(write) ? StageEntries(write) : absl::OkStatus();
}

absl::Status Stager::StageEntries(const Write& write) {
  rocksdb::WriteBatch batch;
  batch.Put(StagedKey(write.campaign, kWholeLog), "");
  for (const StoredEntry& entry : write.entries) {
    if (batch.GetDataSize() > kBytesStagedAtOnce) {
      RETURN_IF_ERROR(db_.Commit(batch));
      batch.Clear();
    }
    PutEntry(write.campaign, entry, batch);
  }
  return db_.Commit(batch);
}

absl::Status Stager::Discard(const std::string& campaign) {
  const std::string prefix = StagedKey(campaign, "");
  ASSIGN_OR_RETURN(const auto db, db_.Acquire());
  ASSIGN_OR_RETURN(const std::vector<std::string> keys, KeysStarting(*db, prefix));
  if (keys.empty()) return absl::OkStatus();
  rocksdb::WriteBatch batch;
  for (const std::string& key : keys) {
    batch.Delete(key);
    const std::string sha256 = key.substr(prefix.size());
    sha256 == kWholeLog ? AddDeletion(campaign, batch) : AddErasure(campaign, sha256, batch);
  }
  absl::Status deleted;
  // Once the files are deleted, the eraser removes their bytes however long that takes.
  eraser_.Erase([&] { return deleted = db_.Commit(batch); }).IgnoreError();
  return deleted;
}

absl::Status Stager::DiscardAllUnreserved() {
  ASSIGN_OR_RETURN(const auto db, db_.Acquire());
  ASSIGN_OR_RETURN(const std::vector<std::string> keys, KeysStarting(*db, kStagedPrefix));
  for (const std::string& key : keys) {
    const std::string campaign = CampaignIn(key);
    if (!TryReserve(campaign)) continue;
    const absl::Cleanup release = [&] { Release(campaign); };
    RETURN_IF_ERROR(Discard(campaign));
  }
  return absl::OkStatus();
}

}  // namespace muster::store
