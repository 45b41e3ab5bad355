// Gets the bytes of erased attachments out of RocksDB's files, where a deleted value stays.
#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "store/rocksdb/database.h"

namespace muster::store {

// Deletes an attachment, and puts its `ErasureKey`.
void AddErasure(const std::string& campaign, const std::string& sha256, rocksdb::WriteBatch& batch);

// The same for all of a campaign but its row and its tokens.
void AddDeletion(const std::string& campaign, rocksdb::WriteBatch& batch);

// An `ErasureKey` is removed once every file has been written anew. So work that a crash or a full
// disk cut short is taken up again. Other reads and writes go on meanwhile, and erasures that
// arrive together share the work.
class Eraser {
 public:
  explicit Eraser(Database& db) : db_(db) {}

  // Calls `commit`, which writes such keys, and returns when the bytes are gone.
  absl::Status Erase(absl::FunctionRef<absl::Status()> commit);

  // Finishes any erasure that was cut short, if that can be done now. Cheap if there is none.
  void Resume();

 private:
  // Both need `mutex_`.
  absl::Status Finish();
  absl::Status RewriteIfMarked();

  Database& db_;
  std::mutex mutex_;
  std::atomic<bool> unfinished_ = true;  // Until the database has been asked.
};

}  // namespace muster::store
