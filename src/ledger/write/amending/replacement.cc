#include "ledger/write/amending/replacement.h"

#include "base/status.h"
#include "google/protobuf/util/message_differencer.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

absl::Status CheckStillAllowed(const Transaction& transaction, const v1::Entry& entry) {
  const Position& position = transaction.position();
  const v1::Play& play = entry.play();
  if (play.command().Is<v1::Command>()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const VerbInfo* verb, VerbOf(position.game(), play.command()));
  RETURN_IF_ERROR(CheckGiver(entry.actor(), *verb, position.ledger_state()));
  if (play.orders().empty() || play.replaces() == 0) return absl::OkStatus();
  const std::string phase = transaction.history().PositionAfter(play.parent())->SealedPhase();
  for (const v1::SentOrder& order : play.orders()) {
    if (position.SealedPhase(order.actor().seat()) == phase) continue;
    return Refuse("WRONG_PHASE", "the sealed orders that it sent are no longer asked for");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<const VerbInfo*> VerbOf(const Game& game, const google::protobuf::Any& command) {
  v1::Order order;
  *order.mutable_command() = command;
  return game.VerbOf(order);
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
    RETURN_IF_ERROR(position->Apply(event, entry, &pending.log_entry.descriptions,
                                    transaction.caller().viewer.people));
  }
  pending.after = position;
  return pending;
}

Viewer ViewerOf(const v1::Actor& actor, const Caller& caller) {
  if (actor.role() == v1::ROLE_REFEREE) return caller.viewer;
  return {.seat = actor.seat(), .people = caller.viewer.people};
}

// Equal bytes are the quick and usual case, but serialisation is not canonical.
bool SameEvent(const v1::PlayEvent& a, const v1::PlayEvent& b) {
  return a.SerializeAsString() == b.SerializeAsString() ||
         google::protobuf::util::MessageDifferencer::Equals(a, b);
}

bool SameEvents(const v1::Play& a, const v1::Play& b) {
  return std::ranges::equal(a.events(), b.events(), SameEvent);
}

}  // namespace muster::ledger
