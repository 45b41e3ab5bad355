#include "ledger/access/filter.h"

#include <algorithm>

#include "base/arguments.h"
#include "google/protobuf/io/coded_stream.h"
#include "ledger/log/corrections.h"
#include "ledger/log/scratch_arena.h"
#include "ledger/read/summary.h"
#include "muster/v1/options.pb.h"

namespace muster::ledger {
namespace {

using google::protobuf::RepeatedPtrField;

template <typename Item>
void MoveVisible(RepeatedPtrField<Item>& items, const Viewer& viewer,
                 RepeatedPtrField<Item>& shown) {
  const auto hidden =
      std::stable_partition(items.pointer_begin(), items.pointer_end(),
                            [&](const Item* item) { return viewer.Sees(item->audience()); });
  items.erase(items.begin() + (hidden - items.pointer_begin()), items.end());
  shown.Swap(&items);
}

template <typename Shown>
void ShowVerb(const google::protobuf::Any& command, Shown& shown) {
  ScratchArena arena;
  const google::protobuf::Message* envelope = Unpack(command, *arena);
  const auto* verb = envelope == nullptr ? nullptr : ChosenMember(*envelope);
  if (verb == nullptr || verb->message_type() == nullptr) return;
  shown.set_verb(VerbIn(*envelope));
  *shown.mutable_arguments() = ArgumentsOf(envelope->GetReflection()->GetMessage(*envelope, verb));
}

void ShowOrder(const v1::SentOrder& order, const Viewer& viewer, v1::ShownOrder& shown) {
  *shown.mutable_actor() = ShowActor(order.actor(), viewer.people);
  ShowVerb(order.command(), shown);
  shown.set_note(order.note());
}

// An `Event` message is one member of a oneof, so its first tag says which.
const google::protobuf::FieldDescriptor* KindOf(const google::protobuf::Any& payload) {
  constexpr int kWireTypeBits = 3;
  const google::protobuf::Message* type = PrototypeOf(payload.type_url());
  google::protobuf::io::CodedInputStream bytes(
      reinterpret_cast<const uint8_t*>(payload.value().data()),
      static_cast<int>(payload.value().size()));
  if (type == nullptr) return nullptr;
  return type->GetDescriptor()->FindFieldByNumber(
      static_cast<int>(bytes.ReadTag() >> kWireTypeBits));
}

void ShowEvent(const v1::PlayEvent& event, const Description& description, v1::ShownEvent& shown) {
  if (const auto* kind = KindOf(event.payload())) {
    shown.set_kind(IdOf(*kind));
    if (const auto* type = kind->message_type())
      shown.set_role(type->options().GetExtension(v1::event_role));
  }
  *shown.mutable_payload() = event.payload();
  shown.set_sentence(description.sentence);
  *shown.mutable_postings() = event.postings();
  shown.set_secret(!event.audience().everyone());
}

void ShowPlay(const LogEntry& log_entry, const Viewer& viewer, v1::ShownEntry& shown) {
  const v1::Play& play = log_entry.entry.play();
  shown.set_parent(play.parent());
  shown.set_replaces(play.replaces());
  shown.set_inserted(play.inserted());
  if (play.has_command() && viewer.Sees(play.command_audience())) {
    *shown.mutable_command() = play.command();
    ShowVerb(play.command(), shown);
  }
  for (const v1::SentOrder& order : play.orders()) {
    if (order.has_command() && viewer.Sees(Only(order.actor().seat()))) {
      ShowOrder(order, viewer, *shown.add_orders());
    }
  }
  for (const v1::Roll* roll : VisibleRolls(log_entry.entry, viewer)) {
    *shown.add_rolls() = *roll;  // Exactly as stored, so that it can be verified.
    if (roll->typed_by().empty() ||
        std::ranges::count(shown.typists(), roll->typed_by(), &v1::Actor::member) > 0) {
      continue;
    }
    v1::Actor typist;
    typist.set_member(roll->typed_by());
    *shown.add_typists() = ShowActor(typist, viewer.people);
  }
  std::vector<const Description*> descriptions;
  for (int i = 0; i < play.events_size(); ++i) {
    if (!viewer.Sees(play.events(i).audience())) continue;
    descriptions.push_back(&log_entry.descriptions[i]);
    ShowEvent(play.events(i), *descriptions.back(), *shown.add_events());
  }
  Summarise(descriptions, shown);
  shown.set_hidden(!shown.has_command() && shown.rolls().empty() && shown.events().empty() &&
                   shown.note().empty() && shown.attachments().empty());
}

void ShowTable(v1::Table& table, const Viewer& viewer, v1::Table& shown) {
  shown.set_key(table.key());
  shown.set_title(table.title());
  shown.set_role(table.role());
  shown.set_headline(table.headline());
  *shown.mutable_columns() = table.columns();
  MoveVisible(*table.mutable_rows(), viewer, *shown.mutable_rows());
}

void ShowFields(RepeatedPtrField<v1::Field>& fields, const Viewer& viewer,
                RepeatedPtrField<v1::Field>& shown_fields) {
  for (v1::Field& field : fields) {
    v1::Field& shown = *shown_fields.Add();
    shown.set_key(field.key());
    shown.set_help(field.help());
    shown.set_type(field.type());
    shown.set_role(field.role());
    shown.set_required(field.required());
    shown.set_value(field.value());
    shown.set_min(field.min());
    shown.set_max(field.max());
    MoveVisible(*field.mutable_choices(), viewer, *shown.mutable_choices());
    for (v1::FieldRow& row : *field.mutable_rows()) {
      ShowFields(*row.mutable_fields(), viewer, *shown.add_rows()->mutable_fields());
    }
  }
}

v1::View RenderWaiting(const Position& position, absl::Time time, const Viewer& viewer) {
  v1::View rendered;
  if (!position.ledger_state().ended.has_value())
    position.game().RenderWaiting(position.ContextFor(time, {}, viewer), rendered);
  return rendered;
}

}  // namespace

v1::Actor ShowActor(v1::Actor actor, const SharedPeople& people) {
  actor.set_name(PersonName(people, actor.member(), ""));
  if (!actor.bot().empty()) actor.set_bot_name(PersonName(people, actor.bot()));
  return actor;
}

v1::ShownEntry ShowEntry(const LogEntry& log_entry, const Viewer& viewer) {
  const v1::Entry& entry = log_entry.entry;
  v1::ShownEntry shown;
  shown.set_number(entry.number());
  shown.set_turn(entry.turn());
  *shown.mutable_time() = entry.time();
  *shown.mutable_actor() = ShowActor(entry.actor(), viewer.people);
  shown.set_inner_hash(log_entry.inner_hash);
  shown.set_hash(log_entry.hash);
  if (viewer.Sees(entry.note_audience())) {
    shown.set_note(entry.note());
    *shown.mutable_attachments() = entry.attachments();
  }
  if (entry.has_play()) {
    ShowPlay(log_entry, viewer, shown);
  } else if (entry.record().has_attachment_withdrawn() && !viewer.Sees(entry.note_audience())) {
    shown.set_hidden(true);  // The file came with a secret.
  } else {
    *shown.mutable_record() = entry.record();
    shown.set_summary(log_entry.descriptions.front().sentence);
  }
  return shown;
}

v1::ShownEntry ShowEntry(const History& history, int64_t number, const Viewer& viewer,
                         int64_t voided_by, const AttachmentIndex& files) {
  v1::ShownEntry shown = ShowEntry(*history.Described(number), viewer);
  files.MarkWithdrawn(number, *shown.mutable_attachments());
  if (voided_by != 0) {
    const v1::Entry voider = history.log()[voided_by].Parse();
    v1::Voiding& voiding = *shown.mutable_voided();
    voiding.set_entry(voided_by);
    *voiding.mutable_actor() = ShowActor(voider.actor(), viewer.people);
    voiding.set_reason(voider.note());
    voiding.set_stands_as(CarriedOverAs(history.log(), number));
  }
  return shown;
}

v1::ShownEntry ShowEntry(const History& history, int64_t number, const Viewer& viewer,
                         bool with_stored_bytes) {
  const Log& log = history.log();
  v1::ShownEntry shown =
      ShowEntry(history, number, viewer, log.VoidedBy(number), log.attachments());
  if (with_stored_bytes && viewer.sees_everything) shown.set_stored(log[number].bytes().ToString());
  return shown;
}

std::vector<const v1::Roll*> VisibleRolls(const v1::Entry& entry, const Viewer& viewer) {
  std::vector<const v1::Roll*> rolls;
  for (const v1::Roll& roll : entry.play().rolls()) {
    if (viewer.Sees(roll.audience())) rolls.push_back(&roll);
  }
  return rolls;
}

RepeatedPtrField<v1::Waiting> ShowWaiting(const Position& position, absl::Time time,
                                          const Viewer& viewer) {
  return std::move(*RenderWaiting(position, time, viewer).mutable_waiting());
}

v1::View ShowView(const Position& position, absl::Time time, const Viewer& viewer) {
  v1::View rendered;
  position.game().Render(position.ContextFor(time, {}, viewer), rendered);

  const LedgerState& ledger_state = position.ledger_state();
  v1::View shown;
  shown.set_entry(position.entry());
  shown.set_turn(ledger_state.turn);
  shown.set_phase(rendered.phase());
  shown.set_turn_title(rendered.turn_title());
  shown.set_open_play(rendered.open_play());
  *shown.mutable_pages() = rendered.pages();
  *shown.mutable_seats() = position.settings().seats();
  MoveVisible(*rendered.mutable_facts(), viewer, *shown.mutable_facts());
  if (ledger_state.ended.has_value()) {
    *shown.mutable_ended() = *ledger_state.ended;
    shown.set_ending(position.ending());
  }
  v1::View awaited = RenderWaiting(position, time, viewer);
  shown.mutable_waiting()->Swap(awaited.mutable_waiting());
  MoveVisible(*awaited.mutable_offers(), viewer, *shown.mutable_offers());
  v1::Map& map = *shown.mutable_map();
  map.mutable_places()->Swap(rendered.mutable_map()->mutable_places());
  map.mutable_links()->Swap(rendered.mutable_map()->mutable_links());
  MoveVisible(*rendered.mutable_map()->mutable_marks(), viewer, *map.mutable_marks());
  MoveVisible(*rendered.mutable_map()->mutable_trails(), viewer, *map.mutable_trails());
  for (v1::Table& table : *rendered.mutable_tables()) ShowTable(table, viewer, *shown.add_tables());
  return shown;
}

v1::Form ShowForm(v1::Form form, const Viewer& viewer) {
  v1::Form shown;
  shown.set_verb(form.verb());
  shown.set_title(form.title());
  shown.set_role(form.role());
  shown.set_help(form.help());
  shown.set_giver(form.giver());
  shown.set_override(form.override());
  if (form.has_unavailable()) *shown.mutable_unavailable() = form.unavailable();
  if (form.has_problem()) *shown.mutable_problem() = form.problem();
  shown.set_cost(form.cost());
  *shown.mutable_terms() = form.terms();
  *shown.mutable_warnings() = form.warnings();
  if (form.has_odds()) *shown.mutable_odds() = form.odds();
  if (form.has_defaults() && viewer.Sees(form.defaults().audience())) {
    *shown.mutable_defaults() = form.defaults();
  }
  ShowFields(*form.mutable_fields(), viewer, *shown.mutable_fields());
  return shown;
}

}  // namespace muster::ledger
