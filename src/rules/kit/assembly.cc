#include "rules/kit/assembly.h"

#include <optional>

#include "base/names.h"
#include "muster/limits.h"
#include "rules/kit/battles/corrections.h"
#include "rules/kit/calendar.h"
#include "rules/kit/checks.h"
#include "rules/kit/orders/orders.h"
#include "rules/kit/orders/rehearsal.h"
#include "rules/kit/scenario.h"
#include "rules/kit/verb.h"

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
  if (parts.Find<Scenario>() == nullptr) RETURN_IF_ERROR(CheckCalendar(settings));
  RETURN_IF_ERROR(parts.Configure(settings));
  for (const auto& part : parts.all()) RETURN_IF_ERROR(part->CheckSettings(settings));
  return absl::OkStatus();
}

// What each of the parts gives, in one list.
template <typename Ask>
auto FromEach(const Parts& parts, const Ask& ask) {
  decltype(ask(parts.host())) all;
  for (const auto& part : parts.all()) std::ranges::move(ask(*part), std::back_inserter(all));
  return all;
}

// The scene that a verb is judged in. For a sealed order, that follows the seat's earlier ones.
class Stage {
 public:
  Stage(const Parts& parts, const Context& context, const Verb& verb, int edition = kLatestEdition)
      : now_(parts, context) {
    now_.set_edition(edition);
    if (verb.sealing == Sealing::kNever) return;
    const std::vector<orders::Order> earlier = orders::Orders::In(now_).Antecedents(now_);
    if (!earlier.empty()) rehearsal_.emplace(now_, now_.seat(), earlier);
  }

  const Scene& scene() const { return rehearsal_ ? rehearsal_->scene() : now_; }

 private:
  Scene now_;
  std::optional<orders::Rehearsal> rehearsal_;
};

class Assembly final : public Game, public ScenarioLink {
 public:
  explicit Assembly(std::vector<std::unique_ptr<Part>> parts) : parts_(std::move(parts)) {}

  std::unique_ptr<Game> Clone() const override { return std::make_unique<Assembly>(*this); }

  bool Equals(const Game& other) const override {
    const auto* same = dynamic_cast<const Assembly*>(&other);
    return same != nullptr &&
           std::ranges::equal(parts_.all(), same->parts_.all(),
                              [](const auto& a, const auto& b) { return a->Equals(*b); });
  }

  absl::Status Configure(const v1::Settings& settings) override {
    return parts_.Configure(settings);
  }

