#include "rules/kit/core/composite_game.h"

#include <optional>

#include "base/name_lookup.h"
#include "muster/limits.h"
#include "rules/kit/audit/army_accounts.h"
#include "rules/kit/battles/corrections.h"
#include "rules/kit/battles/scenario.h"
#include "rules/kit/hooks/scenario.h"
#include "rules/kit/map/armies.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/sealed_orders/trial.h"
#include "rules/kit/time/calendar.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/verb.h"
#include "rules/kit/view/builders.h"

namespace muster::rules {
namespace {

using google::protobuf::Any;

absl::Status CheckSeats(const v1::Settings& settings) {
  RETURN_IF_ERROR(CheckRange("seats", settings.seats_size(), 2, limits::kSeats));
  RETURN_IF_ERROR(CheckIds("seats", settings.seats()));
  for (const v1::Seat& seat : settings.seats()) {
    RETURN_IF_ERROR(CheckLabel(absl::StrCat("seats.", seat.id(), ".name"), seat.name()));
  }
  return absl::OkStatus();
}

absl::Status ConfigureAndCheck(Parts& parts, const v1::Settings& settings) {
  RETURN_IF_ERROR(CheckSeats(settings));
  if (parts.hooks().scenario == nullptr) RETURN_IF_ERROR(CheckCalendar(settings));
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
  CheckContext(const Parts& parts, const Context& context, const Verb& verb,
               int edition = kLatestEdition)
      : now_(parts, context) {
    now_.set_edition(edition);
    if (verb.sealing == Sealing::kNever) return;
    const std::vector<orders::Order> earlier = orders::Orders::In(now_).EarlierOrders(now_);
    if (!earlier.empty()) trial_.emplace(now_, now_.seat(), earlier);
  }

  const GameView& game() const { return trial_ ? trial_->game() : now_; }

 private:
  GameView now_;
  std::optional<orders::Trial> trial_;
};

class CompositeGame final : public Game, public ScenarioLink {
 public:
  explicit CompositeGame(std::vector<std::unique_ptr<Part>> parts) : parts_(std::move(parts)) {}

  std::unique_ptr<Game> Clone() const override { return std::make_unique<CompositeGame>(*this); }

  bool Equals(const Game& other) const override {
    const auto* same = dynamic_cast<const CompositeGame*>(&other);
    return same != nullptr &&
           std::ranges::equal(parts_.all(), same->parts_.all(),
                              [](const auto& a, const auto& b) { return a->Equals(*b); });
  }

  absl::Status Configure(const v1::Settings& settings) override {
    return parts_.Configure(settings);
  }

