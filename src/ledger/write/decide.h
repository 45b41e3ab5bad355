// Turning one command into one play entry.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ledger/write/dice_source.h"
#include "ledger/write/transaction.h"

namespace muster::ledger {

struct Decided {
  // Why the rules refuse the command, if they do. The rest is then unset.
  absl::Status refusal;
  PendingEntry pending;
  std::vector<std::string> complaints;  // For the disputes that it opens.
  // A preview stopped at a roll or a reveal, and `pending` goes only that far.
  bool stopped = false;
  std::optional<v1::Roll> next_roll;
};

struct DecideOptions {
  const ParsedCommand* parsed = nullptr;  // The entry's command, if it has just been parsed.
  bool describe = true;
};

// Decides the command in `entry` on `position`, which equals the transaction's and is changed, and
// adds nothing to the transaction. The entry has its time and actor, and `viewer` is what that
// actor may see. Its only events are those of the orders that it sends. It fails if the dice source
// refuses or the rules break their contract.
absl::StatusOr<Decided> Decide(const Transaction& transaction, std::shared_ptr<Position> position,
                               v1::Entry entry, const Viewer& viewer, DiceSource& dice_source,
                               DecideOptions options = {});

// The first entry of a campaign.
absl::StatusOr<PendingEntry> DecideStart(const Transaction& transaction, v1::Entry entry,
                                         const v1::Settings& settings);

}  // namespace muster::ledger
