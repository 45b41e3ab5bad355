// RocksDB's files of large values, for which it offers no reader.
//
// A header of 30 bytes, the records, and a footer of 32. A record is the sizes of its key and its
// value, an expiry, a checksum of those, a checksum of the rest, and then the key and the value.
// Numbers are little-endian. Nothing is compressed.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace muster::store {

// What a table holds in place of a large value.
struct BlobReference {
  uint64_t file = 0;
  uint64_t offset = 0;
  uint64_t size = 0;

  // A small value may look like one. `BlobFile::ValueAt` tells them apart.
  static std::optional<BlobReference> Parse(absl::string_view value);
};

class BlobFile {
 public:
  struct KeyValue {
    std::string key;
    std::string value;
  };

  // `bytes` must outlive it.
  explicit BlobFile(std::istream& bytes);

  // The next sound record. It ends at a damaged header, since to search for another could find one
  // that a member had put inside a photograph.
  std::optional<KeyValue> Next();
  // Whether `Next` has passed over anything, or ended early.
  bool damaged() const { return damaged_; }

  // Nothing unless `key` comes just before it. It needs no header, and checks no sum.
  std::optional<std::string> ValueAt(const BlobReference& reference, absl::string_view key);

 private:
  std::optional<std::string> Read(uint64_t offset, uint64_t size);

  std::istream& bytes_;
  uint64_t size_ = 0;
  uint64_t next_;
  bool damaged_ = false;
};

}  // namespace muster::store
