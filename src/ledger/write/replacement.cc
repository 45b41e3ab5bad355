#include "ledger/write/replacement.h"

#include "base/status.h"
#include "ledger/write/builtin_commands.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster::ledger {
namespace {

v1::Order WrapCommand(const google::protobuf::Any& command) {
  v1::Order order;
  *order.mutable_command() = command;
  return order;
}

// What the rules are told that a command's giver may see. A referee's is taken as the caller's own.
Viewer ViewerOf(const v1::Actor& actor, const Caller& caller) {
  return actor.role() == v1::ROLE_REFEREE ? caller.viewer : Viewer{.seat = actor.seat()};
}

absl::Status CheckStillAllowed(const Transaction& transaction, const v1::Entry& entry) {
  const Position& position = transaction.position();
  const v1::Play& play = entry.play();
  if (play.command().Is<v1::Command>()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const VerbInfo* verb, VerbOf(position.game(), play.command()));
  RETURN_IF_ERROR(CheckGiver(entry.actor(), *verb, position.ledger_state()));
  if (play.orders().empty()) return absl::OkStatus();
  const std::string phase = transaction.history().PositionAfter(play.parent())->SealedPhase();
  for (const v1::SentOrder& order : play.orders()) {
    if (position.SealedPhase(order.actor().seat()) == phase) continue;
    return Refuse("WRONG_PHASE", "the sealed orders that it sent are no longer asked for");
  }
  return absl::OkStatus();
}

// A sent order as an entry of its own.
v1::Entry EntryOf(const v1::SentOrder& order) {
  v1::Entry entry;
  *entry.mutable_time() = order.time();
  *entry.mutable_actor() = order.actor();
  *entry.mutable_play()->mutable_command() = order.command();
  return entry;
}

// Adds the order's events to `play`, and applies them to `position`.
absl::Status DecideSentOrder(const Transaction& transaction, v1::Entry given,
                             const std::shared_ptr<Position>& position, v1::SentOrder& order,
                             v1::Play& play) {
  *order.mutable_command() = given.play().command();
  const Viewer viewer = ViewerOf(order.actor(), transaction.caller());
  DiceSource dice_source(transaction, DiceSource::Use::kCorrection);
  ASSIGN_OR_RETURN(const Decided decided,
                   Decide(transaction, position, std::move(given), viewer, dice_source));
  RETURN_IF_ERROR(decided.refusal);
  const auto& events = decided.pending.log_entry.entry.play().events();
  order.set_events(events.size());
  play.mutable_events()->MergeFrom(events);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<const VerbInfo*> VerbOf(const Game& game, const google::protobuf::Any& command) {
  return game.VerbOf(WrapCommand(command));
}

v1::Entry ReplacementFor(const v1::Entry& old) {
  v1::Entry entry = old;
  entry.clear_request();
  v1::Play& play = *entry.mutable_play();
  int kept = 0;
  for (const v1::SentOrder& order : play.orders()) kept += order.events();
  play.mutable_events()->DeleteSubrange(kept, play.events_size() - kept);
  play.clear_rolls();
  play.clear_reveals();
  play.set_replaces(old.number());
  return entry;
}

absl::StatusOr<Decided> DecideAgain(const Transaction& transaction, v1::Entry entry,
                                    DiceSource& dice_source) {
  if (absl::Status allowed = CheckStillAllowed(transaction, entry); !allowed.ok()) {
    return Decided{.refusal = allowed};
  }
  const Viewer viewer = ViewerOf(entry.actor(), transaction.caller());
  return Decide(transaction, std::make_shared<Position>(transaction.position()), std::move(entry),
                viewer, dice_source);
}

absl::StatusOr<PendingEntry> WithEventsOf(const v1::Entry& old, const Transaction& transaction,
                                          PendingEntry pending) {
  v1::Entry& entry = pending.log_entry.entry;
  *entry.mutable_play()->mutable_events() = old.play().events();
  const auto position = std::make_shared<Position>(transaction.position());
  position->MoveOnTo(transaction.next_number(), entry.play());
  pending.log_entry.descriptions.clear();
  for (const v1::PlayEvent& event : entry.play().events()) {
    RETURN_IF_ERROR(position->Apply(event, entry, &pending.log_entry.descriptions));
  }
  pending.after = position;
  return pending;
}

absl::Status ChangeCommand(const Arguments& changes, const Position& position, const Viewer& viewer,
                           v1::Entry& entry) {
  google::protobuf::Any& command = *entry.mutable_play()->mutable_command();
  const auto envelope = Unpack(command);
  const auto* verb = envelope == nullptr ? nullptr : ChosenMember(*envelope);
  if (verb == nullptr) return Refuse("UNKNOWN_COMMAND", "this release does not know its command");
  RETURN_IF_ERROR(
      SetArguments(changes, *envelope->GetReflection()->MutableMessage(envelope.get(), verb)));
  command.PackFrom(*envelope);

  const Context context = position.ContextFor(TimeOf(entry), entry.actor(), viewer);
  if (v1::Command builtin; command.UnpackTo(&builtin)) {
    RETURN_IF_ERROR(ParseBuiltin(position.game(), context, builtin));
    command.PackFrom(builtin);
    return absl::OkStatus();
  }
  // Only the verb is taken, so that the command keeps the edition of the rules that it had.
  ASSIGN_OR_RETURN(const ParsedCommand read, position.game().Parse(WrapCommand(command), context));
  const auto parsed = Unpack(read.packed);
  envelope->GetReflection()
      ->MutableMessage(envelope.get(), verb)
      ->CopyFrom(parsed->GetReflection()->GetMessage(*parsed, verb));
  command.PackFrom(*envelope);
  return absl::OkStatus();
}

absl::Status ChangeSentOrder(const v1::AmendRequest& request, const Transaction& transaction,
                             v1::Entry& entry) {
  v1::Play& play = *entry.mutable_play();
  const int64_t count = std::ranges::count(play.orders(), true, &v1::SentOrder::has_command);
  const int wanted = request.order() == 0 && count == 1 ? 1 : request.order();
  if (wanted < 1 || wanted > count) {
    return Invalid("UNKNOWN_ORDER", Ref(request.entry()), " sent ", Count(count, "sealed order"))
        .Field("order")
        .Try("--order N, as muster show ", request.entry(), " lists them");
  }
  google::protobuf::RepeatedPtrField<v1::PlayEvent> old_events;
  old_events.Swap(play.mutable_events());
  const auto position = std::make_shared<Position>(transaction.position());
  int number = 0;
  for (v1::SentOrder& order : *play.mutable_orders()) {
    if (!order.has_command()) continue;
    if (++number < wanted) {
      for (int i = 0; i < order.events(); ++i) {
        const v1::PlayEvent& kept = old_events[play.events_size()];
        RETURN_IF_ERROR(position->Apply(kept, entry));
        *play.add_events() = kept;
      }
      continue;
    }
    v1::Entry given = EntryOf(order);
    if (number == wanted && request.drop()) {
      // The rest of it stays, or the order would be back in its seat's draft.
      order.clear_command();
      order.clear_events();
      continue;
    }
    if (number == wanted) {
      RETURN_IF_ERROR(
          ChangeCommand(request.changes(), *position, transaction.caller().viewer, given));
    }
    absl::Status decided = DecideSentOrder(transaction, std::move(given), position, order, play);
    if (decided.ok()) continue;
    if (number == wanted) return decided;
    return Refuse("AMENDMENT_BLOCKED", "order ", number, " of ", Ref(request.entry()),
                  " would no longer stand: ", decided.message())
        .Try("muster amend ", request.entry(), " --order ", number, " --drop, first");
  }
  return absl::OkStatus();
}

}  // namespace muster::ledger
