#include "rules/kit/core/composite_game.h"

#include <optional>

#include "base/name_lookup.h"
#include "muster/amendment_rules.h"
#include "muster/limits.h"
#include "rules/kit/audit/army_accounts.h"
#include "rules/kit/battles/corrections.h"
#include "rules/kit/battles/scenario.h"
#include "rules/kit/core/envelope.h"
#include "rules/kit/hooks/scenario.h"
#include "rules/kit/map/armies.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/sealed_orders/trial.h"
#include "rules/kit/time/calendar.h"
#include "rules/kit/verbs/assignment.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/inference.h"
#include "rules/kit/verbs/verb.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules {
namespace {

using google::protobuf::Any;
using google::protobuf::Message;

absl::Status CheckSeats(const v1::Settings& settings, const Seating& seating) {
  RETURN_IF_ERROR(CheckRange("seats", settings.seats_size(), seating.least, seating.most));
  RETURN_IF_ERROR(CheckIds("seats", settings.seats()));
  for (const v1::Seat& seat : settings.seats()) {
    RETURN_IF_ERROR(CheckLabel(absl::StrCat("seats.", seat.id(), ".name"), seat.name()));
    if (seat.team().empty()) continue;
    const std::string key = absl::StrCat("seats.", seat.id(), ".team");
    if (!seating.teams) return BadSetting(key, "this rule system gives a seat no team here");
    RETURN_IF_ERROR(CheckLabel(key, seat.team()));
  }
  return absl::OkStatus();
}

absl::Status ConfigureAndCheck(Parts& parts, const v1::Settings& settings) {
  RETURN_IF_ERROR(CheckSeats(settings, parts.hooks().turn->seating()));
  if (parts.hooks().army_limits != nullptr) RETURN_IF_ERROR(CheckCalendar(settings));
  RETURN_IF_ERROR(parts.Configure(settings));
  for (const auto& part : parts.all()) RETURN_IF_ERROR(part->CheckSettings(settings));
  return absl::OkStatus();
}

// What each of the parts gives, in one list.
template <typename Ask>
auto FromEach(const Parts& parts, const Ask& ask) {
  decltype(ask(parts.system())) all;
  for (const auto& part : parts.all()) std::ranges::move(ask(*part), std::back_inserter(all));
  return all;
}

// The game that a verb is checked against. For a sealed order, that is the game as the seat's
// earlier orders would leave it.
class CheckContext {
 public:
  // `trials` may be null.
  CheckContext(const Parts& parts, orders::TrialCache* trials, const Context& context,
               const Verb& verb, int edition = kLatestEdition, bool stored = false)
      : now_(parts, context), trials_(trials) {
    now_.set_edition(edition);
    now_.set_reads_stored_command(stored);
    if (verb.sealing == Sealing::kNever) return;
    const std::vector<orders::Order> earlier = orders::Orders::In(now_).EarlierOrders(now_);
    if (earlier.empty()) return;
    trial_ = trials_ != nullptr ? trials_->Take(now_, earlier)
                                : std::make_unique<orders::Trial>(now_, now_.seat(), earlier);
  }

  ~CheckContext() {
    if (trial_ != nullptr && trials_ != nullptr) trials_->Keep(std::move(trial_));
  }

  const GameView& game() const { return trial_ ? trial_->game() : now_; }

 private:
  GameView now_;
  orders::TrialCache* trials_;
  std::unique_ptr<orders::Trial> trial_;
};

// A command as its verb reads it.
struct TypedCommand {
  const Verb* verb = nullptr;
  std::shared_ptr<PartialCommand> given;
  int edition = kLatestEdition;
};

class CompositeGame final : public Game, public AmendmentRules, public ScenarioLink {
 public:
  CompositeGame(std::vector<std::unique_ptr<Part>> parts, const Rulebook& rulebook)
      : parts_(std::move(parts), rulebook) {}

  // Gives `parts` those that `settings` have switched on since.
  static absl::Status AddNewModules(const v1::Settings& settings, Parts& parts) {
    const auto is_there = [&](const std::string& module) {
      return std::ranges::any_of(parts.all(), [&](const auto& part) {
        return part->event_type()->file()->package() == absl::StrCat("muster.", module, ".v1");
      });
    };
    if (std::ranges::all_of(settings.modules(), is_there)) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::unique_ptr<Game> fresh, parts.rulebook().NewGame(settings));
    parts.TakeNewPartsOf(static_cast<CompositeGame&>(*fresh).parts_);
    return absl::OkStatus();
  }

  std::unique_ptr<Game> Clone() const override { return std::make_unique<CompositeGame>(*this); }

  bool Equals(const Game& other) const override {
    const auto* same = dynamic_cast<const CompositeGame*>(&other);
    return same != nullptr &&
           std::ranges::equal(parts_.all(), same->parts_.all(),
                              [](const auto& a, const auto& b) { return a->Equals(*b); });
  }

