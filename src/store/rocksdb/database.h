// A RocksDB database that detects and reports every loss of data.
#pragma once

#include <rocksdb/db.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace muster::store {

// DATA_LOSS, with what to do about it.
absl::Status Damaged(const std::string& what);
// DATA_LOSS for corruption or a missing file, and UNAVAILABLE for any other failure.
absl::Status FromRocks(const rocksdb::Status& status);

absl::StatusOr<std::vector<std::string>> KeysStarting(rocksdb::DB& db, const std::string& prefix);

// Whether it has a table, a blob file or a write-ahead log.
bool HasDataFiles(const std::filesystem::path& folder);

// Whether `Database::NoteBackup` has been called for it.
absl::StatusOr<bool> HasBackupNote(const std::filesystem::path& folder);

// `env` may be null.
rocksdb::Options OptionsFor(rocksdb::Env* env);
// Takes the lock that an open database holds, until the result is destroyed.
absl::StatusOr<std::shared_ptr<void>> LockFolder(const std::filesystem::path& folder,
                                                 rocksdb::Env& env);

// RocksDB forgives a write-ahead log that seems to end in a torn write, and so also one that has a
// damaged length near its end, or is gone. To tell these apart, the sequence number of the writes
// so far goes into a file beside the log, SYNCED, before each new write. That needs no sync, since
// it can only be behind.
class Database {
 public:
  // As OpenRocksStore. A folder that is found damaged is left as it was.
  static absl::StatusOr<std::unique_ptr<Database>> Open(const std::filesystem::path& folder,
                                                        rocksdb::Env* env);
  ~Database();

  // One synced write. After a failure it takes no more: until there is room,
  // if the disk was full, and otherwise for good, since what the disk holds is then unknown.
  absl::Status Commit(rocksdb::WriteBatch& batch);

  // Writes every file anew, so that none holds a value that was deleted before the call. An old
  // file that a read is still using goes when that read ends. It needs room for a second copy of
  // them all, and without that fails before it starts. Any other failure is as one of `Commit`.
  absl::Status RewriteFiles();

  // Whether the disk can take large values that come to `bytes`. True if it will not say.
  bool HasRoomToWrite(uint64_t bytes) const;

  // The note is an empty file, which can be made even when the database takes no more writes. That
  // is just when a club moves by backup.
  absl::Status NoteBackup();
  const std::filesystem::path& folder() const { return folder_; }

  // For reading, on any thread. While the result is held, nothing changes but by `Commit`. When it
  // is not, a write that met a full disk may turn out to have been made.
  absl::StatusOr<std::shared_ptr<rocksdb::DB>> Acquire();

 private:
  Database(std::shared_ptr<rocksdb::DB> db, const std::filesystem::path& folder,
           const rocksdb::Options& options);
  bool HasFreeSpace(uint64_t bytes) const;
  void ReopenIfThereIsRoom();
  absl::Status Failure();
  // Stops all writing. After a full disk it waits for room for the log and `more_bytes`.
  absl::Status Fail(rocksdb::DB& db, const rocksdb::Status& cause, size_t more_bytes);
  void WriteSyncedSequence(const rocksdb::DB& db);

  const std::filesystem::path folder_;
  const rocksdb::Options options_;

  std::mutex mutex_;                 // Guards the next three.
  std::shared_ptr<rocksdb::DB> db_;  // Null if it could not be opened again.
  absl::Status failure_;
  uint64_t room_needed_ = 0;  // 0 unless the disk was full.

  std::mutex commit_mutex_;  // Held for a whole `Commit`, and guards `synced_file_`.
  std::ofstream synced_file_;
};

}  // namespace muster::store
