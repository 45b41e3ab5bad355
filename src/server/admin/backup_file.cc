#include "server/admin/backup_file.h"

#include <algorithm>
#include <fstream>
#include <utility>

#include "base/big_endian.h"
#include "base/status.h"
#include "base/streams.h"
#include "crypto/crypto.h"
#include "io/files.h"
#include "muster/refusal.h"

namespace muster::server {
namespace {

using store::v1::BackupPart;

constexpr absl::string_view kBackupMagic = "muster-backup\r\n";
// Format 2 only adds to format 1, as in the stores.
constexpr int64_t kBackupVersion = 2;

// Each part is followed by a hash of it and of all those before it.
std::string NextLink(const std::string& link, const std::string& part) {
  return Sha256(link + Sha256(part));
}

class PartReader {
 public:
  explicit PartReader(const std::filesystem::path& path)
      : path_(path),
        file_(path, std::ios::binary),
        attachments_(std::make_shared<std::ifstream>(path, std::ios::binary)) {
    std::error_code unknown;
    left_ = std::filesystem::file_size(path, unknown);
    if (unknown) left_ = 0;
  }

  absl::Status Begin() {
    if (!file_.is_open()) return FileError("read", path_);
    if (Take(kBackupMagic.size()).value_or("") == kBackupMagic) return absl::OkStatus();
    return Invalid("NOT_A_BACKUP", path_.string(), " is not a Muster backup")
        .TryTyping("a file from `muster backup DIR`");
  }

  absl::StatusOr<BackupPart> Next() {
    ASSIGN_OR_RETURN(const std::string size, Take(kNumberBytes));
    ASSIGN_OR_RETURN(const std::string bytes, Take(FromBigEndian(size).value_or(0)));
    ASSIGN_OR_RETURN(const std::string link, Take(kHashBytes));
    link_ = NextLink(link_, bytes);
    BackupPart part;
    if (link != link_ || !part.ParseFromString(bytes)) return Fault("a part has been changed");
    if (part.has_end() && left_ > 0) return Fault("something follows its end");
    return part;
  }

  // The attachment of the part that was read last. It ends the part, and the link follows it.
  LazyFile LazyFileFor(const std::string& attachment) {
    const int64_t end = static_cast<int64_t>(file_.tellg()) - int64_t{kHashBytes};
    const int64_t size = std::ssize(attachment);
    return LazyFileAt(attachments_, {end - size, size}, Sha256(attachment));
  }

  absl::Status Fault(absl::string_view what) const {
    return Invalid("DAMAGED_BACKUP", "the backup ", path_.string(), " is damaged: ", what)
        .Try("another copy of it, or an earlier backup");
  }

 private:
  absl::StatusOr<std::string> Take(size_t count) {
    if (count > left_) return Fault("it is cut short");
    std::string bytes(count, '\0');
    if (!file_.read(bytes.data(), std::ssize(bytes))) return FileError("read", path_);
    left_ -= count;
    return bytes;
  }

  const std::filesystem::path path_;
  std::ifstream file_;
  const std::shared_ptr<std::istream>
      attachments_;  // The same file, with a read position of its own.
  std::uintmax_t left_ = 0;
  std::string link_;
};

// False if it is no part of a campaign's contents.
bool AddPart(const BackupPart& part, PartReader& reader, Write& write) {
  if (part.has_entry()) {
    write.entries.push_back(
        {std::ssize(write.entries) + 1, part.entry().content(), part.entry().hash()});
  } else if (part.has_seed()) {
    write.blobs.push_back({BlobKind::kSeed, Sha256(part.seed()), part.seed()});
  } else if (part.has_attachment()) {
    write.files.push_back(reader.LazyFileFor(part.attachment()));
  } else if (part.has_token()) {
    write.tokens.push_back(part.token());
  } else if (part.has_drafts()) {
    write.drafts = part.drafts();
  } else if (part.has_notifications()) {
    write.notifications = part.notifications();
  } else {
    return false;
  }
  return true;
}

}  // namespace

absl::Status BackupWriter::Begin() {
  RETURN_IF_ERROR(chunker_.Add(kBackupMagic));
  BackupPart part;
  part.mutable_opening()->set_version(kBackupVersion);
  return Put(part);
}

absl::Status BackupWriter::Add(const Write& campaign) {
  BackupPart part;
  *part.mutable_campaign() = *campaign.create;
  RETURN_IF_ERROR(Put(part));
  for (const StoredEntry& entry : campaign.entries) {
    part.mutable_entry()->set_content(entry.bytes.ToString());
    part.mutable_entry()->set_hash(entry.hash);
    RETURN_IF_ERROR(Put(part));
  }
  for (const Blob& blob : campaign.blobs) {
    *(blob.kind == BlobKind::kSeed ? part.mutable_seed() : part.mutable_attachment()) =
        blob.content;
    RETURN_IF_ERROR(Put(part));
  }
  for (const LazyFile& file : campaign.files) {
    ASSIGN_OR_RETURN(*part.mutable_attachment(), file.read());
    RETURN_IF_ERROR(Put(part));
  }
  for (const store::v1::TokenRow& token : campaign.tokens) {
    *part.mutable_token() = token;
    RETURN_IF_ERROR(Put(part));
  }
  if (campaign.notifications.has_value()) {
    part.set_notifications(*campaign.notifications);
    RETURN_IF_ERROR(Put(part));
  }
  if (!campaign.drafts.has_value()) return absl::OkStatus();
  part.set_drafts(*campaign.drafts);
  return Put(part);
}

absl::Status BackupWriter::End() {
  BackupPart part;
  part.mutable_end();
  RETURN_IF_ERROR(Put(part));
  return chunker_.Flush();
}

absl::Status BackupWriter::Put(const BackupPart& part) {
  const std::string bytes = part.SerializeAsString();
  link_ = NextLink(link_, bytes);
  RETURN_IF_ERROR(chunker_.Add(ToBigEndian(std::ssize(bytes))));
  RETURN_IF_ERROR(chunker_.Add(bytes));
  return chunker_.Add(link_);
}

bool IsBackup(const std::filesystem::path& file) {
  std::error_code absent;  // A pipe is not opened, since it could not be read a second time.
  return std::filesystem::is_regular_file(file, absent) && PartReader(file).Begin().ok();
}

absl::Status ReadBackup(const std::filesystem::path& file,
                        absl::FunctionRef<absl::Status(Write)> visit) {
  PartReader reader(file);
  RETURN_IF_ERROR(reader.Begin());
  ASSIGN_OR_RETURN(const BackupPart first, reader.Next());
  if (first.opening().version() < 1) return reader.Fault("its opening is missing");
  if (first.opening().version() > kBackupVersion) {
    return Refuse("NEWER_FORMAT", "the backup is in format ", first.opening().version(),
                  ", and this release reads up to format ", kBackupVersion)
        .TryTyping("a newer musterd");
  }
  ASSIGN_OR_RETURN(BackupPart part, reader.Next());
  while (part.has_campaign()) {
    Write write{.campaign = part.campaign().id(), .create = part.campaign()};
    do {
      ASSIGN_OR_RETURN(part, reader.Next());
    } while (AddPart(part, reader, write));
    RETURN_IF_ERROR(visit(std::move(write)));
  }
  if (!part.has_end()) return reader.Fault("a part is out of place");
  return absl::OkStatus();
}

}  // namespace muster::server
