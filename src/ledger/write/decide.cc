#include "ledger/write/decide.h"

#include <algorithm>
#include <numeric>

#include "base/status.h"
#include "ledger/write/builtin_commands.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

// It may reach any member, so it says nothing of the state of the game.
absl::Status RulesFault(absl::string_view action) {
  return Refusal(absl::StatusCode::kInternal, "RULES_FAULT",
                 absl::StrCat("the rules ", action, ", so nothing was written"))
      .TryTyping(
          "reporting this as a bug; a referee can go round it with muster adjust or override");
}

// Records what the rules do, until something halts it. From then on the rules run to their end on
// placeholder dice and a position that is thrown away, so they need no error path of their own.
class DecisionRecorder final : public Decision {
 public:
  DecisionRecorder(const Transaction& transaction, std::shared_ptr<Position> position,
                   v1::Entry entry, const Viewer& viewer, DiceSource& dice_source, bool describe)
      : transaction_(transaction),
        dice_source_(dice_source),
        position_(std::move(position)),
        context_(position_->ContextFor(TimeOf(entry), entry.actor(), viewer)),
        logged_{std::move(entry)},
        descriptions_(describe ? &logged_.descriptions : nullptr) {
    play().set_parent(transaction.position().entry());
    position_->MoveOnTo(transaction.next_number(), play());
  }

  // Applies the events of the orders that the command sends, which were decided when given.
  absl::Status ApplySentOrders() {
    for (const v1::PlayEvent& event : play().events()) {
      if (!position_->Apply(event, logged_.entry, descriptions_, context_.viewer.people).ok()) {
        return Refuse("ORDERS_CHANGED", "it cancels a sealed order that is no longer there");
      }
    }
    return absl::OkStatus();
  }

  const Context& context() const override { return context_; }

  int Roll(Dice dice, const Purpose& purpose, const std::string& seat,
           const v1::Audience& audience) override {
    if (dice.count < 1 || dice.sides < 2 || dice.sides > 256) {
      Halt(RulesFault("asked for dice that do not exist"));
      return 1;
    }
    v1::Roll roll;
    const std::string turn =
        purpose.any_turn ? "" : absl::StrCat("turn ", context_.ledger_state.turn, " / ");
    roll.set_label(turn + purpose.label);
    if (!purpose.subject.empty()) roll.set_subject(turn + purpose.subject);
    roll.set_count(dice.count);
    roll.set_sides(dice.sides);
    roll.set_seat(seat);
    *roll.mutable_audience() = audience;
    std::optional<IndexedRoll> earlier = transaction_.history().FindRoll(roll.label());
    if (transaction_.HasRolled(roll.label(), earlier) || !labels_.insert(roll.label()).second) {
      Halt(RulesFault(absl::StrCat("rolled twice for ",
                                   audience.everyone() ? roll.label() : "one secret purpose")));
    }
    if (halt_.ok()) Halt(dice_source_.Roll(context_.actor, purpose, std::move(earlier), roll));
    if (!halt_.ok()) {
      // They vary, since a rule may roll until a tie breaks.
      const std::vector<int> faces =
          FacesFor("placeholder", absl::StrCat(++placeholder_rolls_), dice);
      return std::reduce(faces.begin(), faces.end());
    }
    const int total = std::reduce(roll.faces().begin(), roll.faces().end());
    *play().add_rolls() = std::move(roll);
    return total;
  }

  void Emit(const google::protobuf::Message& message, const v1::Audience& audience,
            const Postings& postings) override {
    v1::PlayEvent event;
    event.mutable_payload()->PackFrom(message);
    *event.mutable_audience() = audience;
    event.mutable_postings()->Add(postings.begin(), postings.end());
    // It is applied from its bytes, as a replay will apply it.
    const absl::Status applied = position_->Apply(
        event, logged_.entry, halt_.ok() ? descriptions_ : nullptr, context_.viewer.people);
    if (!applied.ok()) {
      Halt(
          RulesFault(absl::StrCat("made an event that cannot stand",
                                  audience.everyone() ? ": " + DetailOf(applied).sentence() : "")));
      // The rules count on the game having moved on, whatever the books said.
      event.clear_postings();
      position_->Apply(event, logged_.entry).IgnoreError();
    }
    if (halt_.ok()) *play().add_events() = std::move(event);
  }

  void Reveal() override {
    if (halt_.ok()) Halt(dice_source_.Reveal());
    if (halt_.ok()) play().set_reveals(true);
  }

