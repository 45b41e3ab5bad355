// What follows the restoring of a backup.
#include "base/status.h"
#include "ledger/campaign.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {

absl::StatusOr<v1::ConfirmMembersResponse> Session::ConfirmMembers(const v1::ConfirmMembersRequest&) const {
  return absl::UnimplementedError("STUB15");
}

absl::Status Ledger::RecordRestore(const std::string&) const { return absl::OkStatus(); }  // STUB15

}  // namespace muster
