// Reading RocksDB's files one by one, so that damage to one hides nothing that is in another.
#pragma once

#include <rocksdb/slice.h>

#include <filesystem>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace muster::store {

// A failure of it ends the reading, and is returned.
using KeyValueSink =
    absl::FunctionRef<absl::Status(const std::string& key, const rocksdb::Slice& value)>;

// Every key of a table that can be read. What cannot is added to `damage`. A large value is fetched
// from its blob file beside the table, unchecked: each is checked against its hash when it is used.
absl::Status ScanTable(const std::filesystem::path& table, KeyValueSink sink,
                       std::vector<std::string>& damage);

// The large values that can be found without a table.
absl::Status ScanBlobFile(const std::filesystem::path& path, KeyValueSink sink,
                          std::vector<std::string>& damage);

// Makes tables in `folder` of the whole writes that are in its write-ahead logs.
absl::Status TurnLogsIntoTables(const std::filesystem::path& folder);

}  // namespace muster::store