  void KeepCommandSecret() override {
    const v1::Audience giver = Only(logged_.entry.actor().seat());
    *play().mutable_command_audience() = *logged_.entry.mutable_note_audience() = giver;
  }

  void OpenDispute(const std::string& complaint) override {
    if (halt_.ok()) complaints_.push_back(complaint);
  }

  // The dice of a campaign that is never made tell nobody anything.
  bool TryToRefuse(const absl::Status& refusal) override {
    if (!halt_.ok()) return true;
    if (play().parent() != 0 && (!play().rolls().empty() || play().reveals())) return false;
    halt_ = refusal;
    refused_ = true;
    return true;
  }

  const Position& position() const { return *position_; }
  const google::protobuf::Any& command() const { return logged_.entry.play().command(); }

  // `verdict` is what the rules returned.
  absl::StatusOr<Decided> Finish(const absl::Status& verdict) {
    if (IsStop(halt_)) {
      Decided decided{.pending = {std::move(logged_), std::move(stopped_at_)}, .stopped = true};
      if (const v1::Refusal stop = DetailOf(halt_); stop.has_next_roll()) {
        decided.next_roll = stop.next_roll();
      }
      return decided;
    }
    if (refused_) return Decided{.refusal = halt_};
    RETURN_IF_ERROR(halt_);
    if (verdict.ok()) {
      return Decided{.pending = {std::move(logged_), position_},
                     .complaints = std::move(complaints_)};
    }
    // Such a refusal could tell how the dice fell.
    if (!play().rolls().empty() || play().reveals()) {
      return RulesFault("refused a command after rolling or revealing for it");
    }
    return Decided{.refusal = verdict};
  }

 private:
  v1::Play& play() { return *logged_.entry.mutable_play(); }

  // The first status that is not OK sticks.
  void Halt(const absl::Status& status) {
    if (halt_.ok() && IsStop(status)) stopped_at_ = std::make_shared<Position>(*position_);
    halt_.Update(status);
  }

  const Transaction& transaction_;
  DiceSource& dice_source_;
  std::shared_ptr<Position> position_;
  Context context_;
  LogEntry logged_;
  std::vector<Description>* const descriptions_;  // Those of `logged_`, or null.
  RollLabels labels_;
  std::vector<std::string> complaints_;
  absl::Status halt_;
  bool refused_ = false;  // `halt_` is the rules' own refusal.
  std::shared_ptr<const Position> stopped_at_;
  int placeholder_rolls_ = 0;
};

}  // namespace

absl::StatusOr<Decided> Decide(const Transaction& transaction, std::shared_ptr<Position> position,
                               v1::Entry entry, const Viewer& viewer, DiceSource& dice_source,
                               DecideOptions options) {
  DecisionRecorder recorder(transaction, std::move(position), std::move(entry), viewer, dice_source,
                            options.describe);
  if (absl::Status sent = recorder.ApplySentOrders(); !sent.ok()) return Decided{.refusal = sent};
  const Game& game = recorder.position().game();
  if (options.parsed != nullptr) return recorder.Finish(game.Decide(*options.parsed, recorder));
  if (v1::Command builtin; recorder.command().UnpackTo(&builtin)) {
    return recorder.Finish(DecideBuiltin(builtin, game, recorder));
  }
  return recorder.Finish(game.Decide({recorder.command()}, recorder));
}

absl::StatusOr<PendingEntry> DecideStart(const Transaction& transaction, v1::Entry entry,
                                         const v1::Settings& settings) {
  v1::Command command;
  command.mutable_start();
  entry.mutable_play()->mutable_command()->PackFrom(command);
  *entry.mutable_play()->mutable_command_audience() = Everyone();

  DiceSource dice_source(transaction, DiceSource::Use::kCorrection);
  DecisionRecorder recorder(transaction, std::make_shared<Position>(transaction.position()),
                            std::move(entry), transaction.caller().viewer, dice_source,
                            /*describe=*/true);
  v1::Event started;
  *started.mutable_started()->mutable_settings() = settings;
  recorder.Emit(started, Everyone(), {});
  if (recorder.position().started()) recorder.position().game().Start(recorder);
  ASSIGN_OR_RETURN(Decided decided, recorder.Finish(absl::OkStatus()));
  RETURN_IF_ERROR(decided.refusal);
  return std::move(decided.pending);
}

}  // namespace muster::ledger
