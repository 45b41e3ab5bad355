// From a caller's command to an entry in a transaction.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "ledger/write/dice_source.h"
#include "ledger/write/transaction.h"

namespace muster::ledger {

// The RPC that a command came through. Overrides come through Adjust, which requires a reason, and
// all other verbs through Submit.
enum class EntryPoint { kPlay, kOverride };

// Where a preview stopped, if it did.
struct SubmitResult {
  bool stopped = false;
  std::optional<v1::Roll> next_roll;
};

// Checks that the caller may give `command`, decides it and adds it to the transaction, with any
// dispute that it opens. `entry` holds its note and files. After a failure the transaction must be
// dropped. `last_seen` is the last entry that the caller had seen, or 0 if they do not say.
absl::StatusOr<SubmitResult> SubmitCommand(const v1::Order& command, EntryPoint entry_point,
                                           v1::Entry entry, DiceSource& dice_source,
                                           Transaction& transaction, int64_t last_seen = 0);

// The same for an entry that already holds its actor and command.
absl::StatusOr<SubmitResult> SubmitParsedCommand(v1::Entry entry, DiceSource& dice_source,
                                                 Transaction& transaction,
                                                 const ParsedCommand* parsed = nullptr);

// Who may see a command of `verb` that is given for `seat`.
v1::Audience CommandAudience(const VerbInfo& verb, const std::string& seat);

// Adds a command's entry, and opens a dispute about it for each of its complaints.
void AddWithDisputes(PendingEntry pending, const std::vector<std::string>& complaints,
                     Transaction& transaction);

}  // namespace muster::ledger
