// A disk that counts the syncs of RocksDB's write-ahead log, and can be made slow or full.
#pragma once

#include <rocksdb/env.h>
#include <rocksdb/file_system.h>

#include <atomic>
#include <chrono>
#include <memory>
#include <thread>

namespace muster::store {

class CountingDisk : public rocksdb::FileSystemWrapper {
 public:
  CountingDisk() : FileSystemWrapper(rocksdb::FileSystem::Default()) {}
  const char* Name() const override { return "WatchedDisk"; }

  rocksdb::IOStatus NewWritableFile(const std::string& name, const rocksdb::FileOptions& options,
                                    std::unique_ptr<rocksdb::FSWritableFile>* file,
                                    rocksdb::IODebugContext* debug) override {
    rocksdb::IOStatus status = target()->NewWritableFile(name, options, file, debug);
    if (status.ok() && name.ends_with(".log")) {
      *file = std::make_unique<WalFile>(std::move(*file), *this);
    }
    return status;
  }

  std::atomic<int> syncs = 0;
  std::atomic<size_t> unsynced_bytes = 0;  // What a power cut would lose.
  std::atomic<int> sync_milliseconds = 0;
  std::atomic<bool> full = false;

 private:
  class WalFile : public rocksdb::FSWritableFileOwnerWrapper {
   public:
    WalFile(std::unique_ptr<rocksdb::FSWritableFile> file, CountingDisk& disk)
        : FSWritableFileOwnerWrapper(std::move(file)), disk_(disk) {}

    using FSWritableFileOwnerWrapper::Append;
    rocksdb::IOStatus Append(const rocksdb::Slice& data, const rocksdb::IOOptions& options,
                             rocksdb::IODebugContext* debug) override {
      if (disk_.full) return rocksdb::IOStatus::NoSpace();
      disk_.unsynced_bytes += data.size();
      return target()->Append(data, options, debug);
    }

    rocksdb::IOStatus Sync(const rocksdb::IOOptions& options,
                           rocksdb::IODebugContext* debug) override {
      std::this_thread::sleep_for(std::chrono::milliseconds(disk_.sync_milliseconds));
      ++disk_.syncs;
      disk_.unsynced_bytes = 0;
      return target()->Sync(options, debug);
    }

   private:
    CountingDisk& disk_;
  };
};

}  // namespace muster::store
