// Deciding a stored command again.
#pragma once

#include "absl/status/statusor.h"
#include "base/arguments.h"
#include "ledger/write/decide.h"
#include "muster/v1/correction_service.pb.h"

namespace muster::ledger {

// The verb of a stored command. The ledger's own commands have none.
absl::StatusOr<const VerbInfo*> VerbOf(const Game& game, const google::protobuf::Any& command);

// The old entry with its outcome taken out. The orders that it sent keep their events: each was
// judged when it was given, and is judged again when it opens.
v1::Entry ReplacementFor(const v1::Entry& old);

// As if its actor gave the command at the transaction's position.
absl::StatusOr<Decided> DecideAgain(const Transaction& transaction, v1::Entry entry,
                                    DiceSource& dice_source);

// `pending`, which was decided at the transaction's position, with the events of `old` in place of
// its own.
absl::StatusOr<PendingEntry> WithEventsOf(const v1::Entry& old, const Transaction& transaction,
                                          PendingEntry pending);

// What the rules are told that a command's giver may see. A referee's is taken as the caller's own.
Viewer ViewerOf(const v1::Actor& actor, const Caller& caller);

bool SameEvent(const v1::PlayEvent& a, const v1::PlayEvent& b);
bool SameEvents(const v1::Play& a, const v1::Play& b);

}  // namespace muster::ledger
