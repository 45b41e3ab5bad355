// Finding out what became of a request.
#include "base/status.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/read/paging.h"
#include "ledger/write/amendment.h"
#include "muster/ledger.h"

namespace muster {

absl::StatusOr<v1::FindRequestResponse> Session::FindRequest(
    const v1::FindRequestRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
  RETURN_IF_ERROR(ledger::CheckRequestId(request.id()));
  const std::optional<ledger::Completed> completed =
      FindCompleted(reading.history, reading.seat_drafts, reading.caller, request.id());
  v1::FindRequestResponse response;
  if (!completed.has_value()) return response;
  RETURN_IF_ERROR(CheckNotPutBack(completed->receipt));
  response.set_found(true);
  *response.mutable_entries() = completed->receipt.Shown();
  response.mutable_entries()->MergeFrom(completed->receipt.drafted);
  ledger::LeaveOutSurplus(*response.mutable_entries());
  return response;
}

}  // namespace muster
