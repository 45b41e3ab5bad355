#include "cli/commands/hosting/backup_contents.h"

#include <fstream>

#include "absl/strings/str_cat.h"
#include "crypto/crypto.h"
#include "io/files.h"
#include "muster/store/v1/backup.pb.h"
#include "muster/store/v1/drafts.pb.h"

namespace muster::cli {
namespace {

using store::v1::BackupPart;

// Fewer bytes if the file ends first.
std::string TakeBytes(std::istream& file, size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

// A part is its length, its bytes and a link, as docs/storage.md says. An attachment is passed over
// unread, and leaves `part` empty.
bool TakePart(std::istream& file, uintmax_t file_size, BackupPart& part) {
  constexpr int kAttachmentTag = BackupPart::kAttachmentFieldNumber << 3 | 2;
  uint64_t size = 0;
  for (const unsigned char byte : TakeBytes(file, sizeof(size))) size = size << 8 | byte;
  if (!file || size > file_size) return false;
  if (file.peek() == kAttachmentTag) {
    part.Clear();
    return file.seekg(static_cast<std::streamoff>(size + kHashBytes), std::ios::cur).good();
  }
  return part.ParseFromString(TakeBytes(file, size)) && file.ignore(kHashBytes).good();
}

int64_t OrdersEverDrafted(const std::string& bytes) {
  store::v1::Drafts drafts;
  if (!drafts.ParseFromString(bytes)) return 0;
  int64_t count = 0;
  for (const store::v1::SeatDraft& seat : drafts.seats()) count += seat.count();
  return count;
}

}  // namespace

absl::StatusOr<BackupContents> ReadBackupContents(const std::filesystem::path& path) {
  constexpr absl::string_view kMagic = "muster-backup\r\n";
  std::error_code unknown;  // Opening it fails with the same cause.
  const uintmax_t size = std::filesystem::file_size(path, unknown);
  std::ifstream file(path, std::ios::binary);
  if (!file.is_open()) return FileError("read", path);
  BackupContents contents;
  if (TakeBytes(file, kMagic.size()) != kMagic) return contents;
  BackedUpCampaign* campaign = nullptr;
  for (BackupPart part; TakePart(file, size, part);) {
    if (part.has_campaign()) {
      campaign = &contents[part.campaign().id()];
      campaign->deleted = part.campaign().deleted_entries() > 0;
    }
    if (campaign == nullptr) continue;
    if (part.has_entry()) campaign->hashes.push_back(part.entry().hash());
    if (part.has_drafts()) campaign->drafted = OrdersEverDrafted(part.drafts());
  }
  if (file.bad()) return FileError("read", path);
  return contents;
}

std::optional<std::string> FirstLoss(const BackupContents& earlier, const BackupContents& later) {
  for (const auto& [id, then] : earlier) {
    const auto found = later.find(id);
    if (found == later.end() && then.deleted)
      return absl::StrCat("the deletion of ", id, " is missing");
    if (found == later.end()) return absl::StrCat("the campaign ", id, " is missing");
    const BackedUpCampaign& now = found->second;
    if (now.deleted) continue;
    if (then.deleted) return absl::StrCat(id, " had been deleted, and is back");
    const size_t head = then.hashes.size();
    if (now.hashes.size() < head) {
      return absl::StrCat(id, " ends at #", now.hashes.size(), ", and had reached #", head);
    }
    if (head > 0 && now.hashes[head - 1] != then.hashes.back()) {
      return absl::StrCat(id, " has another history up to #", head);
    }
    if (now.hashes.size() == head && now.drafted < then.drafted) {
      return absl::StrCat(id, " has lost sealed orders");
    }
  }
  return std::nullopt;
}

}  // namespace muster::cli
