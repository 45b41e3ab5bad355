#include "ledger/write/amending/baseline.h"

#include <algorithm>

#include "base/status.h"
#include "ledger/write/amending/replacement.h"
#include "muster/refusal.h"
#include "text/proto_names.h"

namespace muster::ledger {
namespace {

// A sealed order stores the `warning` that it was given with, and one that lapsed stores its
// refusal. The refusal's reason is the outcome, and the wording of both may be improved.
void ClearWording(google::protobuf::Message& message) {
  if (auto* refusal = dynamic_cast<v1::Refusal*>(&message)) {
    refusal->clear_sentence();
    refusal->clear_hint();
    refusal->clear_hint_is_command();
    return;
  }
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  for (const auto* field : fields) {
    if (field->name() == "warning") message.GetReflection()->ClearField(&message, field);
    if (field->message_type() == nullptr || field->is_repeated()) continue;
    ClearWording(*message.GetReflection()->MutableMessage(&message, field));
  }
}

std::string AllButPayload(v1::PlayEvent event) {
  event.mutable_payload()->clear_value();
  return event.SerializeAsString();
}

// The same rolls, and events that tell the same people the same things and move the same points.
// An event may still have gained a field since it was stored.
bool SameOutcome(const History& history, const v1::Entry& old, const LogEntry& again) {
  const v1::Play& first = old.play();
  const v1::Play& second = again.entry.play();
  if (!std::ranges::equal(first.rolls(), second.rolls(), {}, &v1::Roll::label, &v1::Roll::label)) {
    return false;
  }
  if (SameEvents(first, second)) return true;
  if (!std::ranges::equal(first.events(), second.events(), {}, AllButPayload, AllButPayload))
    return false;
  const std::shared_ptr<const LogEntry> described = history.Described(old.number());
  for (int i = 0; i < first.events_size(); ++i) {
    if (described->descriptions[i].sentence != again.descriptions[i].sentence &&
        PayloadWithoutWording(first.events(i)) != PayloadWithoutWording(second.events(i))) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::string PayloadWithoutWording(const v1::PlayEvent& event) {
  const auto payload = Unpack(event.payload());
  if (payload == nullptr) return "";
  ClearWording(*payload);
  return payload->SerializeAsString();
}

absl::StatusOr<Baseline> Baseline::Of(const std::vector<int64_t>& entries, const v1::Entry& record,
                                      const Transaction& transaction) {
  const History& history = transaction.history();
  Baseline baseline;
  Transaction dry_run = transaction.DryRun();
  dry_run.AddRecord(record);
  for (const int64_t number : entries) {
    RETURN_IF_ERROR(transaction.CheckInterruption());
    const v1::Entry old = history.log()[number].Parse();
    DiceSource dice_source(dry_run, DiceSource::Use::kCorrection);
    absl::StatusOr<Decided> again = DecideAgain(dry_run, ReplacementFor(old), dice_source);
    if (!again.ok() || !again->refusal.ok() || again->stopped ||
        !SameOutcome(history, old, again->pending.log_entry)) {
      return Refuse("RULES_CHANGED", "today's rules would decide ", Ref(number),
                    " otherwise even with no amendment")
          .TryTyping("muster adjust or muster override, which leave the past as it is");
    }
    const v1::Play& today = again->pending.log_entry.entry.play();
    baseline.typed_dice.Add(number, today.rolls());
    if (!SameEvents(old.play(), today)) {
      baseline.plays[number] = today;
      ASSIGN_OR_RETURN(again->pending, WithEventsOf(old, dry_run, std::move(again->pending)));
    }
    dry_run.AddPlay(std::move(again->pending));
  }
  return baseline;
}

}  // namespace muster::ledger
