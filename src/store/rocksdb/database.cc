#include "store/rocksdb/database.h"

#include <rocksdb/listener.h>

#include <algorithm>
#include <cerrno>
#include <set>
#include <system_error>

#include "absl/strings/match.h"
#include "base/big_endian.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "store/rocksdb/keys.h"
#include "store/validation.h"

namespace muster::store {
namespace {

// Holds a RocksDB sequence number that is known to have been synced.
constexpr char kSyncedSequenceFile[] = "SYNCED";
constexpr char kBackedUpFile[] = "BACKED-UP";
constexpr uint64_t kSpareBytes = uint64_t{4} << 20;

rocksdb::WriteOptions Synced() {
  rocksdb::WriteOptions options;
  options.sync = true;
  return options;
}

// Otherwise RocksDB would resume by itself once a full disk had room.
class NeverResume final : public rocksdb::EventListener {
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason, rocksdb::Status,
                            bool* by_itself) override {
    *by_itself = false;
  }
};

// RocksDB's own logger aborts the program at the first line after one that it could not write.
// Every failure reaches us as a status, so nothing is lost with it.
class NoLog final : public rocksdb::Logger {
 public:
  NoLog() : Logger(rocksdb::InfoLogLevel::HEADER_LEVEL) {}
  using Logger::Logv;
  void Logv(const char*, va_list) override {}
};

// Nothing if the file is missing or holds no number.
absl::StatusOr<std::optional<int64_t>> ReadSyncedSequence(const std::filesystem::path& folder,
                                                          rocksdb::Env& env) {
  if (env.FileExists(folder / kSyncedSequenceFile).IsNotFound()) return std::nullopt;
  std::string synced;
  RETURN_IF_ERROR(
      FromRocks(rocksdb::ReadFileToString(&env, folder / kSyncedSequenceFile, &synced)));
  return FromBigEndian(synced);
}

absl::Status WriteSyncedFile(const std::filesystem::path& folder, const char* name,
                             const std::string& content, rocksdb::Env& env) {
  RETURN_IF_ERROR(
      FromRocks(rocksdb::WriteStringToFile(&env, content, folder / name, /*should_sync=*/true)));
  std::unique_ptr<rocksdb::Directory> names;
  RETURN_IF_ERROR(FromRocks(env.NewDirectory(folder, &names)));
  absl::Status synced = FromRocks(names->Fsync());
  synced.Update(FromRocks(names->Close()));
  return synced;
}

// Without its CURRENT file, RocksDB would take a folder for a new one and delete the tables in it.
// A new one gets its SYNCED file first, so that a database without one is damaged.
absl::Status PrepareNew(const std::filesystem::path& folder, rocksdb::Env& env) {
  ASSIGN_OR_RETURN(const std::optional<int64_t> synced, ReadSyncedSequence(folder, env));
  if (synced.value_or(0) > 0 || HasDataFiles(folder)) {
    return Damaged((folder / "CURRENT").string() + " is missing");
  }
  return WriteSyncedFile(folder, kSyncedSequenceFile, ToBigEndian(0), env);
}

// Whether it has this release's format, and not an earlier one or, being empty, none. It refuses
// any other.
absl::StatusOr<bool> HasCurrentFormat(rocksdb::DB& db, const std::string& folder) {
  std::string stored;
  const rocksdb::Status read = db.Get({}, kFormatKey, &stored);
  if (read.IsNotFound()) {
    const std::unique_ptr<rocksdb::Iterator> cursor(db.NewIterator({}));
    cursor->SeekToFirst();
    RETURN_IF_ERROR(FromRocks(cursor->status()));
    if (cursor->Valid()) return Refuse("NOT_A_STORE", folder, " holds another program's database");
    return false;
  }
  RETURN_IF_ERROR(FromRocks(read));
  const std::optional<int64_t> version = FromBigEndian(stored);
  if (!version.has_value()) return Damaged("its format version is not a number");
  if (*version <= kFormatVersion) return *version == kFormatVersion;
  return Refuse("NEWER_FORMAT", folder, " is in format ", *version,
                ", and this release reads up to format ", kFormatVersion)
      .TryTyping("a newer musterd");
}

absl::Status OpenFailure(const rocksdb::Status& status, const std::string& folder) {
  // RocksDB has no code for a lock that is held; these are its words for one.
  if (absl::StrContains(status.ToString(), "While lock file") ||
      absl::StrContains(status.ToString(), "lock hold by current process")) {
    return Refuse("STORE_IN_USE", folder, " is in use by another musterd")
        .TryTyping("stopping that one, or another --data folder");
  }
  return FromRocks(status);
}

// Opening to write would delete a damaged log, so this first looks without writing.
absl::Status CheckReachesSyncedSequence(const std::filesystem::path& folder,
                                        const rocksdb::Options& options) {
  ASSIGN_OR_RETURN(const std::optional<int64_t> synced, ReadSyncedSequence(folder, *options.env));
  rocksdb::DB* opened = nullptr;
  RETURN_IF_ERROR(OpenFailure(rocksdb::DB::OpenForReadOnly(options, folder, &opened), folder));
  const std::unique_ptr<rocksdb::DB> db(opened);
  if (!synced.has_value()) {
    RETURN_IF_ERROR(HasCurrentFormat(*db, folder).status());
    return Damaged((folder / kSyncedSequenceFile).string() +
                   " is missing or changed, so a loss would not show");
  }
  if (static_cast<int64_t>(db->GetLatestSequenceNumber()) >= *synced) return absl::OkStatus();
  return Damaged("its log or its list of tables ends before writes that were acknowledged");
}

absl::Status Inspect(const std::filesystem::path& folder, const rocksdb::Options& options) {
  rocksdb::Env& env = *options.env;
  RETURN_IF_ERROR(FromRocks(env.CreateDirIfMissing(folder)));
  ASSIGN_OR_RETURN(const auto lock, LockFolder(folder, env));
  return env.FileExists(folder / "CURRENT").IsNotFound()
             ? PrepareNew(folder, env)
             : CheckReachesSyncedSequence(folder, options);
}

absl::StatusOr<std::shared_ptr<rocksdb::DB>> OpenChecked(const std::filesystem::path& folder,
                                                         const rocksdb::Options& options) {
  RETURN_IF_ERROR(Inspect(folder, options));
  rocksdb::DB* opened = nullptr;
  RETURN_IF_ERROR(OpenFailure(rocksdb::DB::Open(options, folder, &opened), folder));
  std::shared_ptr<rocksdb::DB> db(opened);
  ASSIGN_OR_RETURN(const bool current, HasCurrentFormat(*db, folder));
  if (!current) {
    RETURN_IF_ERROR(FromRocks(db->Put(Synced(), kFormatKey, ToBigEndian(kFormatVersion))));
  }
  return db;
}

// The numbers of its tables and blob files. A newer file has a greater one.
std::set<uint64_t> FileNumbers(rocksdb::DB& db) {
  rocksdb::ColumnFamilyMetaData files;
  db.GetColumnFamilyMetaData(&files);
  std::set<uint64_t> numbers;
  for (const rocksdb::LevelMetaData& level : files.levels) {
    for (const rocksdb::SstFileMetaData& table : level.files) numbers.insert(table.file_number);
  }
  for (const rocksdb::BlobMetaData& blob : files.blob_files) numbers.insert(blob.blob_file_number);
  return numbers;
}

rocksdb::Status CompactEveryFile(rocksdb::DB& db) {
  constexpr int kMostPasses = 5;
  rocksdb::CompactRangeOptions all;
  all.exclusive_manual_compaction = true;
  all.bottommost_level_compaction = rocksdb::BottommostLevelCompaction::kForce;
  all.blob_garbage_collection_policy = rocksdb::BlobGarbageCollectionPolicy::kForce;
  all.blob_garbage_collection_age_cutoff = 1;

  rocksdb::Status status = db.Flush({});  // Which ends the write-ahead log.
  const std::set<uint64_t> old = FileNumbers(db);
  const auto is_old = [&](uint64_t number) { return old.contains(number); };
  // One pass does it, unless RocksDB's own compaction moves a file out of its way.
  for (int pass = 0; status.ok() && std::ranges::any_of(FileNumbers(db), is_old); ++pass) {
    status = pass < kMostPasses ? db.CompactRange(all, nullptr, nullptr)
                                : rocksdb::Status::Incomplete("an old file is still in use");
  }
  // A compaction deletes its old files after it has reported, and this waits for that.
  if (status.ok()) status = db.PauseBackgroundWork();
  return status.ok() ? db.ContinueBackgroundWork() : status;
}

}  // namespace

