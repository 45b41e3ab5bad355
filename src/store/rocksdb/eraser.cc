#include "store/rocksdb/eraser.h"

#include <rocksdb/write_batch.h>

#include <vector>

#include "base/status.h"
#include "store/rocksdb/keys.h"

namespace muster::store {

void AddErasure(const std::string& campaign, const std::string& sha256,
                rocksdb::WriteBatch& batch) {
  batch.Delete(BlobKey(campaign, BlobKind::kAttachment, sha256));
  batch.Put(ErasureKey(campaign, sha256), "");
}

void AddDeletion(const std::string& campaign, rocksdb::WriteBatch& batch) {
  for (const std::string& prefix : {EntryPrefix(campaign), BlobKey(campaign, BlobKind::kSeed, ""),
                                    BlobKey(campaign, BlobKind::kAttachment, "")}) {
    std::string end = prefix;
    ++end.back();
    batch.DeleteRange(prefix, end);
  }
  batch.Delete(HeadKey(campaign));
  batch.Delete(DraftsKey(campaign));
  batch.Delete(NotificationsKey(campaign));
  batch.Put(ErasureKey(campaign, kWholeLog), "");
}

absl::Status Eraser::Erase(absl::FunctionRef<absl::Status()> commit) {
  absl::Status committed = commit();
  const std::lock_guard lock(mutex_);
  if (committed.ok()) return Finish();
  unfinished_ = true;  // It may have been written all the same.
  return committed;
}

void Eraser::Resume() {
  if (!unfinished_) return;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (lock.owns_lock()) Finish().IgnoreError();  // The next write tries again.
}

absl::Status Eraser::Finish() {
  absl::Status finished = RewriteIfMarked();
  unfinished_ = !finished.ok();
  return finished;
}

absl::Status Eraser::RewriteIfMarked() {
  rocksdb::WriteBatch unmark;
  {
    ASSIGN_OR_RETURN(const auto db, db_.Acquire());
    ASSIGN_OR_RETURN(const std::vector<std::string> marks, KeysStarting(*db, kErasurePrefix));
    for (const std::string& mark : marks) unmark.Delete(mark);
  }
  if (unmark.Count() == 0) return absl::OkStatus();
  RETURN_IF_ERROR(db_.RewriteFiles());
  return db_.Commit(unmark);
}

}  // namespace muster::store
