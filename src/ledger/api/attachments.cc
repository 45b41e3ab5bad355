// The files that come with entries.
#include <algorithm>

#include "base/name_lookup.h"
#include "base/status.h"
#include "ledger/attachments/picture_metadata.h"
#include "ledger/attachments/withdrawals.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/core.h"
#include "muster/ledger.h"
#include "muster/public_token.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

// The refusal is the same whether the entry has no such file or keeps it secret.
absl::StatusOr<FileRef> FindVisibleFile(const Log& log, int64_t number, const std::string& sha256,
                                        const Viewer& viewer) {
  RETURN_IF_ERROR(log.Require(number));
  const v1::Entry entry = log[number].Parse();
  const auto file = std::ranges::find(entry.attachments(), sha256, &v1::Attachment::sha256);
  if (file == entry.attachments().end() || !viewer.Sees(entry.note_audience())) {
    return Unknown("UNKNOWN_FILE", Ref(number), " shows you no such file")
        .TryTyping("muster show ", number);
  }
  return FileRef{number, static_cast<int>(file - entry.attachments().begin()) + 1};
}

v1::Attachment AttachmentAt(const Log& log, FileRef file) {
  return log[file.entry].Parse().attachments(file.position - 1);
}

struct Download {
  v1::Attachment attachment;
  bool by_sender = false;
};

absl::StatusOr<Download> FindDownload(const Campaign& campaign, const std::string& member,
                                      const v1::GetAttachmentRequest& request) {
  ASSIGN_OR_RETURN(const ReadHandle handle, campaign.Read(member, Access::kPublic));
  // Any other may be a photograph of people, who did not send it to the world.
  if (member == kPublicReader && request.entry() != handle.history.records().map_picture_entry())
    return MembersOnly();
  const Log& log = handle.log();
  ASSIGN_OR_RETURN(const FileRef ref,
                   FindVisibleFile(log, request.entry(), request.sha256(), handle.caller.viewer));
  const IndexedFile& file = log.attachments().files().at(ref);
  if (file.withdrawn_in != 0) {
    return Unknown("FILE_WITHDRAWN", Quoted(AttachmentAt(log, ref).name()), " was withdrawn in ",
                   Ref(file.withdrawn_in))
        .TryTyping("muster show ", file.withdrawn_in);
  }
  return Download{AttachmentAt(log, ref), IsSender(handle.caller, file, handle.history.records())};
}

// A picture that was stored with its metadata has that hash for good, so it is cleaned as it
// leaves.
absl::StatusOr<AttachedFile> CleanedForOthers(v1::Attachment attachment,
                                              const std::string& content) {
  absl::StatusOr<std::string> cleaned = RemovePictureMetadata(attachment.name(), content);
  if (!cleaned.ok()) {
    return Forbid("PICTURE_HAS_METADATA", cleaned.status().message(),
                  ", so only its sender may have it")
        .Try("asking its sender to attach it again as a JPEG or PNG");
  }
  if (*cleaned != content) {
    attachment.set_sha256(Sha256(*cleaned));
    attachment.set_size(std::ssize(*cleaned));
  }
  return AttachedFile{std::move(attachment), *std::move(cleaned)};
}

absl::Status PlanWithdrawal(const v1::WithdrawAttachmentRequest& request,
                            Transaction& transaction) {
  const Log& log = transaction.history().log();
  const Caller& caller = transaction.caller();
  ASSIGN_OR_RETURN(const FileRef ref,
                   FindVisibleFile(log, request.entry(), request.sha256(), caller.viewer));
  const IndexedFile& file = log.attachments().files().at(ref);
  const std::string name = Quoted(AttachmentAt(log, ref).name());
  if (!caller.is_referee() && !IsSender(caller, file, transaction.history().records())) {
    return Forbid("NOT_YOURS", "only its sender or a referee may withdraw ", name)
        .Try("asking a referee");
  }
  if (file.withdrawn_in != 0) {
    return Refuse("ALREADY_WITHDRAWN", name, " was withdrawn in ", Ref(file.withdrawn_in));
  }
  ASSIGN_OR_RETURN(v1::Entry entry, transaction.NewEntry(request.reason(), "the reason"));
  AttachmentIndex index = log.attachments();
  AddWithdrawal(std::move(entry), ref, index, transaction);
  return absl::OkStatus();
}

}  // namespace
}  // namespace ledger

absl::StatusOr<AttachedFile> Session::GetAttachment(const v1::GetAttachmentRequest& request) const {
  ASSIGN_OR_RETURN(ledger::Download download, ledger::FindDownload(*campaign_, member_, request));
  absl::StatusOr<std::string> content = campaign_->ReadAttachment(request.sha256());
  if (!content.ok()) {
    // It may have been withdrawn this very moment.
    RETURN_IF_ERROR(ledger::FindDownload(*campaign_, member_, request).status());
    return content.status();
  }
  if (download.by_sender) return AttachedFile{std::move(download.attachment), *std::move(content)};
  return ledger::CleanedForOthers(std::move(download.attachment), *content);
}

absl::StatusOr<v1::WithdrawAttachmentResponse> Session::WithdrawAttachment(
    const v1::WithdrawAttachmentRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanWithdrawal(request, transaction);
  };
  const auto write_options = ledger::WriteOptionsOf(
      request, {.open = false, .quota = ledger::NeedsQuota(request.reason())});
  const absl::StatusOr<ledger::WriteResult> result = campaign_->Write(member_, write_options, plan);
  // The copies are written after the original, so asking again finishes what a failure left undone.
  const bool withdrawn = result.ok() || DetailOf(result.status()).reason() == "ALREADY_WITHDRAWN";
  if (withdrawn && !request.validate_only()) {
    RETURN_IF_ERROR(ledger::WithdrawFromForks(core_->campaigns(), *campaign_));
  }
  RETURN_IF_ERROR(result.status());
  v1::WithdrawAttachmentResponse response;
  *response.mutable_entries() = result->Shown();
  return response;
}

}  // namespace muster
