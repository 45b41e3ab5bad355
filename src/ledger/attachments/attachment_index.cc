#include "ledger/attachments/attachment_index.h"

#include <algorithm>

#include "muster/limits.h"

namespace muster::ledger {

FileRef FileOf(const v1::AttachmentWithdrawn& withdrawn) {
  return {withdrawn.entry(), withdrawn.position()};
}

void AttachmentIndex::Add(const v1::Entry& entry) {
  int position = 0;
  for (const v1::Attachment& attachment : entry.attachments()) {
    const auto original = files_.find({entry.play().replaces(), ++position});
    const bool copied = original != files_.end() && original->second.sha256 == attachment.sha256();
    // An archive may claim any size, and is audited only as it is replayed.
    const int64_t size = std::clamp<int64_t>(attachment.size(), 0, limits::kCampaignFileBytes);
    IndexedFile file =
        copied ? original->second
               : IndexedFile{attachment.sha256(), size, entry.actor().member(), entry.number()};
    file.is_public = entry.note_audience().everyone();
    Insert({entry.number(), position}, std::move(file));
  }
  if (!entry.record().has_attachment_withdrawn()) return;
  const FileRef named = FileOf(entry.record().attachment_withdrawn());
  for (const FileRef ref : WithdrawnWith(named, entry.actor())) Withdraw(ref, entry.number());
}

void AttachmentIndex::Insert(FileRef ref, IndexedFile file) {
  if (file.withdrawn_in == 0) {
    const auto [blob, is_new] = blobs_.try_emplace(file.sha256, StoredBlob{file.size});
    if (is_new) stored_bytes_ += file.size;
    blob->second.files.push_back(ref);
  }
  files_[ref] = std::move(file);
}

void AttachmentIndex::Withdraw(FileRef ref, int64_t record) {
  IndexedFile& file = files_.at(ref);
  file.withdrawn_in = record;
  StoredBlob& blob = blobs_.at(file.sha256);
  std::erase(blob.files, ref);
  if (!blob.files.empty()) return;
  stored_bytes_ -= blob.size;
  blobs_.erase(file.sha256);
}

std::vector<FileRef> AttachmentIndex::WithdrawnWith(FileRef file, const v1::Actor& actor) const {
  const auto named = files_.find(file);
  if (named == files_.end() || named->second.withdrawn_in != 0) return {};
  std::vector<FileRef> same = blobs_.at(named->second.sha256).files;
  if (actor.role() != v1::ROLE_REFEREE) {
    std::erase_if(same, [&](FileRef ref) { return files_.at(ref).sender != named->second.sender; });
  }
  return same;
}

void AttachmentIndex::MarkWithdrawn(
    int64_t entry, google::protobuf::RepeatedPtrField<v1::Attachment>& shown) const {
  int position = 0;
  for (v1::Attachment& attachment : shown) {
    const auto file = files_.find({entry, ++position});
    attachment.set_withdrawn(file != files_.end() && file->second.withdrawn_in != 0);
  }
}

}  // namespace muster::ledger
