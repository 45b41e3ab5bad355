#include "ledger/write/amending/command_editor.h"

#include <algorithm>

#include "base/arguments.h"
#include "base/settings.h"
#include "base/status.h"
#include "base/streams.h"
#include "ledger/read/forms.h"
#include "ledger/write/amending/replacement.h"
#include "ledger/write/builtin_commands.h"
#include "ledger/write/submit.h"
#include "muster/refusal.h"
#include "muster/v1/options.pb.h"
#include "text/labels.h"
#include "text/proto_names.h"

namespace muster::ledger {
namespace {

// A sent order as an entry of its own.
v1::Entry EntryOf(const v1::SentOrder& order) {
  v1::Entry entry;
  *entry.mutable_time() = order.time();
  *entry.mutable_actor() = order.actor();
  *entry.mutable_play()->mutable_command() = order.command();
  return entry;
}

// A field that was left out stays out: its default may depend on who the members are today.
void CopyGivenFields(const google::protobuf::Message& parsed, google::protobuf::Message& fields) {
  const google::protobuf::Reflection& reflection = *fields.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> left_out;
  for (int i = 0; i < fields.GetDescriptor()->field_count(); ++i) {
    const google::protobuf::FieldDescriptor* field = fields.GetDescriptor()->field(i);
    if (field->options().GetExtension(v1::assigned)) continue;
    if (field->has_presence() && !reflection.HasField(fields, field)) left_out.push_back(field);
  }
  fields.CopyFrom(parsed);
  for (const auto* field : left_out) reflection.ClearField(&fields, field);
}

absl::Status AsInserted(const absl::Status& refusal, const v1::Edit& edit) {
  return Refusal(refusal).Prefix(absl::StrCat("after ", Ref(edit.entry()), ": "));
}

// An inserted command sends no draft, so in the phase that is running it would pass their orders
// by. This goes by the phase, so as not to tell whether there are any.
absl::Status CheckLeavesDrafts(const VerbInfo& verb, const v1::Edit& edit,
                               const Transaction& transaction) {
  const std::string phase = transaction.position().SealedPhase();
  if ((verb.drafting != Drafting::kSendsOwn && verb.drafting != Drafting::kSendsAll) ||
      phase.empty() || phase != transaction.history().position()->SealedPhase()) {
    return absl::OkStatus();
  }
  return Refuse("PHASE_RUNNING", "those orders are still being given, so ", QuotedField(verb.name),
                " is not inserted")
      .TryTyping("muster do ", verb.name,
                 verb.drafting == Drafting::kSendsOwn ? " --as " + edit.insert().seat() : "");
}

}  // namespace

bool SendsOrdersOf(const std::string& seat, const v1::Entry& entry, const Game& game) {
  const auto verb = VerbOf(game, entry.play().command());
  return verb.ok() && ((*verb)->drafting == Drafting::kSendsAll ||
                       ((*verb)->drafting == Drafting::kSendsOwn && entry.actor().seat() == seat));
}

absl::Status CommandEditor::SetCommand(const v1::Order& order, bool fill_form,
                                       const Position& position, v1::Entry& entry) {
  const Amending amending{transaction_.history().position()->game(), entry.play().command()};
  Context context = position.ContextFor(TimeOf(entry), entry.actor(), transaction_.caller().viewer);
  context.amending = &amending;
  context.rolls_amended_at = transaction_.history().rolls_amended_at();
  ASSIGN_OR_RETURN(const VerbInfo* verb, position.game().VerbOf(order));
  if (fill_form) {
    form_ = FormAt(position, context, order, *verb);
    form_->set_real_dice(
        TakesRealDice(*verb, entry.actor(), transaction_.caller(), transaction_.history()));
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(CheckGiver(entry.actor(), *verb, position.ledger_state()));
  ASSIGN_OR_RETURN(const ParsedCommand parsed, position.game().Parse(order, context));
  *entry.mutable_play()->mutable_command() = parsed.packed;
  *entry.mutable_play()->mutable_command_audience() = CommandAudience(*verb, entry.actor().seat());
  return absl::OkStatus();
}

absl::Status CommandEditor::ChangeCommand(const v1::Edit& edit, const Position& position,
                                          v1::Entry& entry) {
  google::protobuf::Any& command = *entry.mutable_play()->mutable_command();
  const auto envelope = Unpack(command);
  const auto* verb = envelope == nullptr ? nullptr : ChosenMember(*envelope);
  if (verb == nullptr) return Refuse("UNKNOWN_COMMAND", "this release does not know its command");
  google::protobuf::Message& fields =
      *envelope->GetReflection()->MutableMessage(envelope.get(), verb);
  RETURN_IF_ERROR(WithFieldInWords(SetArguments(edit.changes(), fields)));

  if (auto* builtin = dynamic_cast<v1::Command*>(envelope.get())) {
    if (edit.fill_form()) return Invalid("BAD_EDIT", "an adjustment has no form");
    const Context context =
        position.ContextFor(TimeOf(entry), entry.actor(), transaction_.caller().viewer);
    RETURN_IF_ERROR(ParseBuiltin(position.game(), context, *builtin));
  } else {
    v1::Order order;
    order.set_verb(VerbIn(*envelope));
    *order.mutable_arguments() = ArgumentsOf(fields);
    RETURN_IF_ERROR(SetCommand(order, edit.fill_form(), position, entry));
    // Only the verb is taken, so that the command keeps the edition of the rules that it had.
    const auto parsed = Unpack(command);
    CopyGivenFields(parsed->GetReflection()->GetMessage(*parsed, verb), fields);
  }
  command.PackFrom(*envelope);
  return absl::OkStatus();
}

// Adds the order's events to `play`, and applies them to `position`.
absl::Status CommandEditor::DecideOrder(v1::Entry given, const std::shared_ptr<Position>& position,
                                        v1::SentOrder& order, v1::Play& play) const {
  *order.mutable_command() = given.play().command();
  const Viewer viewer = ViewerOf(order.actor(), transaction_.caller());
  DiceSource dice_source(transaction_, DiceSource::Use::kCorrection);
  ASSIGN_OR_RETURN(const Decided decided,
                   Decide(transaction_, position, std::move(given), viewer, dice_source));
  RETURN_IF_ERROR(decided.refusal);
  const auto& events = decided.pending.log_entry.entry.play().events();
  order.set_events(events.size());
  play.mutable_events()->MergeFrom(events);
  return absl::OkStatus();
}

// The orders before the first edit keep their events, and the rest are decided again.
absl::Status CommandEditor::ChangeOrders(const std::map<int, v1::Edit>& edits, v1::Entry& entry) {
  v1::Play& play = *entry.mutable_play();
  google::protobuf::RepeatedPtrField<v1::PlayEvent> old_events;
  old_events.Swap(play.mutable_events());
  const auto position = std::make_shared<Position>(transaction_.position());
  int number = 0;
  for (v1::SentOrder& order : *play.mutable_orders()) {
    if (!order.has_command()) continue;
    if (++number; edits.empty() || number < edits.begin()->first) {
      for (int i = 0; i < order.events(); ++i) {
        const v1::PlayEvent& kept = old_events[play.events_size()];
        RETURN_IF_ERROR(position->Apply(kept, entry));
        *play.add_events() = kept;
      }
      continue;
    }
    v1::Entry given = EntryOf(order);
    const auto edit = edits.find(number);
    if (edit != edits.end() && edit->second.drop()) {
      // The rest of it stays, or the order would be back in its seat's draft.
      order.clear_command();
      order.clear_events();
      continue;
    }
    if (edit != edits.end()) RETURN_IF_ERROR(ChangeCommand(edit->second, *position, given));
    if (form_.has_value()) return absl::OkStatus();
    absl::Status decided = DecideOrder(std::move(given), position, order, play);
    if (decided.ok()) continue;
    if (edit != edits.end()) return decided;
    return Refuse("AMENDMENT_BLOCKED", "order ", number, " of ", Ref(play.replaces()),
                  " would no longer stand: ", decided.message())
        .TryTyping("the same with --and '", play.replaces(), " --order ", number, " --drop'");
  }
  return AddWaitingOrders(position, entry);
}

absl::Status CommandEditor::AddWaitingOrders(const std::shared_ptr<Position>& position,
                                             v1::Entry& entry) {
  v1::Play& play = *entry.mutable_play();
  for (auto& [edit, given] : std::exchange(waiting_, {})) {
    const std::string seat = given.actor().seat();
    if (!SendsOrdersOf(seat, entry, position->game())) {
      waiting_.push_back({edit, given});
      continue;
    }
    // It was never in a draft, so it takes the number of the last order that was.
    int64_t sequence = transaction_.position().LastSent(seat);
    for (const v1::SentOrder& earlier : play.orders()) {
      if (earlier.actor().seat() == seat) sequence = earlier.sequence();
    }
    absl::Status added = SetCommand(edit.insert(), edit.fill_form(), *position, given);
    if (form_.has_value()) break;
    v1::SentOrder& order = *play.add_orders();
    *order.mutable_actor() = given.actor();
    *order.mutable_time() = given.time();
    order.set_sequence(sequence);
    if (added.ok()) added = DecideOrder(given, position, order, play);
    if (!added.ok()) return AsInserted(added, edit);
  }
  return absl::OkStatus();
}

absl::Status CommandEditor::Change(const EntryEdits& edits, v1::Entry& entry) {
  if (!edits.orders.empty() || HasOrdersFor(entry)) return ChangeOrders(edits.orders, entry);
  if (edits.command.changes().empty() && !edits.command.fill_form()) return absl::OkStatus();
  return ChangeCommand(edits.command, transaction_.position(), entry);
}

absl::StatusOr<std::optional<v1::Entry>> CommandEditor::Insert(const v1::Edit& edit,
                                                               const v1::Entry& after,
                                                               const std::string& reason) {
  const Position& position = transaction_.position();
  const Caller& caller = transaction_.caller();
  ASSIGN_OR_RETURN(const NamedSeat seat, ActFor(caller, position.settings(), edit.insert().seat()));
  ASSIGN_OR_RETURN(const VerbInfo* verb, position.game().VerbOf(edit.insert()));
  v1::Entry entry = transaction_.NewEntry();
  *entry.mutable_time() = after.time();
  *entry.mutable_actor() = ActorOf(caller, *verb, seat);
  if (verb->override) entry.set_note(reason);

  // If the seat is not awaited, the rules' refusal says so.
  if (verb->drafting == Drafting::kDrafted && !entry.actor().seat().empty() &&
      !position.SealedPhase(entry.actor().seat()).empty()) {
    if (!edit.dice().empty())
      return Invalid("TOO_MANY_DICE", "a sealed order rolls no dice").Field("dice");
    waiting_.push_back({edit, std::move(entry)});
    return std::nullopt;
  }
  RETURN_IF_ERROR(CheckLeavesDrafts(*verb, edit, transaction_));
  entry.mutable_play()->set_inserted(true);
  if (const absl::Status set = SetCommand(edit.insert(), edit.fill_form(), position, entry);
      !set.ok()) {
    return AsInserted(set, edit);
  }
  if (!form_.has_value()) RETURN_IF_ERROR(Change({}, entry));
  return entry;
}

bool CommandEditor::HasOrdersFor(const v1::Entry& entry) const {
  return std::ranges::any_of(waiting_, [&](const WaitingOrder& order) {
    return SendsOrdersOf(order.given.actor().seat(), entry, transaction_.position().game());
  });
}

absl::Status CommandEditor::CheckAllSent() const {
  if (waiting_.empty()) return absl::OkStatus();
  const std::string& seat = waiting_.front().given.actor().seat();
  return Refuse("ORDER_NOT_SENT", "nothing after ", Ref(waiting_.front().edit.entry()),
                " sends the sealed orders of ",
                SeatName(transaction_.history().position()->settings(), seat))
      .TryTyping("muster do ", waiting_.front().edit.insert().verb(), " ... --as ", seat,
                 " if they are still awaited, or else inserting their ready too");
}

}  // namespace muster::ledger
