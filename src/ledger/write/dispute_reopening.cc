#include "ledger/write/dispute_reopening.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "ledger/log/corrections.h"

namespace muster::ledger {

void ReopenDisputes(const std::vector<int64_t>& voided, const std::vector<int64_t>& restored,
                    Transaction& transaction) {
  const Log& log = transaction.history().log();
  const auto will_be_active = [&](int64_t number) {
    return log.IsActive(number) ? !std::ranges::binary_search(voided, number)
                                : std::ranges::binary_search(restored, number);
  };
  for (const DisputeIndex& dispute : transaction.history().records().disputes()) {
    if (dispute.correction == 0 || StillStands(log, dispute.correction, will_be_active) ||
        !StillStands(log, dispute.correction)) {
      continue;
    }
    v1::Entry entry = transaction.NewEntry();
    entry.set_note(
        absl::StrCat("Its correction, ", Ref(dispute.correction), ", no longer stands."));
    v1::DisputeReopened& reopened = *entry.mutable_record()->mutable_dispute_reopened();
    reopened.set_dispute(dispute.id);
    reopened.set_correction(dispute.correction);
    transaction.AddRecord(std::move(entry));
  }
}

}  // namespace muster::ledger
