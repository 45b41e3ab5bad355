// Deciding a stored command again, as it was or with its fields changed.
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

// Changes fields of the command in a replacement entry, which is to be decided at `position`.
absl::Status ChangeCommand(const Arguments& changes, const Position& position, const Viewer& viewer,
                           v1::Entry& entry);

// Changes or drops the order that `request` names among those that a replacement entry sends, and
// decides it and the later ones again. If there is only one, it need not be named.
absl::Status ChangeSentOrder(const v1::AmendRequest& request, const Transaction& transaction,
                             v1::Entry& entry);

}  // namespace muster::ledger
