#include "conformance/faulty_game.h"

#include <stdexcept>

#include "base/arguments.h"
#include "base/state_codec.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "rules/rulebook.h"

namespace muster::sim {
namespace {

using google::protobuf::Any;
using google::protobuf::Message;

// Passes on what the rules do, but for their postings and dice.
class FaultyDecision final : public Decision {
 public:
  FaultyDecision(Decision& real, Flaw flaw, int64_t attempt)
      : real_(real), flaw_(flaw), attempt_(attempt) {}

  const Context& context() const override { return real_.context(); }
  void Reveal() override { real_.Reveal(); }
  void OpenDispute(const std::string& complaint) override { real_.OpenDispute(complaint); }

  int Roll(Dice dice, const Purpose& purpose, const std::string& seat,
           const v1::Audience& audience) override {
    const bool varies = flaw_ == Flaw::kDecidesOtherwiseAfterUndo;
    return real_.Roll(dice,
                      varies ? Purpose{absl::StrCat(purpose.label, " / ", attempt_)} : purpose,
                      seat, audience);
  }

  void Emit(const Message& event, const v1::Audience& audience, const Postings& real) override {
    Postings postings = real;
    for (v1::Posting& posting : postings) {
      const bool income = posting.category() == "income";
      if (flaw_ == Flaw::kPaysDouble && income) posting.set_amount(2 * posting.amount());
    }
    if (flaw_ == Flaw::kPostsOneSide && !postings.empty()) postings.pop_back();
    real_.Emit(event, audience, postings);
  }

 private:
  Decision& real_;
  Flaw flaw_;
  int64_t attempt_;
};

// What all copies of one game share, as a careless static would be.
struct Shared {
  int64_t refusals = 0;
  int64_t decisions = 0;
  int latest_turn = 0;
};

class FaultyGame final : public Game {
 public:
  FaultyGame(std::unique_ptr<Game> real, Flaw flaw) : real_(std::move(real)), flaw_(flaw) {}

  std::unique_ptr<Game> Clone() const override {
    auto clone = std::make_unique<FaultyGame>(real_->Clone(), flaw_);
    clone->shared_ = shared_;
    clone->unrecorded_ = unrecorded_;
    return clone;
  }

  bool Equals(const Game& other) const override {
    const auto& same = dynamic_cast<const FaultyGame&>(other);
    return real_->Equals(*same.real_) && unrecorded_ == same.unrecorded_;
  }

  void Save(StateWriter& out) const override { out(*real_, unrecorded_); }

  void Load(StateReader& in) override {
    in(*real_, unrecorded_);
    if (flaw_ == Flaw::kLosesStateInASnapshot) ++unrecorded_;
  }

  absl::Status Apply(const Message& event, const LedgerState& ledger_state) override {
    shared_->latest_turn = std::max(shared_->latest_turn, ledger_state.turn);
    return real_->Apply(event, ledger_state);
  }

  absl::StatusOr<ParsedCommand> Parse(const v1::Order& order,
                                      const Context& context) const override {
    // Only in an amendment is a player's command read with a referee's eyes.
    const bool amending = context.actor.role() == v1::ROLE_PLAYER && context.viewer.sees_everything;
    if (flaw_ == Flaw::kAmendsWrongly && amending) return AnotherWay(order, context);
    absl::StatusOr<ParsedCommand> command = real_->Parse(order, context);
    if (!command.ok()) ++shared_->refusals;
    if (flaw_ == Flaw::kRefusesWithAFieldPath && !command.ok())
      return Refusal(command.status()).Prefix("losses.0.points: ");
    return command;
  }

  absl::Status Decide(const ParsedCommand& command, Decision& decision) const override {
    const bool under_way = decision.context().ledger_state.turn > 0;
    if (flaw_ == Flaw::kRefusesWhatItOffers && under_way) return Refuse("NO", "it is not allowed");
    if (flaw_ == Flaw::kThrows && under_way) throw std::out_of_range("no such army");
    if (flaw_ == Flaw::kDecidesWithoutAnEvent) ++unrecorded_;
    FaultyDecision faulty(decision, flaw_, ++shared_->decisions);
    return real_->Decide(command, faulty);
  }

  v1::Form FormFor(const v1::Order& order, const Context& context) const override {
    v1::Form form = real_->FormFor(order, context);
    if (flaw_ == Flaw::kFormsForetellNoRefusal && !form.has_unavailable()) form.clear_problem();
    for (v1::Field& field : *form.mutable_fields()) {
      if (flaw_ == Flaw::kOffersNoChoices) field.clear_choices();
      for (v1::Choice& choice : *field.mutable_choices()) {
        if (flaw_ == Flaw::kOffersWhatIsUnavailable) choice.clear_unavailable();
      }
    }
    return form;
  }

