// From a caller's order to an entry in a transaction.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "ledger/write/dice_source.h"
#include "ledger/write/transaction.h"

namespace muster::ledger {

// The way in: an override comes with a reason, and no other verb comes that way.
enum class Door { kPlay, kOverride };

// Where a preview stopped, if it did.
struct Progress {
  bool stopped = false;
  std::optional<v1::Roll> next_roll;
};

// Checks that the caller may give `order`, decides it and adds it to the transaction, with any
// dispute that it opens. `entry` holds its note and files. After a failure the transaction must be
// dropped. `last_seen` is the last entry that the caller had seen, or 0 if they do not say.
absl::StatusOr<Progress> GiveOrder(const v1::Order& order, Door door, v1::Entry entry, Cup& cup,
                                   Transaction& transaction, int64_t last_seen = 0);

// The same for an entry that already holds its actor and command.
absl::StatusOr<Progress> GiveCommand(v1::Entry entry, Cup& cup, Transaction& transaction);

// Who may see a command of `verb` that is given for `seat`.
v1::Audience CommandAudience(const VerbInfo& verb, const std::string& seat);

}  // namespace muster::ledger