  void Save(StateWriter& out) const override {
    for (const auto& part : parts_.all()) part->Save(out);
  }

  void Load(StateReader& in) override {
    DropTrials();
    parts_.Load(in);
  }

  absl::Status Configure(const v1::Settings& settings) override {
    DropTrials();
    RETURN_IF_ERROR(AddNewModules(settings, parts_));
    return parts_.Configure(settings);
  }

  absl::Status Apply(const Message& event, const LedgerState& ledger_state) override {
    const google::protobuf::Descriptor* type = event.GetDescriptor();
    if (type != orders::pb::Event::descriptor()) {
      DropTrials();
    } else if (trials_ == nullptr) {
      trials_ = std::make_shared<orders::TrialCache>();
    }
    if (type == v1::Event::descriptor()) return absl::OkStatus();
    return parts_.Apply(event, ledger_state.turn);
  }

  std::vector<const VerbInfo*> Verbs() const override {
    std::vector<const VerbInfo*> infos;
    for (const Verb& verb : parts_.verbs()) infos.push_back(&verb.info);
    return infos;
  }

  absl::StatusOr<const VerbInfo*> VerbOf(const v1::Order& order) const override {
    ASSIGN_OR_RETURN(const Verb* verb, parts_.FindVerb(order));
    return &verb->info;
  }

  absl::StatusOr<ParsedCommand> Parse(const v1::Order& order,
                                      const Context& context) const override {
    ASSIGN_OR_RETURN(const Verb* verb, parts_.FindVerb(order));
    const std::optional<v1::Order> inferred =
        !parts_.hooks().turn->seating().open_play
            ? std::nullopt
            : WithOnlyChoices(order, *verb,
                              CheckContext(parts_, trials_.get(), context, *verb).game());
    const v1::Order& whole = inferred ? *inferred : order;
    absl::StatusOr<TypedCommand> read = Read(whole, *verb, context, kLatestEdition);
    if (!read.ok())
      return WithChoicesAsHint(read.status(), whole, *verb,
                               CheckContext(parts_, trials_.get(), context, *verb).game());
    TypedCommand& typed = *read;
    Message& command = typed.given->command();
    verb->fill_in({parts_, context}, command);
    ParsedCommand parsed{.inferred = inferred.has_value(), .meaning = command.SerializeAsString()};
    RETURN_IF_ERROR(Assign(*verb, {parts_, context}, PresentParts(context), command));
    const Envelope envelope(command, "Command");
    typed.edition = SetLatestEdition(envelope.message());
    parsed.typed = typed;
    parsed.packed.PackFrom(envelope.message());
    return parsed;
  }

  absl::Status Decide(const ParsedCommand& parsed, Decision& decision) const override {
    ASSIGN_OR_RETURN(const TypedCommand typed, TypedFrom(parsed, decision.context()));
    const Verb& verb = *typed.verb;
    const Message& command = typed.given->command();
    GameUpdate update(parts_, decision);
    update.set_edition(typed.edition);
    std::string warning;
    {
      const CheckContext check(parts_, trials_.get(), decision.context(), verb, typed.edition,
                               /*stored=*/!parsed.typed.has_value());
      RETURN_IF_ERROR(CheckCommand(verb, command, check.game()));
      RETURN_IF_ERROR(CheckAssigned(command));
      if (verb.sealing != Sealing::kNever) warning = verb.warn(check.game(), command);
    }
    if (verb.sealing == Sealing::kNever) {
      verb.perform(update, command);
      RunAutomaticSteps(decision);
    } else {  // Nothing follows from a sealed order until it opens.
      orders::Orders::In(update).Seal(update, verb, command, warning);
    }
    return absl::OkStatus();
  }

  v1::Form FormFor(const v1::Order& order, const Context& context) const override {
    const absl::StatusOr<const Verb*> verb = parts_.FindVerb(order);
    if (verb.ok()) {
      const CheckContext check(parts_, trials_.get(), context, **verb);
      v1::Form form = FormBuilder::FormOf(order, **verb, check.game());
      JudgeWithOnlyChoices(order, **verb, check.game(), form);
      return form;
    }
    v1::Form form;
    *form.mutable_unavailable() = *form.mutable_problem() = DetailOf(verb.status());
    return form;
  }

  void Start(Decision& decision) const override {
    GameUpdate update(parts_, decision);
    for (const auto& part : parts_.all()) part->Start(update);
  }

  absl::Status CheckSettings(const v1::Settings& settings, const Context& context) const override {
    Parts changed(parts_);
    RETURN_IF_ERROR(ConfigureAndCheck(changed, settings));
    for (const auto& part : parts_.all()) {
      RETURN_IF_ERROR(part->CheckChange(settings));
      RETURN_IF_ERROR(part->CheckChangeIn({parts_, context}, settings));
    }
    return absl::OkStatus();
  }

