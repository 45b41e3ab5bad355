// Replacing or removing the picture under the map.

#include "base/name_lookup.h"
#include "base/status.h"
#include "ledger/attachments/picture_containers.h"
#include "ledger/campaigns/campaign.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

absl::Status PlanMapPicture(const v1::SetMapPictureRequest& request, Transaction& transaction) {
  const History& history = transaction.history();
  Files files;
  if (request.has_picture()) {
    const std::string& bytes = request.picture().content();
    if (!IsJpeg(bytes) && !IsPng(bytes) && !IsWebp(bytes) && !IsGif(bytes)) {
      return Invalid("NOT_A_PICTURE", Quoted(request.picture().name()),
                     " is not a JPEG, PNG, WebP or GIF picture")
          .Field("picture");
    }
    *files.Add() = request.picture();
  } else if (history.log()[history.records().map_picture_entry()].Parse().attachments().empty()) {
    return Refuse("NO_CHANGE", "the map has no picture").Field("picture");
  }
  ASSIGN_OR_RETURN(v1::Entry entry, transaction.NewEntry("", "the note", files));
  entry.mutable_record()->mutable_map_picture_set();
  transaction.AddRecord(std::move(entry));
  return absl::OkStatus();
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::SetMapPictureResponse> Session::SetMapPicture(
    const v1::SetMapPictureRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanMapPicture(request, transaction);
  };
  const auto options = ledger::WriteOptionsOf(request, {.referee_to = "change the map's picture"});
  ASSIGN_OR_RETURN(const ledger::WriteResult result, campaign_->Write(member_, options, plan));
  v1::SetMapPictureResponse response;
  *response.mutable_entries() = result.Shown();
  return response;
}

}  // namespace muster
