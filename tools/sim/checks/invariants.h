// What must hold whatever the rules are. Each check fails with a sentence that says what did not.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "sim/campaign.h"

namespace muster::sim {

// Each unit sums to zero, no holding is below zero, and the totals have moved by exactly the
// postings of `written`.
absl::Status CheckBooks(const SimCampaign& campaign, const Observation& before,
                        const Written& written);

// The audit passes, which includes that a fresh replay equals the live state.
absl::Status CheckAudit(const SimCampaign& campaign);

// The campaign equals `expected`. `action` is what should have brought it there.
absl::Status CheckObserved(const SimCampaign& campaign, const Observation& expected,
                           const std::string& action);

// The same after a rewind. If that had sealed orders chosen again, it holds for the entry rewound
// to.
absl::Status CheckRewound(const SimCampaign& campaign, const v1::RewindResponse& reply,
                          const Observation& expected, const std::string& action);

// Undoing the latest entry gives `before`, and redoing it gives `after`.
absl::Status CheckUndo(const SimCampaign& campaign, const Observation& before,
                       const Observation& after);

// The same holds time after time when, in place of a redo, the command is given `again`. So undoing
// loses nothing, and is no way to other dice. It passes over the opening of sealed orders.
absl::Status CheckDoingAgain(const SimCampaign& campaign, const Observation& before,
                             const Observation& after, absl::FunctionRef<absl::Status()> again);

// A request that was refused or only previewed has left the log at `head` and play at
// `observation`.
absl::Status CheckUntouched(const SimCampaign& campaign, int64_t head,
                            const Observation& observation, const std::string& action);

// A refusal is one that the ledger meant to give, with a reason and a sentence, and not a fault.
absl::Status CheckRefusal(const absl::Status& refusal, const std::string& action);

}  // namespace muster::sim