  absl::Status CheckOwnSettings(const v1::Settings& settings, const Context&) const override {
    return rules::CheckOwnSettings(parts_, settings);
  }

  absl::Status CheckAdjustment(const v1::Adjust& adjust, const Context& context) const override {
    const std::vector<v1::Balance> holdings = Holdings(context);
    if (std::ranges::find(holdings, adjust.account(), &v1::Balance::account) == holdings.end()) {
      return Refuse("ACCOUNT_NOT_IN_USE", "that account is not in use")
          .TryTyping("muster reserves");
    }
    RETURN_IF_ERROR(parts_.system().CheckAdjustment({parts_, context}, adjust));
    return battles::CheckAdjustment(GameView(parts_, context), adjust);
  }

  void RunAutomaticSteps(Decision& decision) const override {
    GameUpdate update(parts_, decision);
    if (!update.ended()) parts_.hooks().turn->RunAutomaticSteps(update);
  }

  std::optional<v1::Order> Seating(const v1::Seat& seat) const override {
    const char* verb = parts_.hooks().turn->seating().verb;
    if (verb == nullptr) return std::nullopt;
    v1::Order order;
    order.set_verb(verb);
    *order.add_arguments() = MakeArgument("name", seat.name());
    if (!seat.id().empty()) *order.add_arguments() = MakeArgument("id", seat.id());
    return order;
  }

  std::vector<v1::Order> Withdrawals(const std::string& seat) const override {
    return FromEach(parts_, [&](const Part& part) { return part.Withdrawals(seat); });
  }

  std::optional<v1::Order> Reopening() const override {
    if (std::ranges::none_of(parts_.all(), [](const auto& part) { return part->CanReopen(); })) {
      return std::nullopt;
    }
    v1::Order order;
    order.set_verb("reopen");
    return order;
  }

  std::string SealedPhase(const LedgerState& ledger_state, const std::string& seat) const override {
    if (ledger_state.ended.has_value()) return "";
    for (const auto& part : parts_.all()) {
      if (std::string phase = part->SealedPhase(seat); !phase.empty()) return phase;
    }
    return "";
  }

  std::optional<Question> QuestionOf(const Any& command, const Context& context) const override {
    const orders::Order order(command);
    const absl::StatusOr<const Verb*> verb = parts_.FindVerb(order.command());
    if (!verb.ok()) return std::nullopt;
    const GameView game(parts_, context);
    if ((*verb)->sealing != Sealing::kNever)
      return orders::Orders::In(game).PhaseAwaiting(game.seat());
    return (*verb)->answers(game, order.command());
  }

  void Render(const Context& context, v1::View& view) const override {
    for (const auto& part : parts_.all()) part->Render(GameView(parts_, context), view);
    AddPages(view, !context.ledger_state.books.totals().empty() || !Holdings(context).empty());
  }

  void RenderWaiting(const Context& context, v1::View& view) const override {
    for (const auto& part : parts_.all()) part->RenderWaiting(GameView(parts_, context), view);
  }

  Description Describe(const Message& event, const Context& context) const override {
    const GameView game(parts_, context);
    if (const Part* owner = parts_.OwnerOf(event)) return owner->Describe(event, game);
    const auto* own = dynamic_cast<const v1::Event*>(&event);
    if (own != nullptr && own->has_turn_began()) return {parts_.hooks().turn->Beginning(game)};
    if (own == nullptr || !own->has_ended()) return {};
    return {parts_.hooks().turn->Ending(game, own->ended())};
  }

  std::vector<v1::Balance> Holdings(const Context& context) const override {
    const GameView game(parts_, context);
    return FromEach(parts_, [&](const Part& part) {
      std::vector<v1::Balance> holdings = part.Holdings(game);
      if (&part == &parts_.system()) AddArmyHoldings(game, holdings);
      return holdings;
    });
  }

  Discrepancies AuditEvent(const v1::PlayEvent& event, const Context& context) const override {
    return FromEach(parts_,
                    [&](const Part& part) { return part.AuditEvent({parts_, context}, event); });
  }

  Discrepancies AuditState(const Context& context) const override {
    const GameView game(parts_, context);
    Discrepancies found = FromEach(parts_, [&](const Part& part) { return part.AuditState(game); });
    AuditArmyAccounts(game, found);
    return found;
  }

  const AmendmentRules* amendment_rules() const override { return this; }

  std::optional<Any> AcceptanceOf(const Any& command, const Context& context) const override {
    return battles::AcceptanceOf(command, context.actor.seat());
  }