  void Render(const Context& context, v1::View& view) const override {
    real_->Render(context, view);
    if (flaw_ == Flaw::kRefusalLeavesATrace) view.set_phase(absl::StrCat(shared_->refusals));
    if (flaw_ == Flaw::kUndoLeavesATrace) view.set_phase(absl::StrCat(shared_->latest_turn));
  }

  void RenderWaiting(const Context& context, v1::View& view) const override {
    real_->RenderWaiting(context, view);
    if (flaw_ == Flaw::kWaitsForNobody) view.clear_waiting();
    if (flaw_ == Flaw::kWaitsForTheImpossible) {
      for (v1::Waiting& waiting : *view.mutable_waiting()) waiting.clear_verbs();
    }
  }

  absl::Status Configure(const v1::Settings& settings) override {
    return real_->Configure(settings);
  }
  std::vector<const VerbInfo*> Verbs() const override { return real_->Verbs(); }
  absl::StatusOr<const VerbInfo*> VerbOf(const v1::Order& order) const override {
    return real_->VerbOf(order);
  }
  void Start(Decision& decision) const override { real_->Start(decision); }
  absl::Status CheckSettings(const v1::Settings& settings, const Context& context) const override {
    return real_->CheckSettings(settings, context);
  }
  absl::Status CheckAdjustment(const v1::Adjust& adjust, const Context& context) const override {
    return real_->CheckAdjustment(adjust, context);
  }
  void RunAutomaticSteps(Decision& decision) const override { real_->RunAutomaticSteps(decision); }
  const AmendmentRules* amendment_rules() const override { return real_->amendment_rules(); }
  absl::Status CheckOwnSettings(const v1::Settings& settings,
                                const Context& context) const override {
    return real_->CheckOwnSettings(settings, context);
  }
  std::vector<v1::Order> Withdrawals(const std::string& seat) const override {
    return real_->Withdrawals(seat);
  }
  std::optional<v1::Order> Reopening() const override { return real_->Reopening(); }
  std::string SealedPhase(const LedgerState& ledger_state, const std::string& seat) const override {
    return real_->SealedPhase(ledger_state, seat);
  }
  Description Describe(const Message& event, const Context& context) const override {
    Description description = real_->Describe(event, context);
    if (flaw_ == Flaw::kShowsAnId) description.sentence += " (kislev-turn-2)";
    return description;
  }
  std::vector<v1::Balance> Holdings(const Context& context) const override {
    return real_->Holdings(context);
  }
  std::vector<Discrepancy> AuditEvent(const v1::PlayEvent& event,
                                      const Context& context) const override {
    return real_->AuditEvent(event, context);
  }
  std::vector<Discrepancy> AuditState(const Context& context) const override {
    return real_->AuditState(context);
  }

 private:
  // The same verb, with the first choice that is open for each field, if that will do.
  absl::StatusOr<ParsedCommand> AnotherWay(const v1::Order& order, const Context& context) const {
    v1::Order other;
    other.set_verb(real_->VerbOf(order).value()->name);
    for (int index = 0; index < real_->FormFor(other, context).fields_size(); ++index) {
      const v1::Field field = real_->FormFor(other, context).fields(index);
      const auto open = std::ranges::find(field.choices(), false, &v1::Choice::has_unavailable);
      if (open != field.choices().end()) {
        *other.add_arguments() = MakeArgument(field.key(), open->value());
      }
    }
    return real_->Parse(real_->FormFor(other, context).has_problem() ? order : other, context);
  }

  std::unique_ptr<Game> real_;
  Flaw flaw_;
  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  mutable int64_t unrecorded_ = 0;
};

class FaultyRulebook final : public Rulebook {
 public:
  explicit FaultyRulebook(Flaw flaw) : flaw_(flaw) {}

  const std::vector<Preset>& presets() const override { return rules::BuiltIn().presets(); }
  absl::Status Check(const v1::Settings& settings) const override {
    return rules::BuiltIn().Check(settings);
  }
  absl::StatusOr<std::unique_ptr<Game>> NewGame(const v1::Settings& settings) const override {
    ASSIGN_OR_RETURN(std::unique_ptr<Game> real, rules::BuiltIn().NewGame(settings));
    return std::make_unique<FaultyGame>(std::move(real), flaw_);
  }

 private:
  Flaw flaw_;
};

}  // namespace

std::unique_ptr<Rulebook> RulebookWith(Flaw flaw) { return std::make_unique<FaultyRulebook>(flaw); }

}  // namespace muster::sim
