// Rounds and their phases. A round is a turn of the ledger. A referee moves play on, or else the
// club's rules do.

#include <algorithm>

#include "absl/time/civil_time.h"
#include "base/status.h"
#include "rules/club/rules.h"
#include "rules/club/scripted/hooks.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/view/builders.h"

namespace muster::rules::club {
namespace {

// Blank for one that the settings do not list.
const pb::Round& RoundNumbered(const GameView& game, int number) {
  const auto& rounds = SettingsOf(game).rounds();
  return number >= 1 && number <= rounds.size() ? rounds[number - 1]
                                                : pb::Round::default_instance();
}

Deadline EndOfDay(const std::string& text) {
  const std::optional<absl::CivilDay> day = DayOf(text);
  if (!day) return std::nullopt;
  return absl::FromCivil(*day + 1, absl::UTCTimeZone()) - absl::Seconds(1);
}

bool DeclaresRounds(const pb::Settings& settings) {
  return !settings.rounds().empty() || !settings.phases().empty() || settings.last_round() > 0 ||
         !settings.on().round_start().empty() || !settings.on().round_end().empty() ||
         std::ranges::any_of(settings.actions(), [](const pb::Action& action) {
           return action.sealed() || action.has_per_round();
         });
}

bool IsLastRound(const GameView& game) {
  return SettingsOf(game).last_round() > 0 && game.turn() >= SettingsOf(game).last_round();
}

std::optional<Question> PresentRound(const GameView& game, const pb::NextRound&) {
  return Question{absl::StrCat(game.turn()), absl::StrCat("round ", game.turn())};
}

std::optional<Question> PhaseThatEnds(const GameView& game, const pb::NextPhase&) {
  const std::string& phase = StateOf(game).phase;
  return Question{PairKey(absl::StrCat(game.turn()), phase),
                  absl::StrCat("the ", NameOrId("", phase), " phase of round ", game.turn())};
}

// Null if there is none, or the present one is the last.
const pb::Phase* NextPhaseOf(const GameView& game) {
  const auto& phases = SettingsOf(game).phases();
  const auto present = std::ranges::find(phases, StateOf(game).phase, &pb::Phase::id);
  const auto next = present == phases.end() ? phases.begin() : present + 1;
  return next == phases.end() ? nullptr : &*next;
}

// Gives false if the rules failed to say.
bool EndIfWon(GameUpdate& update) {
  if (!Club::In(update).program().empty()) EndIfWonOnPoints(update);  // A script may award them.
  return EndIfWonByTheRules(update);
}

std::string OccasionOf(const GameView& game, const std::string& what) {
  return absl::StrCat("round ", game.turn(), " / ", what);
}

void BeginPhase(GameUpdate& update, const pb::Phase* phase) {
  if (update.ended()) return;
  if (phase != nullptr) {
    auto began = Make<pb::PhaseBegan>({.phase = phase->id()});
    SetDue(update, phase->days(), began);
    update.EmitPublic(began);
    RunHook(update, phase->on_start(), OccasionOf(update, phase->id()), NameOfRow(*phase));
  } else if (!StateOf(update).phase.empty() || StateOf(update).due) {
    update.EmitPublic(pb::PhaseBegan());
  }
  BeginGoes(update);
}

void EndPhase(GameUpdate& update) {
  if (const pb::Phase* phase = PresentPhase(update))
    RunHook(update, phase->on_end(), OccasionOf(update, phase->id() + " ends"), NameOfRow(*phase));
  EndIfWon(update);
}

// Only `close-phase` takes in the orders that have not been sent.
absl::Status CheckNoOrdersAwaited(const GameView& game) {
  if (!IsGatheringOrders(game)) return absl::OkStatus();
  return Refuse("ORDERS_AWAITED", "sealed orders are still being given")
      .TryTyping("muster do close-phase");
}

absl::Status CheckHasNextPhase(const GameView& game) {
  if (NextPhaseOf(game) != nullptr) return CheckNoOrdersAwaited(game);
  return Refuse("WRONG_PHASE", "this round has no further phase").TryTyping("muster do next-round");
}

void NextPhase(GameUpdate& update, const pb::NextPhase&) {
  EndPhase(update);
  BeginPhase(update, NextPhaseOf(update));
}

absl::Status CheckMayEndRound(const GameView& game) {
  RETURN_IF_ERROR(CheckNoOrdersAwaited(game));
  return IsLastRound(game) ? CheckNoReportWaits(game) : absl::OkStatus();
}

void NextRound(GameUpdate& update, const pb::NextRound&) {
  EndPhase(update);
  RunHook(update, SettingsOf(update).on().round_end(), OccasionOf(update, "the end"));
  EndIfWon(update);
  if (update.ended()) return;
  if (IsLastRound(update)) return EndByStandings(update, "last-round");
  ExpireCurrencies(update);
  update.BeginTurn();
  PayAllowances(update);
  OpenRound(update);
}

// Gives whether it could.
bool MoveOn(GameUpdate& update) {
  if (NextPhaseOf(update) == nullptr && !CheckMayEndRound(update).ok()) return false;
  const std::pair before(update.turn(), StateOf(update).phase);
  NextPhaseOf(update) == nullptr ? NextRound(update, {}) : NextPhase(update, {});
  return before != std::pair(update.turn(), StateOf(update).phase);
}

bool AwaitsPlayers(const GameView& game) {
  const pb::Phase* phase = PresentPhase(game);
  if (IsGatheringOrders(game)) return true;
  if (phase == nullptr) return false;
  return (!phase->order().empty() && !StateOf(game).goes.empty()) ||
         (!phase->ends_when().empty() && !StateOf(game).choices.empty());
}

}  // namespace

std::optional<absl::CivilDay> DayOf(const std::string& text) {
  constexpr int kFirstYear = 2000;
  constexpr int kLastYear = 2999;
  absl::CivilDay day;
  if (!absl::ParseCivilTime(text, &day) || day.year() < kFirstYear || day.year() > kLastYear)
    return std::nullopt;
  return day;
}

std::string RoundTitle(const GameView& game) {
  if (game.turn() <= 1 && !DeclaresRounds(SettingsOf(game))) return "Open play";
  const std::string& name = RoundNumbered(game, game.turn()).name();
  const std::string number = absl::StrCat("Round ", game.turn());
  return name.empty() || SameName(name, number) ? number : absl::StrCat(number, ": ", name);
}

Deadline EndOfRound(const GameView& game) {
  return EndOfDay(RoundNumbered(game, game.turn()).ends());
}

void OpenRound(GameUpdate& update) {
  RunHook(update, SettingsOf(update).on().round_start(), OccasionOf(update, "the start"));
  const auto& phases = SettingsOf(update).phases();
  BeginPhase(update, phases.empty() ? nullptr : &phases[0]);
}

// One command begins one round at most, or rules that await nobody would never stop.
void MoveOnByTheRules(GameUpdate& update) {
  const int round = update.turn();
  while (!update.ended()) {
    orders::Orders::In(update).OpenIfReady(update);
    if (!EndIfWon(update) || update.ended()) return;
    const pb::Phase* phase = PresentPhase(update);
    if (phase == nullptr || phase->ends_when().empty() || AwaitsPlayers(update)) return;
    if (update.turn() > round && NextPhaseOf(update) == nullptr) return;
    if (!Holds(update, phase->ends_when()) || !MoveOn(update)) return;
  }
}

void Club::ApplyDefaultChoices(GameUpdate& update) const { MoveOn(update); }

void AwaitNextPhaseOrRound(const GameView& game, v1::View& view) {
  if (!DeclaresRounds(SettingsOf(game)) || AwaitsPlayers(game)) return;
  // A phase that ends by itself is most likely waiting for these.
  const bool awaits_games =
      Club::In(game).TakesReports() && !battles::Battles::In(game).open().empty();
  const pb::Phase* phase = PresentPhase(game);
  if (phase != nullptr && !phase->ends_when().empty() &&
      (awaits_games || !StateOf(game).challenges.empty()))
    return;
  Deadline due = StateOf(game).due;
  if (!due) due = EndOfRound(game);
  if (!due) due = EndOfDay(RoundNumbered(game, game.turn() + 1).starts());
  if (const pb::Phase* next = NextPhaseOf(game)) {
    return ShowDue(
        game, due,
        Await(view, "", absl::StrCat("begin the ", NameOfRow(*next), " phase"), {"next-phase"}));
  }
  if (!CheckMayEndRound(game).ok()) return;  // The reports that wait come first.
  ShowDue(game, due,
          Await(view, "",
                IsLastRound(game) ? "end the last round"
                                  : absl::StrCat("begin round ", game.turn() + 1),
                {"next-round"}));
}

std::string Club::Beginning(const GameView& game) const {
  if (game.turn() == 1 && !DeclaresRounds(settings())) return "Play is open.";
  const std::string& name = RoundNumbered(game, game.turn()).name();
  return absl::StrCat("Round ", game.turn(), " begins", name.empty() ? "" : ": ", name, ".");
}

void Club::MoveDeadline(GameUpdate& update, absl::Time due) const {
  update.EmitPublic(WithDue(pb::DeadlineMoved(), due));
}

std::vector<Verb> RoundVerbs() {
  return {
      VerbOf<pb::NextPhase>{.giver = v1::GIVER_REFEREE,
                            .available = CheckHasNextPhase,
                            .answers = PhaseThatEnds,
                            .perform = NextPhase},
      VerbOf<pb::NextRound>{.giver = v1::GIVER_REFEREE,
                            .available = CheckMayEndRound,
                            .answers = PresentRound,
                            .perform = NextRound},
  };
}

}  // namespace muster::rules::club
