// Finding out what became of a request.
#include "base/status.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/read/paging.h"
#include "ledger/write/amending/amendment.h"
#include "muster/ledger.h"

namespace muster {

absl::StatusOr<v1::FindRequestResponse> Session::FindRequest(
    const v1::FindRequestRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  RETURN_IF_ERROR(ledger::CheckRequestId(request.id()));
  const std::optional<ledger::CompletedRequest> completed =
      FindCompleted(handle.history, handle.seat_drafts, handle.caller, request.id());
  v1::FindRequestResponse response;
  if (!completed.has_value()) return response;
  RETURN_IF_ERROR(CheckNotBlocked(completed->result));
  response.set_found(true);
  *response.mutable_entries() = completed->result.Shown();
  response.mutable_entries()->MergeFrom(completed->result.drafted);
  ledger::TruncateEntries(*response.mutable_entries());
  return response;
}

}  // namespace muster
