#include "store/gleaning.h"

#include <rocksdb/db.h>
#include <rocksdb/sst_file_reader.h>

#include <algorithm>
#include <climits>
#include <fstream>
#include <memory>
#include <optional>

#include "absl/strings/match.h"
#include "base/big_endian.h"
#include "base/status.h"
#include "store/database.h"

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

uint64_t LittleEndianAt(const std::string& bytes, size_t at) {
  if (bytes.size() < at + kNumberBytes) return 0;
  std::string number = bytes.substr(at, kNumberBytes);
  std::ranges::reverse(number);
  return FromBigEndian(number).value_or(0);
}

}  // namespace

absl::Status GleanTable(const std::filesystem::path& table, Gather gather,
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
      RETURN_IF_ERROR(gather(*key, cursor->value()));
    }
    if (cursor->status().ok()) break;
    NoteFault(cursor->status(), table, damage);
  }
  return absl::OkStatus();
}

absl::Status GleanBlobFile(const std::filesystem::path& path, Gather gather) {
  constexpr size_t kFileHeaderBytes = 30;
  constexpr size_t kRecordHeaderBytes = 32;  // It starts with the sizes of the key and the value.
  std::error_code unknown;
  const uintmax_t file_size = std::filesystem::file_size(path, unknown);
  std::ifstream file(path, std::ios::binary);
  const auto take = [&](uint64_t size) {
    if (size > file_size) file.setstate(std::ios::failbit);
    std::string bytes(file ? size : 0, '\0');
    file.read(bytes.data(), std::ssize(bytes));
    return bytes;
  };
  take(kFileHeaderBytes);
  while (true) {
    const std::string header = take(kRecordHeaderBytes);
    const std::string key = take(LittleEndianAt(header, 0));
    const std::string value = take(LittleEndianAt(header, kNumberBytes));
    if (!file || key.empty()) return absl::OkStatus();
    RETURN_IF_ERROR(gather(key, value));
  }
}

absl::Status TurnLogsIntoTables(const std::filesystem::path& folder) {
  return FromRocks(rocksdb::RepairDB(folder, OptionsFor(nullptr)));
}

}  // namespace muster::store
