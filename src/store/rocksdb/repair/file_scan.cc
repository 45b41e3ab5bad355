#include "store/rocksdb/repair/file_scan.h"

#include <rocksdb/db.h>
#include <rocksdb/sst_file_reader.h>

#include <climits>
#include <fstream>
#include <memory>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "base/status.h"
#include "store/rocksdb/database.h"
#include "store/rocksdb/repair/blob_file.h"

namespace muster::store {
namespace {

// Nothing says where a damaged block ends, so this finds out by seeking.
class DamageSkipper {
 public:
  explicit DamageSkipper(rocksdb::SstFileReader& table) : table_(table) {}

  // The least key after `key` at which a seek succeeds, given that one just after it fails.
  std::optional<std::string> After(std::string key) const {
    std::optional<std::string> found = Under(key, 0);
    while (!found.has_value() && !key.empty()) {
      const int byte = static_cast<unsigned char>(key.back());
      key.pop_back();
      found = Under(key, byte + 1);
    }
    return found;
  }

 private:
  // The same among the keys that start with `prefix` and then a byte from `first` up.
  std::optional<std::string> Under(const std::string& prefix, int first) const {
    for (int byte = first; byte <= UCHAR_MAX; ++byte) {
      const std::string key = prefix + static_cast<char>(byte);
      if (!CanSeek(key)) continue;
      return byte == first ? key : Under(prefix + static_cast<char>(byte - 1), 0).value_or(key);
    }
    return std::nullopt;
  }

  bool CanSeek(const std::string& key) const {
    const std::unique_ptr<rocksdb::Iterator> cursor(table_.NewIterator({}));
    cursor->Seek(key);
    return cursor->status().ok();
  }

  rocksdb::SstFileReader& table_;
};

void NoteFault(const rocksdb::Status& fault, const std::filesystem::path& table,
               std::vector<std::string>& damage) {
  const std::string words = fault.ToString();
  damage.push_back(absl::StrContains(words, table.string()) ? words
                                                            : table.string() + ": " + words);
}

// Nothing if `value` is no reference, or leads nowhere.
std::optional<std::string> LargeValue(const std::filesystem::path& folder, const std::string& key,
                                      const rocksdb::Slice& value) {
  const auto reference = BlobReference::Parse({value.data(), value.size()});
  if (!reference.has_value()) return std::nullopt;
  std::ifstream bytes(folder / absl::StrFormat("%06d.blob", reference->file), std::ios::binary);
  return BlobFile(bytes).ValueAt(*reference, key);
}

}  // namespace

absl::Status ScanTable(const std::filesystem::path& table, KeyValueSink sink,
                       std::vector<std::string>& damage) {
  rocksdb::SstFileReader reader(OptionsFor(nullptr));
  if (const rocksdb::Status opened = reader.Open(table); !opened.ok()) {
    NoteFault(opened, table, damage);
    return absl::OkStatus();
  }
  for (std::optional<std::string> key = ""; key.has_value();
       key = DamageSkipper(reader).After(*key)) {
    const std::unique_ptr<rocksdb::Iterator> cursor(reader.NewIterator({}));
    for (cursor->Seek(*key); cursor->Valid(); cursor->Next()) {
      key = cursor->key().ToString();
      const auto large = LargeValue(table.parent_path(), *key, cursor->value());
      RETURN_IF_ERROR(sink(*key, large.has_value() ? rocksdb::Slice(*large) : cursor->value()));
    }
    if (cursor->status().ok()) break;
    NoteFault(cursor->status(), table, damage);
  }
  return absl::OkStatus();
}

absl::Status ScanBlobFile(const std::filesystem::path& path, KeyValueSink sink,
                          std::vector<std::string>& damage) {
  std::ifstream bytes(path, std::ios::binary);
  BlobFile file(bytes);
  while (const std::optional<BlobFile::KeyValue> record = file.Next()) {
    RETURN_IF_ERROR(sink(record->key, record->value));
  }
  if (file.damaged()) damage.push_back(path.string() + ": a record is cut short or has changed");
  return absl::OkStatus();
}

absl::Status TurnLogsIntoTables(const std::filesystem::path& folder) {
  return FromRocks(rocksdb::RepairDB(folder, OptionsFor(nullptr)));
}

}  // namespace muster::store
