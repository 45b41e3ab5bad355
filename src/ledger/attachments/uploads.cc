#include "ledger/attachments/uploads.h"

#include <utility>

#include "base/name_lookup.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "ledger/attachments/picture_metadata.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

absl::Status CheckFile(const v1::File& file) {
  const std::string& name = file.name();
  RETURN_IF_ERROR(CheckName(name, "a file's name"));
  if (name.empty() || name == "." || name == ".." || name.find_first_of("/\\") != name.npos) {
    return Invalid("BAD_FILE_NAME", Quoted(name), " is not the name of a file")
        .Try("a name without any folder");
  }
  if (file.content().size() > limits::kFileBytes) {
    return Invalid("FILE_TOO_LARGE", Quoted(name), " is larger than ", limits::kFileBytes >> 20,
                   " MiB");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Uploads::Attach(const Files& files, v1::Entry& entry, std::vector<Blob>& blobs) {
  count_ += files.size();
  if (count_ > limits::kFilesPerRequest) {
    return Invalid("TOO_MANY_FILES", "a request carries at most ", limits::kFilesPerRequest,
                   " files");
  }
  for (const v1::File& file : files) {
    RETURN_IF_ERROR(CheckFile(file));
    ASSIGN_OR_RETURN(std::string content, RemovePictureMetadata(file.name(), file.content()));
    v1::Attachment& attachment = *entry.add_attachments();
    attachment.set_name(file.name());
    attachment.set_sha256(Sha256(content));
    attachment.set_size(std::ssize(content));
    blobs.push_back({BlobKind::kAttachment, attachment.sha256(), std::move(content)});
    total_bytes_ += attachment.size();
  }
  return files.empty() || !check_quota_ ? absl::OkStatus() : check_quota_(total_bytes_);
}

}  // namespace muster::ledger
