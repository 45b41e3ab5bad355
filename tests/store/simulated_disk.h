// A disk that fails at the operation of a test's choosing, and forgets what was not synced.
#pragma once

#include <rocksdb/env.h>
#include <rocksdb/file_system.h>

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <random>
#include <set>
#include <string>

#include "absl/functional/function_ref.h"

namespace muster::store {

// The bytes go to real files, but a sync is only noted, so that tests run at the speed of memory.
class SimulatedDisk : public rocksdb::FileSystemWrapper {
 public:
  using Status = rocksdb::IOStatus;
  using IoOptions = const rocksdb::IOOptions&;
  using Debug = rocksdb::IODebugContext*;

  // Making, renaming and deleting a file are writes.
  enum Operation { kWrite = 1, kSync = 2, kRead = 4 };
  enum class Trouble {
    kError,     // That one operation fails.
    kFull,      // It and every later write finds no room, until `Mend`.
    kPowerCut,  // It and every later write and sync fails.
  };

  SimulatedDisk() : FileSystemWrapper(rocksdb::FileSystem::Default()) {}
  const char* Name() const override { return "SimulatedDisk"; }

  // `operations` are those that count, and `nth` starts from 1.
  void Plan(Trouble trouble, int operations, int nth) {
    const std::lock_guard lock(mutex_);
    trouble_ = trouble;
    counted_ = operations;
    left_ = nth;
  }

  void Mend() { Plan(Trouble::kError, 0, 0); }
  // Those of the write-ahead log, as when a store writes with syncing off.
  void IgnoreSyncs() { heeds_syncs_ = false; }

  bool fault_injected() {
    const std::lock_guard lock(mutex_);
    return fault_injected_;
  }

  // Once the store is closed: leaves each file with what was synced and any part of the rest. One
  // whose name was never synced may be gone.
  void LoseUnsynced(std::mt19937& random) {
    for (const auto& [name, file] : files_) {
      const size_t unsynced = file->written - file->synced;
      const size_t kept = random() % 2 == 0 ? 0 : random() % (unsynced + 1);
      std::filesystem::resize_file(name, file->synced + kept);
      if (new_names_.contains(name) && random() % 2 == 0) std::filesystem::remove(name);
    }
  }

  Status NewWritableFile(const std::string& name, const rocksdb::FileOptions& options,
                         std::unique_ptr<rocksdb::FSWritableFile>* file, Debug debug) override {
    return Do(kWrite, [&] {
      Status status = target()->NewWritableFile(name, options, file, debug);
      if (!status.ok()) return status;
      new_names_.insert(name);
      files_[name] = std::make_shared<Extent>();
      files_[name]->syncs = heeds_syncs_ || !name.ends_with(".log");
      *file = std::make_unique<Writer>(std::move(*file), *this, files_[name]);
      return status;
    });
  }

  // As in a journalling file system, a rename reaches the disk only after the names before it.
  Status RenameFile(const std::string& from, const std::string& to, IoOptions options,
                    Debug debug) override {
    return Do(kWrite, [&] {
      files_.erase(to);
      if (auto file = files_.extract(from)) files_[to] = file.mapped();
      new_names_.clear();
      return target()->RenameFile(from, to, options, debug);
    });
  }

  Status DeleteFile(const std::string& name, IoOptions options, Debug debug) override {
    return Do(kWrite, [&] {
      files_.erase(name);
      return target()->DeleteFile(name, options, debug);
    });
  }

  Status GetFreeSpace(const std::string&, IoOptions, uint64_t* bytes, Debug) override {
    const std::lock_guard lock(mutex_);
    *bytes = fault_injected_ && trouble_ == Trouble::kFull ? 0 : uint64_t{1} << 40;
    return Status::OK();
  }

  Status NewDirectory(const std::string&, IoOptions, std::unique_ptr<rocksdb::FSDirectory>* folder,
                      Debug) override {
    *folder = std::make_unique<Folder>(*this);
    return Status::OK();
  }

  Status NewSequentialFile(const std::string& name, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSSequentialFile>* file, Debug debug) override {
    Status status = target()->NewSequentialFile(name, options, file, debug);
    if (status.ok()) *file = std::make_unique<Scanner>(std::move(*file), *this);
    return status;
  }

