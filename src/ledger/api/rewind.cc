// Rewind, undo and redo: making another play entry the tip.
#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/log/corrections.h"
#include "ledger/write/dispute_reopening.h"
#include "ledger/write/reopening.h"
#include "muster/ledger.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

constexpr char kAskForRewind[] = "asking a referee, or opening a dispute";

absl::Status CheckPlayersUndo(const History& history, const Caller& caller) {
  const Log& log = history.log();
  if (const int64_t amendment = AmendmentAtTip(log)) {
    return Forbid("PLAYED_SINCE", "the latest change, ", Ref(amendment),
                  ", is a referee's amendment")
        .Try(kAskForRewind);
  }
  const v1::Entry entry = log[log.tip()].Parse();
  const std::string name = Ref(entry.number());
  if (entry.actor().member() != caller.member.id()) {
    return Forbid("NOT_YOURS", "the latest entry, ", name, ", is not yours").Try(kAskForRewind);
  }
  if (!log.PlayedAloneSince(caller.member.id(), entry.number())) {
    return Forbid("PLAYED_SINCE", "someone else has played since ", name).Try(kAskForRewind);
  }
  if (!entry.play().rolls().empty()) {
    return Forbid("ROLLED", name, " rolled dice, so only a referee may undo it").Try(kAskForRewind);
  }
  if (entry.play().reveals()) {
    return Forbid("REVEALED", name, " opened a secret, so only a referee may undo it")
        .Try(kAskForRewind);
  }
  // Whether anyone has drafted an order since is a secret, so the refusal must not depend on that.
  const std::string phase = history.position()->SealedPhase();
  if (!phase.empty() && log.ParentOf(log.tip()) != 0 &&
      history.PositionAfter(log.ParentOf(log.tip()))->SealedPhase() != phase) {
    return Forbid("PLAYED_SINCE", "others may have given sealed orders since ", name,
                  ", so only a referee may undo it")
        .Try(kAskForRewind);
  }
  return absl::OkStatus();
}

// An undo would otherwise take back some earlier entry, in place of the order just given.
absl::Status CheckNotJustDrafted(const Transaction& transaction) {
  const Caller& caller = transaction.caller();
  const int64_t changed = LastChangeOfPlay(transaction.history().log());
  const SeatDrafts::Applied applied =
      transaction.seat_drafts().ApplyTo(transaction.position(), caller.viewer);
  for (const auto* drafted : applied.orders) {
    if (drafted->order().actor().member() != caller.member.id() || drafted->head() < changed) {
      continue;
    }
    return Refuse("DRAFT_ORDER", "your latest order is in a draft, and is not in the log to undo")
        .TryTyping("muster do cancel order=N",
                   caller.is_referee() ? ", or muster rewind --to ENTRY" : "");
  }
  return absl::OkStatus();
}

absl::StatusOr<int64_t> UndoTarget(const Transaction& transaction) {
  const Log& log = transaction.history().log();
  RETURN_IF_ERROR(CheckNotJustDrafted(transaction));
  if (!transaction.caller().is_referee()) {
    RETURN_IF_ERROR(CheckPlayersUndo(transaction.history(), transaction.caller()));
  }
  if (const int64_t amendment = AmendmentAtTip(log)) {
    return log[amendment].Parse().record().amended().from();
  }
  int64_t undone = log.tip();
  while (log.IsPartOfRewind(undone)) undone = log.ParentOf(undone);
  if (log.ParentOf(undone) == 0) {
    return Refuse("NOTHING_TO_UNDO", "nothing has been played yet").TryTyping("muster log");
  }
  return log.ParentOf(undone);
}

// A redo of one's own `ready` would otherwise send the orders that one has since changed.
absl::Status CheckDraftUnchanged(const Transaction& transaction, int64_t to) {
  const std::string& seat = transaction.caller().member.seat();
  const int64_t sent = transaction.history().PositionAfter(to)->LastSent(seat);
  if (sent <= transaction.position().LastSent(seat) ||
      transaction.seat_drafts().CountSeenBy({seat}) <= sent) {
    return absl::OkStatus();
  }
  return Refuse("DRAFT_ORDER", "your orders have changed since the undo")
      .TryTyping("muster do ready");
}

absl::StatusOr<int64_t> RedoTarget(const Transaction& transaction) {
  const Log& log = transaction.history().log();
  const Caller& caller = transaction.caller();
  if (log.redoable() == 0) {
    return Refuse("NOTHING_TO_REDO", "nothing has been undone since the last play")
        .TryTyping("muster log --void");
  }
  const v1::Entry rewind = log[log.redoable()].Parse();
  if (!caller.is_referee() && rewind.actor().member() != caller.member.id()) {
    return Forbid("NOT_YOURS", "the latest undo, ", Ref(rewind.number()), ", is not yours")
        .Try(kAskForRewind);
  }
  const int64_t to = rewind.record().rewound().from();
  RETURN_IF_ERROR(CheckDraftUnchanged(transaction, to));
  return to;
}

absl::StatusOr<int64_t> TurnTarget(const Log& log, int turn) {
  const int present = log.row(log.tip()).turn;
  if (turn < 1 || turn > present) {
    return Unknown("UNKNOWN_TURN", "there has been no turn ", turn, "; it is now turn ", present);
  }
  const int64_t target = log.EndOfTurn(turn - 1);
  if (target == 0) {
    return Refuse("UNKNOWN_TURN", "turn ", turn, " began with the campaign itself")
        .TryTyping("muster rewind --to 1");
  }
  return target;
}

