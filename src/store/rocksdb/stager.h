// Puts a new campaign's files, and its log if that is long, in RocksDB a part at a time, ahead of
// the write that creates it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <set>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "muster/store.h"
#include "store/rocksdb/database.h"
#include "store/rocksdb/eraser.h"

namespace muster::store {

void PutEntry(const std::string& campaign, const StoredEntry& entry, rocksdb::WriteBatch& batch);

// Whether a Stager stores the entries of `write`, and leaves it only the rest.
bool StagesEntries(const Write& write);

// One batch for them all would be held in memory twice. Each file goes in with a `StagedKey`, and
// the write that creates the campaign deletes those. So a file that still has one belongs to no
// campaign, and is erased: at once after a failure, and at the next start after a crash.
class Stager {
 public:
  Stager(Database& db, Eraser& eraser) : db_(db), eraser_(eraser) {}

  // Stores `write.files`, and calls `commit` to make the write. Every write that creates a campaign
  // must come this way, with files or without. Those for one id take turns.
  absl::Status Create(const Write& write, absl::FunctionRef<absl::Status()> commit);

  // Erases what earlier tries left, if that can be done now. Cheap if there is nothing.
  void DiscardLeftovers();

 private:
  bool TryReserve(const std::string& campaign);
  void Reserve(const std::string& campaign);
  void Release(const std::string& campaign);

  // These need the campaign to be reserved.
  absl::Status Stage(const Write& write);
  absl::Status StageEntries(const Write& write);
  absl::Status Discard(const std::string& campaign);

  absl::Status DiscardAllUnreserved();

  Database& db_;
  Eraser& eraser_;
  std::atomic<bool> unfinished_ = true;  // Until the database has been asked.

  std::mutex mutex_;
  std::condition_variable released_;
  std::set<std::string> reserved_;
};

}  // namespace muster::store
