#include "formats/archive.h"

#include "absl/strings/match.h"
#include "base/big_endian.h"
#include "base/crypto.h"
#include "base/status.h"
#include "muster/refusal.h"

namespace muster {
namespace {

// Every version starts with these bytes and its number, and ends with the SHA-256 of the rest.
constexpr absl::string_view kArchiveMagic = "muster-archive\r\n";
constexpr int64_t kArchiveVersion = 2;
constexpr int64_t kFirstVersionWithDrafts = 2;

void AppendItem(const std::string& item, std::string& file) {
  absl::StrAppend(&file, ToBigEndian(std::ssize(item)), item);
}

void AppendList(const std::vector<std::string>& items, std::string& file) {
  file += ToBigEndian(std::ssize(items));
  for (const std::string& item : items) AppendItem(item, file);
}

absl::Status BadArchive(absl::string_view fault) {
  return Invalid("DAMAGED_ARCHIVE", "the archive is damaged: ", fault)
      .Try("another copy of it, or `muster export --format archive` again");
}

// Each of these takes what it reads off the front of `rest`.

absl::StatusOr<int64_t> TakeNumber(absl::string_view& rest) {
  const std::optional<int64_t> number = FromBigEndian(rest.substr(0, kNumberBytes));
  if (!number.has_value()) return BadArchive("a number is missing");
  rest.remove_prefix(kNumberBytes);
  return *number;
}

absl::StatusOr<std::string> TakeItem(absl::string_view& rest) {
  ASSIGN_OR_RETURN(const int64_t size, TakeNumber(rest));
  if (size > std::ssize(rest)) return BadArchive("an item runs past the end");
  std::string item(rest.substr(0, size));
  rest.remove_prefix(size);
  return item;
}

absl::StatusOr<std::vector<std::string>> TakeList(absl::string_view& rest) {
  ASSIGN_OR_RETURN(const int64_t count, TakeNumber(rest));
  std::vector<std::string> items;
  while (std::ssize(items) < count) {
    ASSIGN_OR_RETURN(items.emplace_back(), TakeItem(rest));
  }
  return items;
}

// What lies between the magic bytes and the checksum.
absl::StatusOr<absl::string_view> Unwrap(absl::string_view file) {
  if (!absl::StartsWith(file, kArchiveMagic)) {
    return Invalid("NOT_AN_ARCHIVE", "the file is not a Muster archive")
        .Try("a file from `muster export --format archive`");
  }
  if (file.size() < kArchiveMagic.size() + kHashBytes) return BadArchive("it is cut short");
  const absl::string_view summed = file.substr(0, file.size() - kHashBytes);
  if (Sha256(summed) != file.substr(summed.size())) {
    return BadArchive("its checksum is wrong, so it has been changed or cut short");
  }
  return summed.substr(kArchiveMagic.size());
}

}  // namespace

std::string WriteArchive(const CampaignCopy& copy) {
  std::string file = absl::StrCat(kArchiveMagic, ToBigEndian(kArchiveVersion));
  AppendItem(copy.name, file);
  AppendItem(copy.fingerprint, file);
  AppendList(copy.entries, file);
  AppendList(copy.seeds, file);
  AppendList(copy.attachments, file);
  AppendItem(copy.drafts, file);
  file += Sha256(file);
  return file;
}

bool MayBeginArchive(absl::string_view start) {
  return absl::StartsWith(kArchiveMagic, start.substr(0, kArchiveMagic.size()));
}

absl::StatusOr<CampaignCopy> ReadArchive(absl::string_view file) {
  ASSIGN_OR_RETURN(absl::string_view rest, Unwrap(file));
  ASSIGN_OR_RETURN(const int64_t version, TakeNumber(rest));
  if (version < 1 || version > kArchiveVersion) {
    return Refuse("NEWER_FORMAT", "the archive is in format ", version,
                  ", and this release reads up to format ", kArchiveVersion)
        .Try("a newer musterd");
  }
  CampaignCopy copy;
  ASSIGN_OR_RETURN(copy.name, TakeItem(rest));
  ASSIGN_OR_RETURN(copy.fingerprint, TakeItem(rest));
  ASSIGN_OR_RETURN(copy.entries, TakeList(rest));
  ASSIGN_OR_RETURN(copy.seeds, TakeList(rest));
  ASSIGN_OR_RETURN(copy.attachments, TakeList(rest));
  if (version >= kFirstVersionWithDrafts) {
    ASSIGN_OR_RETURN(copy.drafts, TakeItem(rest));
  }
  if (!rest.empty()) return BadArchive("something follows its last item");
  return copy;
}

}  // namespace muster
