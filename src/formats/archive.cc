#include "formats/archive.h"

#include <algorithm>
#include <sstream>
#include <utility>

#include "absl/strings/match.h"
#include "base/big_endian.h"
#include "base/bytes_packer.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster {
namespace {

// Every version starts with these bytes and its number, and ends with the SHA-256 of the rest.
constexpr absl::string_view kArchiveMagic = "muster-archive\r\n";
constexpr int64_t kArchiveVersion = 2;
constexpr int64_t kFirstVersionWithDrafts = 2;

absl::Status WriteItem(absl::string_view item, ByteSink sink) {
  RETURN_IF_ERROR(sink(ToBigEndian(std::ssize(item))));
  return sink(item);
}

absl::Status WriteList(const std::vector<std::string>& items, ByteSink sink) {
  RETURN_IF_ERROR(sink(ToBigEndian(std::ssize(items))));
  for (const std::string& item : items) RETURN_IF_ERROR(WriteItem(item, sink));
  return absl::OkStatus();
}

absl::Status WriteList(const std::vector<SharedBytes>& items, ByteSink sink) {
  RETURN_IF_ERROR(sink(ToBigEndian(std::ssize(items))));
  for (const SharedBytes& item : items) RETURN_IF_ERROR(WriteItem(item.view(), sink));
  return absl::OkStatus();
}

absl::Status WriteList(const std::vector<LazyFile>& files, ByteSink sink) {
  RETURN_IF_ERROR(sink(ToBigEndian(std::ssize(files))));
  for (const LazyFile& file : files) {
    ASSIGN_OR_RETURN(const std::string content, file.read());
    RETURN_IF_ERROR(WriteItem(content, sink));
  }
  return absl::OkStatus();
}

absl::Status BadArchive(absl::string_view fault) {
  return Invalid("DAMAGED_ARCHIVE", "the archive is damaged: ", fault)
      .TryTyping("another copy of it, or `muster export --format archive` again");
}

absl::Status PastQuota(absl::string_view what) {
  return Refuse("LOG_FULL", "the archive has ", what, " than this server's quota allows")
      .TryTyping("starting musterd with a higher --log-quota, such as twice the archive's size");
}

// What lies between the magic bytes and the checksum.
absl::StatusOr<ByteRange> FindArchiveBody(std::istream& file) {
  const int64_t size = std::max<std::streamoff>(file.seekg(0, std::ios::end).tellg(), 0);
  const int64_t magic_size = std::ssize(kArchiveMagic);
  ASSIGN_OR_RETURN(const std::string start, ReadRange(file, {0, std::min(size, magic_size)}));
  if (start != kArchiveMagic) {
    return Invalid("NOT_AN_ARCHIVE", "the file is not a Muster archive")
        .TryTyping("a file from `muster export --format archive`");
  }
  const int64_t summed = size - int64_t{kHashBytes};
  if (summed < magic_size) return BadArchive("it is cut short");
  ASSIGN_OR_RETURN(const std::string sum, HashRange(file, {0, summed}));
  ASSIGN_OR_RETURN(const std::string claimed, ReadRange(file, {summed, kHashBytes}));
  if (sum != claimed) {
    return BadArchive("its checksum is wrong, so it has been changed or cut short");
  }
  return ByteRange{magic_size, summed - magic_size};
}

// Each method takes what it reads off the front of the body.
class ArchiveReader {
 public:
  ArchiveReader(std::shared_ptr<std::istream> file, ByteRange body, ArchiveLimits most)
      : file_(std::move(file)), rest_(body), most_(most) {}

  bool at_end() const { return rest_.size == 0; }

  absl::StatusOr<int64_t> TakeNumber() {
    const int64_t size = std::min<int64_t>(kNumberBytes, rest_.size);
    ASSIGN_OR_RETURN(const std::string bytes, ReadRange(*file_, Skip(size)));
    const std::optional<int64_t> number = FromBigEndian(bytes);
    if (!number.has_value()) return BadArchive("a number is missing");
    return *number;
  }

  absl::StatusOr<std::string> TakeItem() {
    ASSIGN_OR_RETURN(const ByteRange item, SkipItem());
    if (std::cmp_greater(item.size, most_.item_bytes)) {
      return PastQuota("a larger entry or draft");
    }
    RETURN_IF_ERROR(Hold(item.size));
    return ReadRange(*file_, item);
  }

  absl::StatusOr<SharedBytes> TakeEntry() {
    RETURN_IF_ERROR(Hold(limits::kEntryAllowanceBytes));
    ASSIGN_OR_RETURN(const std::string entry, TakeItem());
    return packer_.Copy(entry);
  }

