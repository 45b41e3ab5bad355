#include "ledger/orders.h"

#include "base/arguments.h"
#include "base/status.h"
#include "ledger/decide.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

absl::Status CheckDoor(const VerbInfo& verb, Door door) {
  if (verb.override && door == Door::kPlay) {
    return Invalid("OVERRIDE", verb.name, " is a referee's override, which needs a reason")
        .Try("muster override ", verb.name, " ... --reason TEXT");
  }
  if (!verb.override && door == Door::kOverride) {
    return Invalid("NOT_AN_OVERRIDE", verb.name, " is a move in the game, and no override")
        .Try("muster do ", verb.name, " ...");
  }
  return absl::OkStatus();
}

}  // namespace

v1::Audience CommandAudience(const VerbInfo& verb, const std::string& seat) {
  return verb.secrecy == Secrecy::kNone ? Everyone() : Only(seat);
}

absl::StatusOr<Progress> GiveOrder(const v1::Order& order, Door door, v1::Entry entry, Cup& cup,
                                   Draft& draft) {
  const Caller& caller = draft.caller();
  const Position& position = draft.position();
  ASSIGN_OR_RETURN(const NamedSeat seat, ActFor(caller, position.settings(), order.seat()));
  ASSIGN_OR_RETURN(const VerbInfo* verb, position.game().VerbOf(order));
  const v1::Actor actor = ActorOf(caller, *verb, seat);
  if (caller.is_referee()) RETURN_IF_ERROR(CheckDoor(*verb, door));
  RETURN_IF_ERROR(CheckGiver(actor, *verb, position.situation()));

  v1::Play& play = *entry.mutable_play();
  ASSIGN_OR_RETURN(
      *play.mutable_command(),
      position.game().Parse(order, position.ContextFor(draft.now(), actor, caller.viewer)));
  // Sealing parses the entry back, but does not look inside an `Any`.
  if (Unpack(play.command()) == nullptr) {
    return Invalid("BAD_TEXT", "the command holds text that is not valid UTF-8");
  }
  *play.mutable_command_audience() = CommandAudience(*verb, actor.seat());
  *entry.mutable_actor() = actor;
  if (verb->secrecy == Secrecy::kAll && door == Door::kPlay) {
    *entry.mutable_note_audience() = Only(actor.seat());
  }
  return GiveCommand(std::move(entry), cup, draft);
}

absl::StatusOr<Progress> GiveCommand(v1::Entry entry, Cup& cup, Draft& draft) {
  const v1::Actor actor = entry.actor();
  ASSIGN_OR_RETURN(Decided decided, Decide(draft, draft.SpendPosition(), std::move(entry),
                                           draft.caller().viewer, cup));
  RETURN_IF_ERROR(decided.refusal);
  if (!decided.stopped) RETURN_IF_ERROR(cup.CheckEmpty());

  v1::Subject subject;
  subject.set_entry(draft.next_number());
  draft.AddPlay(std::move(decided.step));
  for (const std::string& complaint : decided.complaints) {
    v1::Entry dispute = draft.NewEntry();
    *dispute.mutable_actor() = actor;
    dispute.set_note(complaint);
    draft.AddDisputeOpened(std::move(dispute), subject);
  }
  return Progress{decided.stopped, std::move(decided.next_roll)};
}

}  // namespace muster::ledger