bool HasDataFiles(const std::filesystem::path& folder) {
  std::error_code ignored;  // A folder that cannot be read fails to open, with the cause.
  for (const auto& file : std::filesystem::directory_iterator(folder, ignored)) {
    const std::filesystem::path kind = file.path().extension();
    if (kind == ".sst" || kind == ".log" || kind == ".blob") return true;
  }
  return false;
}

absl::StatusOr<bool> HasBackupNote(const std::filesystem::path& folder) {
  const rocksdb::Status found = rocksdb::Env::Default()->FileExists(folder / kBackedUpFile);
  if (!found.IsNotFound()) RETURN_IF_ERROR(FromRocks(found));
  return found.ok();
}

absl::StatusOr<std::vector<std::string>> KeysStarting(rocksdb::DB& db, const std::string& prefix) {
  std::vector<std::string> keys;
  const std::unique_ptr<rocksdb::Iterator> cursor(db.NewIterator({}));
  for (cursor->Seek(prefix); cursor->Valid() && cursor->key().starts_with(prefix); cursor->Next()) {
    keys.push_back(cursor->key().ToString());
  }
  RETURN_IF_ERROR(FromRocks(cursor->status()));
  return keys;
}

rocksdb::Options OptionsFor(rocksdb::Env* env) {
  rocksdb::Options options;
  if (env != nullptr) options.env = env;
  options.create_if_missing = true;
  // The default drops, in silence, everything after a damaged record.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  options.track_and_verify_wals_in_manifest = true;
  options.compression = rocksdb::kLZ4Compression;
  // Large values go in files of their own, so that compaction does not copy photographs again.
  options.enable_blob_files = true;
  options.min_blob_size = 64 << 10;
  // The write-ahead log is allotted this much disk at once.
  options.write_buffer_size = 16 << 20;
  options.max_open_files = 256;
  options.max_file_opening_threads = 1;  // Starting 16 takes longer than opening a few tables.
  options.info_log = std::make_shared<NoLog>();
  options.listeners.push_back(std::make_shared<NeverResume>());
  return options;
}