  absl::Status CheckNotOverruled(const v1::Entry& before, const v1::Play& after,
                                 const Context& context) const override {
    return battles::CheckNotOverruled({parts_, context}, before, after);
  }

  std::optional<Any> SettlementAfter(const v1::Entry& before,
                                     const v1::Play& after) const override {
    return battles::SettlementAfter(before, after);
  }

  std::vector<int64_t> SourcesOf(const v1::PlayEvent& event, EarlierEntries earlier,
                                 const Context& context) const override {
    return battles::SourcesOf({parts_, context}, event, earlier);
  }

  const ScenarioLink* scenario_link() const override { return this; }

  absl::StatusOr<std::string> BattleIdOf(const std::string& battle,
                                         const Context& context) const override {
    return BattleIdIn({parts_, context}, battle);
  }

  absl::StatusOr<BattleSetup> BattleSetupOf(const std::string& battle,
                                            const Context& context) const override {
    return BattleSetupIn({parts_, context}, battle);
  }

  absl::StatusOr<v1::Order> ReportOf(const Outcome& outcome, const Arguments& more,
                                     const Context& context) const override {
    return ReportIn({parts_, context}, outcome, more);
  }

  bool IsScenario() const override { return parts_.hooks().scenario != nullptr; }

  absl::Status SetUpFrom(const BattleSetup& setup, const std::string& attacker,
                         v1::Settings& settings) const override {
    return parts_.hooks().scenario->SetUpFrom(setup, attacker, settings);
  }

  std::optional<Outcome> OutcomeOf(const Context& context) const override {
    return IsScenario() ? parts_.hooks().scenario->OutcomeOf({parts_, context}) : std::nullopt;
  }

 private:
  const Parts& PresentParts(const Context& context) const {
    const Game* present = context.amending == nullptr ? nullptr : &context.amending->present;
    const auto* composite = dynamic_cast<const CompositeGame*>(present);
    return composite == nullptr ? parts_ : composite->parts_;
  }

  // That the verb cannot be given now says more than what is wrong with its fields.
  absl::StatusOr<TypedCommand> Read(const v1::Order& order, const Verb& verb,
                                    const Context& context, int edition,
                                    bool stored = false) const {
    const CheckContext check(parts_, trials_.get(), context, verb, edition, stored);
    RETURN_IF_ERROR(CheckAvailable(verb, check.game()));
    ASSIGN_OR_RETURN(PartialCommand given, PartialCommand::From(order, verb, check.game()));
    RETURN_IF_ERROR(given.CheckComplete());
    return TypedCommand{&verb, std::make_shared<PartialCommand>(std::move(given)), edition};
  }

  // A stored command is read again, because after an amendment what it names may not be there.
  absl::StatusOr<TypedCommand> TypedFrom(const ParsedCommand& parsed,
                                         const Context& context) const {
    if (const auto* typed = std::any_cast<TypedCommand>(&parsed.typed)) return *typed;
    v1::Order order;
    *order.mutable_command() = parsed.packed;
    ASSIGN_OR_RETURN(const Verb* verb, parts_.FindVerb(order));
    return Read(order, *verb, context, EditionOf(parsed.packed), /*stored=*/true);
  }

  // The cache is emptied too, or a checkpoint that shares it would keep the trial for good.
  void DropTrials() {
    if (trials_ != nullptr) std::exchange(trials_, nullptr)->Keep(nullptr);
  }

  Parts parts_;
  // Shared with the copies that differ only in their sealed orders. Null until there are any.
  std::shared_ptr<orders::TrialCache> trials_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Game>> Compose(std::vector<std::unique_ptr<Part>> parts,
                                              const v1::Settings& settings,
                                              const Rulebook& rulebook) {
  auto composite = std::make_unique<CompositeGame>(std::move(parts), rulebook);
  RETURN_IF_ERROR(composite->Configure(settings));
  return composite;
}

absl::Status CheckComposition(std::vector<std::unique_ptr<Part>> parts,
                              const v1::Settings& settings, const Rulebook& rulebook) {
  Parts composite(std::move(parts), rulebook);
  return ConfigureAndCheck(composite, settings);
}

absl::Status CheckOwnSettings(const Parts& parts, const v1::Settings& settings) {
  if (settings.ByteSizeLong() > limits::kSettingsBytes) {
    return Refuse("TOO_LONG", "the settings would be larger than ",
                  InBinaryUnits(limits::kSettingsBytes));
  }
  Parts changed(parts);
  RETURN_IF_ERROR(CompositeGame::AddNewModules(settings, changed));
  RETURN_IF_ERROR(ConfigureAndCheck(changed, settings));
  for (const auto& part : parts.all()) RETURN_IF_ERROR(part->CheckOwnChange(settings));
  return absl::OkStatus();
}

}  // namespace muster::rules
