// The files that come with entries.
#include <algorithm>

#include "base/status.h"
#include "ledger/campaign.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {

absl::StatusOr<AttachedFile> Session::GetAttachment(const v1::GetAttachmentRequest& request) const {
  v1::GetEntryRequest lookup;
  lookup.set_number(request.entry());
  ASSIGN_OR_RETURN(const v1::GetEntryResponse shown, GetEntry(lookup));
  const auto& files = shown.entry().attachments();
  const auto file = std::ranges::find(files, request.sha256(), &v1::Attachment::sha256);
  if (file == files.end()) {
    return Unknown("UNKNOWN_FILE", ledger::Ref(request.entry()), " shows you no such file")
        .Try("muster show ", request.entry());
  }
  ASSIGN_OR_RETURN(std::string content, campaign_->ReadBlob(BlobKind::kAttachment, file->sha256()));
  return AttachedFile{*file, std::move(content)};
}

absl::StatusOr<v1::WithdrawAttachmentResponse> Session::WithdrawAttachment(const v1::WithdrawAttachmentRequest&) const {
  return absl::UnimplementedError("STUB15");
}

}  // namespace muster