absl::StatusOr<std::shared_ptr<void>> LockFolder(const std::filesystem::path& folder,
                                                 rocksdb::Env& env) {
  rocksdb::FileLock* lock = nullptr;
  RETURN_IF_ERROR(OpenFailure(env.LockFile(folder / "LOCK", &lock), folder));
  return std::shared_ptr<void>(
      lock, [&env](rocksdb::FileLock* held) { env.UnlockFile(held).PermitUncheckedError(); });
}

absl::Status Damaged(const std::string& what) {
  return Refusal(absl::StatusCode::kDataLoss, "STORE_DAMAGED", "the store is damaged: " + what)
      .TryTyping("musterd repair --data DIR to see what is left, or musterd restore with a backup");
}

absl::Status FromRocks(const rocksdb::Status& status) {
  if (status.ok()) return absl::OkStatus();
  if (status.IsCorruption() || status.IsPathNotFound()) return Damaged(status.ToString());
  if (status.IsNoSpace()) return DiskFull("the server's disk is full");
  // RocksDB has no code for these, and quotes the system's words.
  const auto is = [words = status.ToString()](int error) {
    return absl::EndsWith(words, std::generic_category().message(error));
  };
  if (is(EDQUOT)) return DiskFull("the server's disk is full, as far as its user's quota goes");
  if (is(EFBIG)) {
    return Refusal(absl::StatusCode::kUnavailable, "FILE_SIZE_LIMIT",
                   "a file of the store has reached the server's limit on the size of a file")
        .TryTyping("starting musterd again with a higher `ulimit -f`, or LimitFSIZE under systemd");
  }
  if (is(EACCES)) {
    return Refusal(absl::StatusCode::kUnavailable, "STORE_FAILED",
                   "the server's user may not use the store's files: " + status.ToString())
        .TryTyping("checking their owner and mode, and starting musterd again");
  }
  return Refusal(absl::StatusCode::kUnavailable, "STORE_FAILED",
                 "the server's disk failed: " + status.ToString())
      .TryTyping("checking the disk and starting musterd again");
}

absl::StatusOr<std::unique_ptr<Database>> Database::Open(const std::filesystem::path& folder,
                                                         rocksdb::Env* env) {
  const rocksdb::Options options = OptionsFor(env);
  ASSIGN_OR_RETURN(auto db, OpenChecked(folder, options));
  return std::unique_ptr<Database>(new Database(std::move(db), folder, options));
}