  absl::Status Apply(const Any& event, const Situation& situation) override {
    if (event.Is<v1::Event>()) return absl::OkStatus();
    return parts_.Apply(event, situation.turn);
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
                     Read(order, *verb, Stage(parts_, context, *verb).scene()));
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
    Play play(parts_, decision);
    ASSIGN_OR_RETURN(const Verb* verb, parts_.FindVerb(order));
    play.set_edition(EditionOf(command));
    const Stage stage(parts_, decision.context(), *verb, play.edition());
    ASSIGN_OR_RETURN(const PartialCommand given, Read(order, *verb, stage.scene()));
    RETURN_IF_ERROR(verb->check(stage.scene(), given.command()));
    if (verb->sealing == Sealing::kNever) {
      verb->perform(play, given.command());
      CarryOn(decision);
    } else {  // Nothing follows from a sealed order until it opens.
      orders::Orders::In(play).Seal(play, *verb, given.command(),
                                    verb->warn(stage.scene(), given.command()));
    }
    return absl::OkStatus();
  }

  v1::Form Offer(const v1::Order& order, const Context& context) const override {
    const absl::StatusOr<const Verb*> verb = parts_.FindVerb(order);
    if (verb.ok()) return Offer::FormOf(order, **verb, Stage(parts_, context, **verb).scene());
    v1::Form form;
    *form.mutable_unavailable() = *form.mutable_problem() = DetailOf(verb.status());
    return form;
  }

  void Start(Decision& decision) const override {
    Play play(parts_, decision);
    for (const auto& part : parts_.all()) part->Start(play);
  }

  absl::Status CheckSettings(const v1::Settings& settings, const Context&) const override {
    Parts changed(parts_);
    RETURN_IF_ERROR(ConfigureAndCheck(changed, settings));
    return parts_.host().CheckChange(changed.host());
  }

  absl::Status CheckAdjustment(const v1::Adjust& adjust, const Context& context) const override {
    const std::vector<v1::Balance> holdings = Holdings(context);
    if (std::ranges::find(holdings, adjust.account(), &v1::Balance::account) == holdings.end()) {
      return Refuse("ACCOUNT_NOT_IN_USE", Quoted(adjust.account()), " is not in use")
          .Try("muster reserves");
    }
    return battles::CheckAdjustment(Scene(parts_, context), adjust);
  }

  void CarryOn(Decision& decision) const override {
    Play play(parts_, decision);
    if (!play.ended()) parts_.host().CarryOn(play);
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

  std::string SealedPhase(const Situation& situation, const std::string& seat) const override {
    if (situation.ended.has_value()) return "";
    for (const auto& part : parts_.all()) {
      if (std::string phase = part->SealedPhase(seat); !phase.empty()) return phase;
    }
    return "";
  }

  std::optional<Question> QuestionOf(const Any& command, const Context& context) const override {
    const orders::Order order(command);
    const absl::StatusOr<const Verb*> verb = parts_.FindVerb(order.command());
    if (!verb.ok()) return std::nullopt;
    const Scene scene(parts_, context);
    if ((*verb)->sealing == Sealing::kNever) return (*verb)->answers(scene, order.command());
    return orders::Orders::In(scene).PhaseAwaiting(scene.seat());
  }

  void Draw(const Context& context, v1::View& view) const override {
    for (const auto& part : parts_.all()) part->Draw(Scene(parts_, context), view);
  }

  void DrawWaiting(const Context& context, v1::View& view) const override {
    for (const auto& part : parts_.all()) part->DrawWaiting(Scene(parts_, context), view);
  }

  Words Describe(const Any& event, const Context& context) const override {
    const Scene scene(parts_, context);
    if (v1::Event own; event.UnpackTo(&own)) {
      return {own.has_ended() ? parts_.host().Ending(scene, own.ended()) : ""};
    }
    const Part* owner = parts_.OwnerOf(event);
    return owner == nullptr ? Words{} : owner->Describe(event, scene);
  }

  std::vector<v1::Balance> Holdings(const Context& context) const override {
    return FromEach(parts_, [&](const Part& part) { return part.Holdings({parts_, context}); });
  }

  Discrepancies AuditEvent(const v1::PlayEvent& event, const Context& context) const override {
    return FromEach(parts_,
                    [&](const Part& part) { return part.AuditEvent({parts_, context}, event); });
  }

  Discrepancies AuditState(const Context& context) const override {
    return FromEach(parts_, [&](const Part& part) { return part.AuditState({parts_, context}); });
  }

  absl::StatusOr<std::string> BattleIdOf(const std::string& battle,
                                         const Context& context) const override {
    return BattleIdIn({parts_, context}, battle);
  }

  absl::StatusOr<Engagement> EngagementOf(const std::string& battle,
                                          const Context& context) const override {
    return EngagementIn({parts_, context}, battle);
  }

  absl::StatusOr<v1::Order> ReportOf(const Outcome& outcome, const Arguments& more,
                                     const Context& context) const override {
    return ReportIn({parts_, context}, outcome, more);
  }

  bool IsScenario() const override { return parts_.Find<Scenario>() != nullptr; }

  absl::Status Seed(const Engagement& engagement, const std::string& attacker,
                    v1::Settings& settings) const override {
    return parts_.Find<Scenario>()->Seed(engagement, attacker, settings);
  }

  std::optional<Outcome> OutcomeOf(const Context& context) const override {
    return IsScenario() ? parts_.Find<Scenario>()->OutcomeOf({parts_, context}) : std::nullopt;
  }

 private:
  // That the verb cannot be given now says more than what is wrong with its fields.
  static absl::StatusOr<PartialCommand> Read(const v1::Order& order, const Verb& verb,
                                             const Scene& scene) {
    RETURN_IF_ERROR(CheckOpen(verb, scene));
    ASSIGN_OR_RETURN(PartialCommand given, PartialCommand::From(order, verb, scene));
    RETURN_IF_ERROR(given.CheckComplete());
    return given;
  }

  Parts parts_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Game>> Assemble(std::vector<std::unique_ptr<Part>> parts,
                                               const v1::Settings& settings) {
  auto game = std::make_unique<Assembly>(std::move(parts));
  RETURN_IF_ERROR(game->Configure(settings));
  return game;
}

absl::Status CheckAssembly(std::vector<std::unique_ptr<Part>> parts, const v1::Settings& settings) {
  Parts game(std::move(parts));
  return ConfigureAndCheck(game, settings);
}

}  // namespace muster::rules
