// Finding out what became of a request.
#include "base/status.h"
#include "ledger/campaign.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {

absl::StatusOr<v1::FindRequestResponse> Session::FindRequest(const v1::FindRequestRequest&) const {
  return absl::UnimplementedError("STUB15");
}

}  // namespace muster