  absl::Status Apply(const Any& event, const LedgerState& ledger_state) override {
    if (event.Is<v1::Event>()) return absl::OkStatus();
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

  absl::StatusOr<Any> Parse(const v1::Order& order, const Context& context) const override {
    ASSIGN_OR_RETURN(const Verb* verb, parts_.FindVerb(order));
    ASSIGN_OR_RETURN(const PartialCommand given,
                     Read(order, *verb, CheckContext(parts_, context, *verb).game()));
    const auto envelope = Wrap(given.command(), "Command");
    SetLatestEdition(*envelope);
    Any command;
    command.PackFrom(*envelope);
    return command;
  }

  absl::Status Decide(const Any& command, Decision& decision) const override {
    // It is read again, because after an amendment what it names may no longer be there.
    v1::Order order;
    *order.mutable_command() = command;
    GameUpdate update(parts_, decision);
    ASSIGN_OR_RETURN(const Verb* verb, parts_.FindVerb(order));
    update.set_edition(EditionOf(command));
    const CheckContext check_context(parts_, decision.context(), *verb, update.edition());
    ASSIGN_OR_RETURN(const PartialCommand given, Read(order, *verb, check_context.game()));
    RETURN_IF_ERROR(verb->check(check_context.game(), given.command()));
    if (verb->sealing == Sealing::kNever) {
      verb->perform(update, given.command());
      RunAutomaticSteps(decision);
    } else {  // Nothing follows from a sealed order until it opens.
      orders::Orders::In(update).Seal(update, *verb, given.command(),
                                      verb->warn(check_context.game(), given.command()));
    }
    return absl::OkStatus();
  }

  v1::Form FormFor(const v1::Order& order, const Context& context) const override {
    const absl::StatusOr<const Verb*> verb = parts_.FindVerb(order);
    if (verb.ok())
      return FormBuilder::FormOf(order, **verb, CheckContext(parts_, context, **verb).game());
    v1::Form form;
    *form.mutable_unavailable() = *form.mutable_problem() = DetailOf(verb.status());
    return form;
  }

  void Start(Decision& decision) const override {
    GameUpdate update(parts_, decision);
    for (const auto& part : parts_.all()) part->Start(update);
  }

  absl::Status CheckSettings(const v1::Settings& settings, const Context&) const override {
    Parts changed(parts_);
    RETURN_IF_ERROR(ConfigureAndCheck(changed, settings));
    for (const auto& part : parts_.all()) RETURN_IF_ERROR(part->CheckChange(settings));
    return absl::OkStatus();
  }

  absl::Status CheckAdjustment(const v1::Adjust& adjust, const Context& context) const override {
    const std::vector<v1::Balance> holdings = Holdings(context);
    if (std::ranges::find(holdings, adjust.account(), &v1::Balance::account) == holdings.end()) {
      return Refuse("ACCOUNT_NOT_IN_USE", Quoted(adjust.account()), " is not in use")
          .Try("muster reserves");
    }
    return battles::CheckAdjustment(GameView(parts_, context), adjust);
  }

  void RunAutomaticSteps(Decision& decision) const override {
    GameUpdate update(parts_, decision);
    if (!update.ended()) parts_.hooks().turn->RunAutomaticSteps(update);
  }

  std::optional<Any> AcceptanceOf(const Any& command, const v1::Actor& actor) const override {
    return battles::AcceptanceOf(command, actor.seat());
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
    if ((*verb)->sealing == Sealing::kNever) return (*verb)->answers(game, order.command());
    return orders::Orders::In(game).PhaseAwaiting(game.seat());
  }

  void Render(const Context& context, v1::View& view) const override {
    for (const auto& part : parts_.all()) part->Render(GameView(parts_, context), view);
    AddPages(view, !context.ledger_state.books.totals().empty() || !Holdings(context).empty());
  }

  void RenderWaiting(const Context& context, v1::View& view) const override {
    for (const auto& part : parts_.all()) part->RenderWaiting(GameView(parts_, context), view);
  }

  Description Describe(const Any& event, const Context& context) const override {
    const GameView game(parts_, context);
    if (v1::Event own; event.UnpackTo(&own)) {
      return {own.has_ended() ? parts_.hooks().turn->Ending(game, own.ended()) : ""};
    }
    const Part* owner = parts_.OwnerOf(event);
    return owner == nullptr ? Description{} : owner->Describe(event, game);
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
  // That the verb cannot be given now says more than what is wrong with its fields.
  static absl::StatusOr<PartialCommand> Read(const v1::Order& order, const Verb& verb,
                                             const GameView& game) {
    RETURN_IF_ERROR(CheckAvailable(verb, game));
    ASSIGN_OR_RETURN(PartialCommand given, PartialCommand::From(order, verb, game));
    RETURN_IF_ERROR(given.CheckComplete());
    return given;
  }

  Parts parts_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Game>> Compose(std::vector<std::unique_ptr<Part>> parts,
                                              const v1::Settings& settings) {
  auto composite = std::make_unique<CompositeGame>(std::move(parts));
  RETURN_IF_ERROR(composite->Configure(settings));
  return composite;
}

absl::Status CheckComposition(std::vector<std::unique_ptr<Part>> parts,
                              const v1::Settings& settings) {
  Parts composite(std::move(parts));
  return ConfigureAndCheck(composite, settings);
}

}  // namespace muster::rules