  absl::StatusOr<std::string> TakeSeed() {
    RETURN_IF_ERROR(Hold(kBlobAllowanceBytes));
    return TakeItem();
  }

  absl::StatusOr<LazyFile> TakeFile() {
    ASSIGN_OR_RETURN(const ByteRange item, SkipItem());
    // Cleaning a picture may have added a few bytes to it.
    if (std::cmp_greater(item.size, 2 * limits::kFileBytes)) {
      return BadArchive("it holds a file that is larger than any that can be attached");
    }
    RETURN_IF_ERROR(Hold(kBlobAllowanceBytes));
    ASSIGN_OR_RETURN(std::string sha256, HashRange(*file_, item));
    return LazyFileAt(file_, item, std::move(sha256));
  }

  template <typename Item>
  absl::StatusOr<std::vector<Item>> TakeList(absl::StatusOr<Item> (ArchiveReader::*take)()) {
    ASSIGN_OR_RETURN(const int64_t count, TakeNumber());
    std::vector<Item> items;
    while (std::ssize(items) < count) {
      ASSIGN_OR_RETURN(items.emplace_back(), (this->*take)());
    }
    return items;
  }

 private:
  // What an import needs for each seed or file, beside its bytes.
  static constexpr size_t kBlobAllowanceBytes = 500;

  absl::Status Hold(size_t bytes) {
    held_bytes_ += bytes;
    return held_bytes_ <= most_.bytes ? absl::OkStatus() : PastQuota("a longer log");
  }

  ByteRange Skip(int64_t size) {
    rest_.size -= size;
    return {std::exchange(rest_.offset, rest_.offset + size), size};
  }

  absl::StatusOr<ByteRange> SkipItem() {
    ASSIGN_OR_RETURN(const int64_t size, TakeNumber());
    if (size > rest_.size) return BadArchive("an item runs past the end");
    return Skip(size);
  }

  const std::shared_ptr<std::istream> file_;
  ByteRange rest_;
  const ArchiveLimits most_;
  size_t held_bytes_ = 0;
  BytesPacker packer_;
};

}  // namespace

absl::Status WriteArchive(const Archive& archive, ByteSink sink) {
  Sha256Hasher sum;
  const auto summed = [&](absl::string_view piece) {
    sum.Add(piece);
    return sink(piece);
  };
  RETURN_IF_ERROR(summed(absl::StrCat(kArchiveMagic, ToBigEndian(kArchiveVersion))));
  RETURN_IF_ERROR(WriteItem(archive.name, summed));
  RETURN_IF_ERROR(WriteItem(archive.fingerprint, summed));
  RETURN_IF_ERROR(WriteList(archive.entries, summed));
  RETURN_IF_ERROR(WriteList(archive.seeds, summed));
  RETURN_IF_ERROR(WriteList(archive.attachments, summed));
  RETURN_IF_ERROR(WriteItem(archive.drafts, summed));
  return sink(sum.Finish());
}

absl::StatusOr<Archive> ReadArchive(std::shared_ptr<std::istream> file, ArchiveLimits most) {
  ASSIGN_OR_RETURN(const ByteRange body, FindArchiveBody(*file));
  ArchiveReader reader(std::move(file), body, most);
  ASSIGN_OR_RETURN(const int64_t version, reader.TakeNumber());
  if (version < 1 || version > kArchiveVersion) {
    return Refuse("NEWER_FORMAT", "the archive is in format ", version,
                  ", and this release reads up to format ", kArchiveVersion)
        .TryTyping("a newer musterd");
  }
  Archive archive;
  ASSIGN_OR_RETURN(archive.name, reader.TakeItem());
  ASSIGN_OR_RETURN(archive.fingerprint, reader.TakeItem());
  ASSIGN_OR_RETURN(archive.entries, reader.TakeList(&ArchiveReader::TakeEntry));
  ASSIGN_OR_RETURN(archive.seeds, reader.TakeList(&ArchiveReader::TakeSeed));
  ASSIGN_OR_RETURN(archive.attachments, reader.TakeList(&ArchiveReader::TakeFile));
  if (version >= kFirstVersionWithDrafts) {
    ASSIGN_OR_RETURN(archive.drafts, reader.TakeItem());
  }
  if (!reader.at_end()) return BadArchive("something follows its last item");
  return archive;
}

absl::StatusOr<std::string> WriteArchive(const Archive& archive) {
  return Collect([&](ByteSink sink) { return WriteArchive(archive, sink); });
}

absl::StatusOr<Archive> ReadArchive(std::string file) {
  return ReadArchive(std::make_shared<std::istringstream>(std::move(file)));
}

bool MayBeginArchive(absl::string_view start) {
  return absl::StartsWith(kArchiveMagic, start.substr(0, kArchiveMagic.size()));
}

}  // namespace muster
