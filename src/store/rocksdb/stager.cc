#include "store/rocksdb/stager.h"

#include <rocksdb/write_batch.h>

#include <vector>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"
#include "store/rocksdb/keys.h"
#include "store/validation.h"

namespace muster::store {

absl::Status Stager::Create(const Write& write, absl::FunctionRef<absl::Status()> commit) {
  RETURN_IF_ERROR(CheckShape(write));
  Reserve(write.campaign);
  const absl::Cleanup release = [&] {
    Release(write.campaign);
    if (!write.files.empty()) unfinished_ = true;  // Discarding them may have failed too.
  };
  // Held throughout, so that no write that met a full disk turns out meanwhile to have been made.
  ASSIGN_OR_RETURN(const auto db, db_.Acquire());
  RETURN_IF_ERROR(Discard(write.campaign));
  if (write.files.empty()) return commit();

  std::string head;
  if (const auto found = db->Get({}, HeadKey(write.campaign), &head); !found.IsNotFound()) {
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
  uint64_t bytes = 0;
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
  return absl::OkStatus();
}

absl::Status Stager::Discard(const std::string& campaign) {
  const std::string prefix = StagedKey(campaign, "");
  ASSIGN_OR_RETURN(const auto db, db_.Acquire());
  ASSIGN_OR_RETURN(const std::vector<std::string> keys, KeysStarting(*db, prefix));
  if (keys.empty()) return absl::OkStatus();
  rocksdb::WriteBatch batch;
  for (const std::string& key : keys) {
    batch.Delete(key);
    AddErasure(campaign, key.substr(prefix.size()), batch);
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
