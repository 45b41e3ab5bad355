// Changing, dropping and inserting past commands, and deciding each later one again.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "absl/status/statusor.h"
#include "ledger/write/transaction.h"
#include "muster/v1/correction_service.pb.h"

namespace muster::ledger {

// What a preview ran into. An amendment that is written has none.
struct Conflicts {
  std::map<int64_t, v1::Refusal> refused;   // Later entries that have become invalid.
  std::vector<v1::MissingCommand> missing;  // Before the first of those.
  std::set<int64_t> settled;  // Entries after which the rules called for the referee's acceptance.
  // The command that needs a roll or reveal never made: its entry, or the one that it is inserted
  // after, and then its verb.
  int64_t undecided = 0;
  std::string undecided_insertion;
  std::optional<v1::Roll> next_roll;
  std::vector<int64_t> at_risk;  // The entries after that one, which its outcome may invalidate.
  std::optional<v1::Form> form;  // That an edit asked for. The preview went no further.
};

// Adds the `Amended` record to an empty transaction, and a play entry for each command that
// survives.
absl::StatusOr<Conflicts> PlanAmendment(const v1::AmendRequest& request, Transaction& transaction);

// An amendment that is blocked after a new roll cannot just be refused, or its roll would have been
// seen for free. It writes the roll and restores the old tip. This gives the refusal for such a
// write.
absl::Status CheckNotBlocked(const WriteResult& result);

}  // namespace muster::ledger