  Status NewRandomAccessFile(const std::string& name, const rocksdb::FileOptions& options,
                             std::unique_ptr<rocksdb::FSRandomAccessFile>* file,
                             Debug debug) override {
    Status status = target()->NewRandomAccessFile(name, options, file, debug);
    if (status.ok()) *file = std::make_unique<Reader>(std::move(*file), *this);
    return status;
  }

 private:
  struct Extent {
    size_t written = 0;
    size_t synced = 0;
    bool syncs = true;
  };

  class Writer : public rocksdb::FSWritableFileOwnerWrapper {
   public:
    Writer(std::unique_ptr<rocksdb::FSWritableFile> file, SimulatedDisk& disk,
           std::shared_ptr<Extent> extent)
        : FSWritableFileOwnerWrapper(std::move(file)), disk_(disk), extent_(std::move(extent)) {}

    // In two halves, so that a failure may tear it.
    Status Append(const rocksdb::Slice& data, IoOptions options, Debug debug) override {
      const size_t half = data.size() / 2;
      const auto put = [&](size_t from, size_t size) {
        return disk_.Do(kWrite, [&] {
          extent_->written += size;
          return target()->Append({data.data() + from, size}, options, debug);
        });
      };
      const Status first = put(0, half);
      return first.ok() ? put(half, data.size() - half) : first;
    }
    Status Append(const rocksdb::Slice& data, IoOptions options,
                  const rocksdb::DataVerificationInfo&, Debug debug) override {
      return Append(data, options, debug);
    }

    Status Sync(IoOptions, Debug) override {
      return disk_.Do(kSync, [&] {
        if (extent_->syncs) extent_->synced = extent_->written;
        return Status::OK();
      });
    }
    Status Fsync(IoOptions options, Debug debug) override { return Sync(options, debug); }
    void PrepareWrite(size_t, size_t, IoOptions, Debug) override {}

   private:
    SimulatedDisk& disk_;
    std::shared_ptr<Extent> extent_;
  };

  class Folder : public rocksdb::FSDirectory {
   public:
    explicit Folder(SimulatedDisk& disk) : disk_(disk) {}
    Status Fsync(IoOptions, Debug) override {
      return disk_.Do(kSync, [&] {
        disk_.new_names_.clear();
        return Status::OK();
      });
    }
    Status Close(IoOptions, Debug) override { return Status::OK(); }

   private:
    SimulatedDisk& disk_;
  };

  class Scanner : public rocksdb::FSSequentialFileOwnerWrapper {
   public:
    Scanner(std::unique_ptr<rocksdb::FSSequentialFile> file, SimulatedDisk& disk)
        : FSSequentialFileOwnerWrapper(std::move(file)), disk_(disk) {}
    Status Read(size_t size, IoOptions options, rocksdb::Slice* result, char* scratch,
                Debug debug) override {
      return disk_.Do(kRead, [&] { return target()->Read(size, options, result, scratch, debug); });
    }

   private:
    SimulatedDisk& disk_;
  };

  class Reader : public rocksdb::FSRandomAccessFileOwnerWrapper {
   public:
    Reader(std::unique_ptr<rocksdb::FSRandomAccessFile> file, SimulatedDisk& disk)
        : FSRandomAccessFileOwnerWrapper(std::move(file)), disk_(disk) {}
    Status Read(uint64_t at, size_t size, IoOptions options, rocksdb::Slice* result, char* scratch,
                Debug debug) const override {
      return disk_.Do(kRead,
                      [&] { return target()->Read(at, size, options, result, scratch, debug); });
    }

   private:
    SimulatedDisk& disk_;
  };

  Status Do(Operation operation, absl::FunctionRef<Status()> work) {
    const std::lock_guard lock(mutex_);
    const bool strikes = (counted_ & operation) != 0 && --left_ == 0;
    fault_injected_ |= strikes;
    if (trouble_ == Trouble::kFull) {
      if (strikes || (fault_injected_ && operation == kWrite)) return Status::NoSpace();
    } else if (strikes ||
               (fault_injected_ && trouble_ == Trouble::kPowerCut && operation != kRead)) {
      return Status::IOError("simulated");
    }
    return work();
  }

  std::mutex mutex_;
  Trouble trouble_ = Trouble::kError;
  int counted_ = 0;
  int left_ = 0;
  bool fault_injected_ = false;
  bool heeds_syncs_ = true;
  std::map<std::string, std::shared_ptr<Extent>> files_;  // Those written through this disk.
  std::set<std::string> new_names_;
};

}  // namespace muster::store
