// A disk that says it has no room, and yet takes a small write.
#pragma once

#include <rocksdb/env.h>
#include <rocksdb/file_system.h>

#include <atomic>
#include <string>

namespace muster::store {

class NearlyFullDisk : public rocksdb::FileSystemWrapper {
 public:
  NearlyFullDisk() : FileSystemWrapper(rocksdb::FileSystem::Default()) {}
  const char* Name() const override { return "CrampedDisk"; }
  rocksdb::IOStatus GetFreeSpace(const std::string&, const rocksdb::IOOptions&, uint64_t* bytes,
                                 rocksdb::IODebugContext*) override {
    *bytes = room;
    return rocksdb::IOStatus::OK();
  }

  std::atomic<uint64_t> room = 0;
};

}  // namespace muster::store
