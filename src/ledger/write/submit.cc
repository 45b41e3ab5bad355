#include "ledger/write/submit.h"

#include "base/arguments.h"
#include "base/status.h"
#include "ledger/log/scratch_arena.h"
#include "ledger/write/consent.h"
#include "ledger/write/decide.h"
#include "muster/refusal.h"
#include "text/labels.h"

namespace muster::ledger {
namespace {

absl::Status CheckEntryPoint(const VerbInfo& verb, EntryPoint entry_point) {
  if (verb.override && entry_point == EntryPoint::kPlay) {
    return Invalid("OVERRIDE", QuotedField(verb.name),
                   " is a referee's override, which needs a reason")
        .TryTyping("muster override ", verb.name, " ... --reason TEXT");
  }
  if (!verb.override && entry_point == EntryPoint::kOverride) {
    return Invalid("NOT_AN_OVERRIDE", QuotedField(verb.name),
                   " is a move in the game, and no override")
        .TryTyping("muster do ", verb.name, " ...");
  }
  return absl::OkStatus();
}

// `position` takes in the seat's earlier draft orders.
absl::StatusOr<SubmitResult> SealOrder(v1::Entry entry, const ParsedCommand& parsed,
                                       std::shared_ptr<Position> position, DiceSource& dice_source,
                                       Transaction& transaction) {
  if (!entry.attachments().empty()) {
    return Invalid("FILE_WITH_ORDER", "a sealed order is not in the log yet, so it takes no file")
        .Field("files")
        .Try("the same without the file, or with a note");
  }
  ASSIGN_OR_RETURN(Decided decided, Decide(transaction, std::move(position), std::move(entry),
                                           transaction.caller().viewer, dice_source, {&parsed}));
  RETURN_IF_ERROR(decided.refusal);
  RETURN_IF_ERROR(dice_source.CheckEmpty());
  RETURN_IF_ERROR(transaction.AddSealedOrder(std::move(decided.pending)));
  return SubmitResult();
}

// Puts the draft orders of the seats that `senders` sees into `play`.
void SendOrders(const Transaction& transaction, const Viewer& senders, v1::Play& play) {
  const SeatDrafts::Applied applied =
      transaction.seat_drafts().ApplyTo(transaction.position(), senders);
  for (const auto* drafted : applied.orders) {
    *play.add_orders() = drafted->order();
    play.mutable_events()->MergeFrom(drafted->events());
  }
}

}  // namespace

v1::Audience CommandAudience(const VerbInfo& verb, const std::string& seat) {
  return verb.secrecy == Secrecy::kNone ? Everyone() : Only(seat);
}

absl::StatusOr<SubmitResult> SubmitCommand(const v1::Order& command, EntryPoint entry_point,
                                           v1::Entry entry, DiceSource& dice_source,
                                           Transaction& transaction, int64_t last_seen) {
  const Caller& caller = transaction.caller();
  const Position& position = transaction.position();
  ASSIGN_OR_RETURN(const NamedSeat seat, ActFor(caller, position.settings(), command.seat()));
  ASSIGN_OR_RETURN(const VerbInfo* verb, position.game().VerbOf(command));
  const v1::Actor actor = ActorOf(caller, *verb, seat);
  if (caller.is_referee()) RETURN_IF_ERROR(CheckEntryPoint(*verb, entry_point));
  RETURN_IF_ERROR(CheckGiver(actor, *verb, position.ledger_state()));

  const Viewer own{.seat = actor.seat()};
  std::shared_ptr<Position> drafted;
  if (verb->drafting == Drafting::kDrafted) drafted = transaction.PositionWithDraft(actor.seat());
  const Position& current = drafted == nullptr ? position : *drafted;
  Context context = current.ContextFor(transaction.now(), actor, caller.viewer);
  context.rolls_amended_at = transaction.history().rolls_amended_at();
  ASSIGN_OR_RETURN(const ParsedCommand parsed, current.game().Parse(command, context));
  v1::Play& play = *entry.mutable_play();
  *play.mutable_command() = parsed.packed;
  // Transaction::Finish parses the entry back, but does not look inside an `Any`.
  if (ScratchArena arena; Unpack(play.command(), *arena) == nullptr) {
    return Invalid("BAD_TEXT", "the command holds text that is not valid UTF-8");
  }
  *play.mutable_command_audience() = CommandAudience(*verb, actor.seat());
  *entry.mutable_actor() = actor;
  if (verb->secrecy == Secrecy::kAll && entry_point == EntryPoint::kPlay) {
    *entry.mutable_note_audience() = Only(actor.seat());
  }
  RETURN_IF_ERROR(CheckNotReplaced(transaction.history(), entry, caller.viewer, last_seen));
  if (parsed.inferred) {
    RETURN_IF_ERROR(
        CheckSameInference(transaction.history(), command, entry, caller.viewer, last_seen));
  }

  if (drafted != nullptr) {
    return SealOrder(std::move(entry), parsed, std::move(drafted), dice_source, transaction);
  }
  if (verb->drafting == Drafting::kSendsOwn) SendOrders(transaction, own, play);
  if (verb->drafting == Drafting::kSendsAll) {
    SendOrders(transaction, {.sees_everything = true}, play);
  }
  return SubmitParsedCommand(std::move(entry), dice_source, transaction, &parsed);
}

void AddWithDisputes(PendingEntry pending, const std::vector<std::string>& complaints,
                     Transaction& transaction) {
  const v1::Actor actor = pending.log_entry.entry.actor();
  v1::Subject subject;
  subject.set_entry(transaction.next_number());
  transaction.AddPlay(std::move(pending));
  for (const std::string& complaint : complaints) {
    v1::Entry dispute = transaction.NewEntry();
    *dispute.mutable_actor() = actor;
    dispute.set_note(complaint);
    transaction.AddDisputeOpened(std::move(dispute), subject);
  }
}

absl::StatusOr<SubmitResult> SubmitParsedCommand(v1::Entry entry, DiceSource& dice_source,
                                                 Transaction& transaction,
                                                 const ParsedCommand* parsed) {
  ASSIGN_OR_RETURN(Decided decided, Decide(transaction, transaction.MutablePosition(),
                                           std::move(entry), transaction.caller().viewer,
                                           dice_source, {parsed, transaction.describes()}));
  RETURN_IF_ERROR(decided.refusal);
  if (!decided.stopped) RETURN_IF_ERROR(dice_source.CheckEmpty());

  AddWithDisputes(std::move(decided.pending), decided.complaints, transaction);
  return SubmitResult{decided.stopped, std::move(decided.next_roll)};
}

}  // namespace muster::ledger
