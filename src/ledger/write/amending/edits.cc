#include "ledger/write/amending/edits.h"

#include <algorithm>

#include "base/status.h"
#include "ledger/read/forms.h"
#include "ledger/write/amending/command_editor.h"
#include "ledger/write/amending/secrets.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster::ledger {
namespace {

absl::Status CheckNotVoid(const Log& log, int64_t number) {
  if (log.IsActive(number)) return absl::OkStatus();
  const int64_t standing = log.StandingAs(number);
  if (standing == 0) {
    return Refuse("VOID_ENTRY", Ref(number), " is void since ", Ref(log.VoidedBy(number)))
        .TryTyping("muster log");
  }
  return Refuse("VOID_ENTRY", Ref(number), " was carried over by an amendment, and now stands as ",
                Ref(standing))
      .Try("the same with ", standing);
}

absl::Status CheckAmendable(const Log& log, int64_t number) {
  RETURN_IF_ERROR(log.Require(number));
  if (!log.HasPlay(number)) {
    return Refuse("NOT_PLAY", Ref(number), " is a record, which stands for good");
  }
  RETURN_IF_ERROR(CheckNotVoid(log, number));
  if (number != 1) return absl::OkStatus();
  return Refuse("NOT_PLAY", "the start of a campaign cannot be amended")
      .TryTyping("muster set KEY=VALUE --reason TEXT");
}

// A sealed order is most naturally put after its seat's `ready`, but it has to go before that.
int64_t PlaceForOrder(const v1::Order& order, int64_t after, const Transaction& transaction) {
  const History& history = transaction.history();
  const Caller& caller = transaction.caller();
  const std::shared_ptr<const Position> there = history.PositionAfter(after);
  const auto verb = there->game().VerbOf(order);
  const auto seat = ActFor(caller, there->settings(), order.seat());
  if (!verb.ok() || !seat.ok() || (*verb)->drafting != Drafting::kDrafted) return after;

  const v1::Actor actor = ActorOf(caller, **verb, *seat);
  const auto can_be_given = [&](const Position& position) {
    v1::Order blank;
    blank.set_verb((*verb)->name);
    const Context context = position.ContextFor(transaction.now(), actor, caller.viewer);
    return !FormAt(position, context, blank, **verb).has_unavailable();
  };
  if (after == 1 || can_be_given(*there)) return after;
  const Log& log = history.log();
  const std::string phase = history.PositionAfter(log.ParentOf(after))->SealedPhase();
  for (int64_t number = after; number > 1 && !phase.empty(); number = log.ParentOf(number)) {
    const std::shared_ptr<const Position> before = history.PositionAfter(log.ParentOf(number));
    if (before->SealedPhase() != phase) break;
    if (SendsOrdersOf(actor.seat(), log[number].Parse(), before->game()) && can_be_given(*before)) {
      return log.ParentOf(number);
    }
  }
  return after;
}

absl::Status AddInsertion(const v1::Edit& edit, const Transaction& transaction, Edits& edits) {
  const Log& log = transaction.history().log();
  if (edit.drop() || !edit.changes().empty() || edit.order() != 0) {
    return Invalid("BAD_EDIT", "an edit that inserts a command does nothing else")
        .Try("an edit for each");
  }
  RETURN_IF_ERROR(log.Require(edit.entry()));
  const int64_t after = log.row(edit.entry()).tip;
  RETURN_IF_ERROR(CheckNotVoid(log, after));
  edits.by_entry[PlaceForOrder(edit.insert(), after, transaction)].insertions.push_back(edit);
  return absl::OkStatus();
}

absl::Status MergeEdit(const v1::Edit& edit, v1::Edit& merged) {
  if (!edit.dice().empty() && !merged.dice().empty()) {
    return Invalid("BAD_EDIT", "the dice of ", Ref(edit.entry()), " are given twice");
  }
  merged.MergeFrom(edit);
  if (!merged.drop() || (merged.changes().empty() && merged.dice().empty()))
    return absl::OkStatus();
  return Invalid("DROP_AND_CHANGE", "a command is either changed or dropped, not both");
}

absl::Status AddChange(v1::Edit edit, const Transaction& transaction, Edits& edits) {
  const Log& log = transaction.history().log();
  RETURN_IF_ERROR(CheckAmendable(log, edit.entry()));
  RETURN_IF_ERROR(CheckSeesSecrets({edit.entry()}, transaction));
  EntryEdits& entry = edits.by_entry[edit.entry()];
  const auto orders = log[edit.entry()].Parse().play().orders();
  const bool about_fields = !edit.changes().empty() || edit.fill_form();
  if (edit.order() == 0 && (orders.empty() || !about_fields)) return MergeEdit(edit, entry.command);

  // If it sent only one, that need not be named.
  const int64_t sent = std::ranges::count(orders, true, &v1::SentOrder::has_command);
  const int number = edit.order() == 0 && sent == 1 ? 1 : edit.order();
  if (number < 1 || number > sent) {
    return Invalid("UNKNOWN_ORDER", Ref(edit.entry()), " sent ", Count(sent, "sealed order"))
        .Field("order")
        .TryTyping("--order N, as muster show ", edit.entry(), " lists them");
  }
  v1::Edit dice;  // A sealed order rolls nothing, so these are the entry's.
  dice.set_entry(edit.entry());
  dice.mutable_dice()->Swap(edit.mutable_dice());
  RETURN_IF_ERROR(MergeEdit(dice, entry.command));
  return MergeEdit(edit, entry.orders[number]);
}

// The request's own fields, as an edit. It takes the request's dice if it does nothing else.
v1::Edit ShortEditOf(const v1::AmendRequest& request) {
  v1::Edit edit;
  edit.set_entry(request.entry());
  *edit.mutable_changes() = request.changes();
  edit.set_drop(request.drop());
  edit.set_order(request.order());
  if (request.changes().empty() && !request.drop()) *edit.mutable_dice() = request.dice();
  return edit;
}

}  // namespace

