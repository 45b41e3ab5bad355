// Replacing or dropping one past command, and deciding each later one again.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "ledger/write/transaction.h"

namespace muster::ledger {

// What a preview ran into. An amendment that is written has none.
struct Obstacles {
  std::map<int64_t, v1::Refusal> refused;  // Later entries that no longer stand.
  int64_t undecided = 0;                   // The entry that needs a roll or reveal never made.
  std::optional<v1::Roll> next_roll;
  std::vector<int64_t> at_risk;  // The entries after that one, which its outcome may make fall.
};

// Adds the `Amended` record to an empty transaction, and a play entry for each command that
// survives.
absl::StatusOr<Obstacles> PlanAmendment(const v1::AmendRequest& request, Transaction& transaction);

// An amendment that is blocked after a new roll cannot just be refused, or its roll would have been
// seen for free. It writes the roll and puts play back. This gives the refusal for such a write.
absl::Status CheckNotPutBack(const Receipt& receipt);

}  // namespace muster::ledger