Database::Database(std::shared_ptr<rocksdb::DB> db, const std::filesystem::path& folder,
                   const rocksdb::Options& options)
    : folder_(folder),
      options_(options),
      db_(std::move(db)),
      synced_file_(folder / kSyncedSequenceFile,
                   std::ios::binary | std::ios::in) {  // `in` does not empty it.
  WriteSyncedSequence(*db_);
}

// Once flushed to a table, not even the last write can be mistaken for a torn one. If the flush
// fails, the log still has every write.
Database::~Database() {
  if (!failure_.ok()) return;
  db_->Flush({}).PermitUncheckedError();
  WriteSyncedSequence(*db_);
}

absl::StatusOr<std::shared_ptr<rocksdb::DB>> Database::Acquire() {
  const std::lock_guard lock(mutex_);
  // A count of 1 cannot rise meanwhile: the only pointer is this one, under this lock.
  if (room_needed_ > 0 && db_.use_count() <= 1) ReopenIfThereIsRoom();
  if (db_ == nullptr) return failure_;
  return db_;
}

// RocksDB's own Resume may go on with the very log that failed, and then aborts the program.
void Database::ReopenIfThereIsRoom() {
  uint64_t room = 0;
  if (!options_.env->GetFreeSpace(folder_, &room).ok() || room < room_needed_) return;
  db_.reset();
  absl::StatusOr<std::shared_ptr<rocksdb::DB>> reopened = OpenChecked(folder_, options_);
  failure_ = reopened.status();
  if (!reopened.ok()) return;
  db_ = *std::move(reopened);
  room_needed_ = 0;
}

absl::Status Database::Commit(rocksdb::WriteBatch& batch) {
  const std::lock_guard lock(commit_mutex_);
  ASSIGN_OR_RETURN(const auto db, Acquire());
  RETURN_IF_ERROR(Failure());
  WriteSyncedSequence(*db);
  const rocksdb::Status written = db->Write(Synced(), &batch);
  return written.ok() ? absl::OkStatus() : Fail(*db, written, batch.GetDataSize());
}

absl::Status Database::RewriteFiles() {
  using Properties = rocksdb::DB::Properties;
  ASSIGN_OR_RETURN(const auto db, Acquire());
  RETURN_IF_ERROR(Failure());
  uint64_t needed = kSpareBytes;
  for (const std::string& part : {Properties::kLiveSstFilesSize, Properties::kLiveBlobFileSize,
                                  Properties::kCurSizeAllMemTables}) {
    if (uint64_t bytes = 0; db->GetIntProperty(part, &bytes)) needed += bytes;
  }
  if (!HasFreeSpace(needed)) {
    return DiskFull(
        "the server's disk is full, so the file's bytes stay on it until there is room");
  }
  const rocksdb::Status rewritten = CompactEveryFile(*db);
  return rewritten.ok() ? absl::OkStatus() : Fail(*db, rewritten, 0);
}

// A value is in the write-ahead log as well as its blob file, until its buffer has been flushed.
bool Database::HasRoomToWrite(uint64_t bytes) const {
  const uint64_t buffered = 2 * options_.write_buffer_size * options_.max_write_buffer_number;
  return HasFreeSpace(bytes + std::min(bytes, buffered) + kSpareBytes);
}

bool Database::HasFreeSpace(uint64_t bytes) const {
  uint64_t room = 0;
  return !options_.env->GetFreeSpace(folder_, &room).ok() || room >= bytes;
}

absl::Status Database::NoteBackup() {
  return WriteSyncedFile(folder_, kBackedUpFile, "", *options_.env);
}

absl::Status Database::Failure() {
  const std::lock_guard lock(mutex_);
  return failure_;
}

absl::Status Database::Fail(rocksdb::DB& db, const rocksdb::Status& cause, size_t more_bytes) {
  const std::lock_guard lock(mutex_);
  if (cause.IsNoSpace()) {
    // Opening moves all that is in the log into a table.
    db.GetIntProperty(rocksdb::DB::Properties::kCurSizeAllMemTables, &room_needed_);
    room_needed_ += more_bytes + kSpareBytes;
  }
  return failure_ = FromRocks(cause);
}

// A failure leaves an older number in the file, which weakens the check and harms nothing else.
void Database::WriteSyncedSequence(const rocksdb::DB& db) {
  synced_file_.clear();
  synced_file_.seekp(0) << ToBigEndian(static_cast<int64_t>(db.GetLatestSequenceNumber()))
                        << std::flush;
}

}  // namespace muster::store