absl::StatusOr<Edits> Edits::From(const v1::AmendRequest& request, const Transaction& transaction) {
  if (std::ranges::count(request.edits(), false, &v1::Edit::drop) > limits::kEdits) {
    return Invalid("TOO_LONG", "an amendment holds at most ", Count(limits::kEdits, "edit"))
        .Field("edits");
  }
  Edits edits{.new_dice = request.dice()};
  if (request.entry() != 0 || request.edits().empty()) {
    const v1::Edit edit = ShortEditOf(request);
    if (!edit.dice().empty()) edits.new_dice.Clear();
    RETURN_IF_ERROR(AddChange(edit, transaction, edits));
  }
  for (const v1::Edit& edit : request.edits()) {
    RETURN_IF_ERROR(transaction.CheckInterruption());
    RETURN_IF_ERROR(edit.has_insert() ? AddInsertion(edit, transaction, edits)
                                      : AddChange(edit, transaction, edits));
    edits.fills_form |= edit.fill_form();
  }
  if (edits.fills_form && !transaction.preview()) {
    return Invalid("BAD_EDIT", "only a preview fills in a form").Field("edits");
  }
  const int64_t first = edits.by_entry.begin()->first;
  for (const int64_t number : request.drop_later()) {
    if (number <= first) {
      return Invalid("NOT_LATER", Ref(number), " does not come after ", Ref(first))
          .Field("drop_later");
    }
    v1::Edit drop;
    drop.set_entry(number);
    drop.set_drop(true);
    RETURN_IF_ERROR(AddChange(drop, transaction, edits));
  }
  return edits;
}

const EntryEdits& Edits::Of(int64_t entry) const {
  static const auto* const kNone = new EntryEdits;
  const auto found = by_entry.find(entry);
  return found == by_entry.end() ? *kNone : found->second;
}

}  // namespace muster::ledger