absl::StatusOr<int64_t> RewindTarget(const v1::RewindRequest& request,
                                     const Transaction& transaction) {
  if (request.undo()) return UndoTarget(transaction);
  if (request.redo()) return RedoTarget(transaction);
  const Log& log = transaction.history().log();
  if (request.has_to_turn()) return TurnTarget(log, request.to_turn());
  if (!request.has_to_entry()) {
    return Invalid("NO_TARGET", "a rewind needs somewhere to go")
        .TryTyping("muster rewind --to ENTRY, or --to-turn N");
  }
  RETURN_IF_ERROR(log.Require(request.to_entry()));
  return log.row(request.to_entry()).tip;
}

absl::Status PlanRewind(const v1::RewindRequest& request, Transaction& transaction) {
  const Log& log = transaction.history().log();
  const bool one_step = (request.undo() || request.redo()) && !request.reroll();
  if (!one_step) RETURN_IF_ERROR(RequireReferee(transaction.caller(), "rewind"));
  ASSIGN_OR_RETURN(const int64_t to, RewindTarget(request, transaction));
  if (to == log.tip() && !request.reroll()) {
    return Refuse("ALREADY_THERE", "play already stands at ", Ref(to)).TryTyping("muster log");
  }
  ASSIGN_OR_RETURN(v1::Entry entry,
                   one_step ? transaction.NewEntry(request.reason(), "the reason", request.files())
                            : transaction.NewEntryWithReason(request.reason(), request.files()));
  v1::Rewound& rewound = *entry.mutable_record()->mutable_rewound();
  rewound.set_from(log.tip());
  rewound.set_to(to);
  rewound.set_kind(request.undo()   ? v1::REWIND_KIND_UNDO
                   : request.redo() ? v1::REWIND_KIND_REDO
                                    : v1::REWIND_KIND_REWIND);
  rewound.set_reroll(request.reroll());
  if (request.undo()) rewound.set_amendment(AmendmentAtTip(log));
  transaction.AddRecord(std::move(entry));
  RETURN_IF_ERROR(ReopenIfOpenedSince(to, transaction));
  const TipMove tip_move = log.TipMoveBetween(log.tip(), to);
  ReopenDisputes(tip_move.voided, tip_move.restored, transaction);
  if (request.reroll()) transaction.RotateSeeds();
  return absl::OkStatus();
}

bool HasVisibleRoll(const Log& log, int64_t number, const Viewer& viewer) {
  const EntryRow& row = log.row(number);
  if (row.has_public_roll || !row.has_private_roll) return row.has_public_roll;
  return viewer.sees_everything || !VisibleRolls(log[number].Parse(), viewer).empty();
}

void ListUndone(const History& history, const v1::Rewound& rewound, const Viewer& viewer,
                v1::RewindResponse& response) {
  const auto add = [&](int64_t number) {
    const v1::ShownEntry shown = ShowEntry(*history.Described(number), viewer);
    v1::Undone& undone = *response.add_undone();
    undone.set_entry(number);
    undone.set_summary(shown.has_record()
                           ? absl::StrCat(shown.summary(), " The reason was: ", shown.note())
                           : shown.summary());
  };
  if (rewound.amendment() != 0) return add(rewound.amendment());
  if (rewound.kind() == v1::REWIND_KIND_UNDO) std::ranges::for_each(response.voided(), add);
}

// A rewind may span a whole campaign. Past a page's worth, each entry keeps only its number.
void ListSeen(const History& history, const Viewer& viewer, v1::RewindResponse& response) {
  size_t bytes = 0;
  for (const int64_t number : response.voided()) {
    const bool revealed = history.log().row(number).reveals;
    if (!revealed && !HasVisibleRoll(history.log(), number, viewer)) continue;
    v1::Seen& seen = *response.add_seen();
    seen.set_entry(number);
    seen.set_revealed(revealed);
    if (bytes >= limits::kPageBytes || response.seen_size() > limits::kDefaultPageSize) continue;
    v1::ShownEntry shown = ShowEntry(*history.Described(number), viewer);
    seen.set_summary(shown.summary());
    seen.mutable_rolls()->Swap(shown.mutable_rolls());
    bytes += seen.ByteSizeLong();
  }
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::RewindResponse> Session::Rewind(const v1::RewindRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanRewind(request, transaction);
  };
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, ledger::WriteOptionsOf(request), plan));
  v1::RewindResponse response;
  *response.mutable_entries() = result.Shown();
  *response.mutable_change() = result.Change();
  response.set_head(result.head);
  const v1::Rewound& rewound = result.entries.front()->entry.record().rewound();
  campaign_->WithHistory([&](const ledger::History& history) {
    const ledger::TipMove tip_move = history.log().TipMoveBetween(rewound.from(), rewound.to());
    response.mutable_voided()->Add(tip_move.voided.begin(), tip_move.voided.end());
    response.mutable_restored()->Add(tip_move.restored.begin(), tip_move.restored.end());
    ledger::ListUndone(history, rewound, result.viewer, response);
    // The dice of an amendment's commands stand again in the entries that they came from.
    if (rewound.amendment() == 0) ledger::ListSeen(history, result.viewer, response);
  });
  return response;
}

}  // namespace muster
