// Rewind, undo and redo: making another play entry the tip.
#include "base/status.h"
#include "ledger/campaign.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

constexpr char kAskForRewind[] = "asking a referee, or muster dispute open";

absl::Status CheckPlayersUndo(const Log& log, const Caller& caller) {
  const v1::Entry& entry = log[log.tip()].entry;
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
  return absl::OkStatus();
}

absl::StatusOr<int64_t> UndoTarget(const Log& log, const Caller& caller) {
  if (!caller.is_referee()) RETURN_IF_ERROR(CheckPlayersUndo(log, caller));
  if (log.ParentOf(log.tip()) == 0) {
    return Refuse("NOTHING_TO_UNDO", "nothing has been played yet").Try("muster log");
  }
  return log.ParentOf(log.tip());
}

absl::StatusOr<int64_t> RedoTarget(const Log& log, const Caller& caller) {
  if (log.redoable() == 0) {
    return Refuse("NOTHING_TO_REDO", "nothing has been undone since the last play")
        .Try("muster log --void");
  }
  const v1::Entry& rewind = log[log.redoable()].entry;
  if (!caller.is_referee() && rewind.actor().member() != caller.member.id()) {
    return Forbid("NOT_YOURS", "the latest undo, ", Ref(rewind.number()), ", is not yours")
        .Try(kAskForRewind);
  }
  return rewind.record().rewound().from();
}

absl::StatusOr<int64_t> TurnTarget(const Log& log, int turn) {
  const int present = log[log.tip()].entry.turn();
  if (turn < 1 || turn > present) {
    return Unknown("UNKNOWN_TURN", "there has been no turn ", turn, "; it is now turn ", present);
  }
  const int64_t target = log.EndOfTurn(turn - 1);
  if (target == 0) {
    return Refuse("UNKNOWN_TURN", "turn ", turn, " began with the campaign itself")
        .Try("muster rewind --to 1");
  }
  return target;
}

absl::StatusOr<int64_t> RewindTarget(const v1::RewindRequest& request, const Log& log,
                                     const Caller& caller) {
  if (request.undo()) return UndoTarget(log, caller);
  if (request.redo()) return RedoTarget(log, caller);
  if (request.has_to_turn()) return TurnTarget(log, request.to_turn());
  if (!request.has_to_entry()) {
    return Invalid("NO_TARGET", "a rewind needs somewhere to go")
        .Try("muster rewind --to ENTRY, or --to-turn N");
  }
  RETURN_IF_ERROR(log.Require(request.to_entry()));
  return log[request.to_entry()].tip;
}

absl::Status PlanRewind(const v1::RewindRequest& request, Draft& draft) {
  const Log& log = draft.history().log();
  const bool one_step = (request.undo() || request.redo()) && !request.reroll();
  if (!one_step) RETURN_IF_ERROR(RequireReferee(draft.caller(), "rewind"));
  ASSIGN_OR_RETURN(const int64_t to, RewindTarget(request, log, draft.caller()));
  if (to == log.tip() && !request.reroll()) {
    return Refuse("ALREADY_THERE", "play already stands at ", Ref(to)).Try("muster log");
  }
  ASSIGN_OR_RETURN(v1::Entry entry,
                   one_step ? draft.NewEntry(request.reason(), "the reason", request.files())
                            : draft.NewEntryWithReason(request.reason(), request.files()));
  v1::Rewound& rewound = *entry.mutable_record()->mutable_rewound();
  rewound.set_from(log.tip());
  rewound.set_to(to);
  rewound.set_kind(request.undo()   ? v1::REWIND_KIND_UNDO
                   : request.redo() ? v1::REWIND_KIND_REDO
                                    : v1::REWIND_KIND_REWIND);
  rewound.set_reroll(request.reroll());
  draft.AddRecord(std::move(entry));
  if (request.reroll()) draft.RotateSeeds();
  return absl::OkStatus();
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::RewindResponse> Session::Rewind(const v1::RewindRequest& request) const {
  const auto plan = [&](ledger::Draft& draft) { return ledger::PlanRewind(request, draft); };
  ASSIGN_OR_RETURN(const ledger::Receipt receipt,
                   campaign_->Write(member_, ledger::TermsOf(request), plan));
  v1::RewindResponse response;
  *response.mutable_entries() = receipt.Shown();
  *response.mutable_change() = receipt.Change();
  response.set_head(receipt.head);
  const ledger::Route route = campaign_->Consult([&](const ledger::History& history) {
    return history.log().RouteBetween(receipt.before->entry(), receipt.after->entry());
  });
  response.mutable_voided()->Add(route.voided.begin(), route.voided.end());
  response.mutable_restored()->Add(route.restored.begin(), route.restored.end());
  return response;
}

}  // namespace muster
