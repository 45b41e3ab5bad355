// The default store: one RocksDB database in a folder.
#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "muster/store.h"

namespace rocksdb {
class Env;
}  // namespace rocksdb

namespace muster {

// Whether `folder` has any file of a store that could hold data, sound or not.
bool HoldsRocksStore(const std::filesystem::path& folder);

// Opens the store in `folder`, or makes one there. A write that was cut off by a crash is dropped.
// Fails with FAILED_PRECONDITION if the folder is in use or is of a newer format, and with
// DATA_LOSS if it is damaged.
//
// `env`, if given, stands between the store and the disk, and must outlive it.
absl::StatusOr<std::unique_ptr<Store>> OpenRocksStore(const std::filesystem::path& folder,
                                                      rocksdb::Env* env = nullptr);

}  // namespace muster
