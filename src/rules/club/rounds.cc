// Rounds and their phases. A round is a turn of the ledger, and a referee moves play on.

#include <algorithm>

#include "absl/time/civil_time.h"
#include "rules/club/rules.h"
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
  return !settings.rounds().empty() || !settings.phases().empty() || settings.last_round() > 0;
}

bool IsLastRound(const GameView& game) {
  return SettingsOf(game).last_round() > 0 && game.turn() >= SettingsOf(game).last_round();
}

std::optional<Question> PresentRound(const GameView& game, const pb::NextRound&) {
  return Question{absl::StrCat(game.turn()), absl::StrCat("round ", game.turn())};
}

std::optional<Question> PresentPhase(const GameView& game, const pb::NextPhase&) {
  const std::string& phase = StateOf(game).phase;
  return Question{PairKey(absl::StrCat(game.turn()), phase),
                  absl::StrCat("the ", NameOrId("", phase), " phase of round ", game.turn())};
}

absl::Status CheckHasNextPhase(const GameView& game) {
  if (NextPhaseOf(game) != nullptr) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "this round has no further phase").Try("muster do next-round");
}

void NextPhase(GameUpdate& update, const pb::NextPhase&) {
  BeginPhase(update, NextPhaseOf(update));
}

absl::Status CheckMayEndRound(const GameView& game) {
  return IsLastRound(game) ? CheckNoReportWaits(game) : absl::OkStatus();
}

void NextRound(GameUpdate& update, const pb::NextRound&) {
  if (IsLastRound(update)) return EndByStandings(update, "last-round");
  ExpireCurrencies(update);
  update.BeginTurn();
  PayAllowances(update);
  const auto& phases = SettingsOf(update).phases();
  BeginPhase(update, phases.empty() ? nullptr : &phases[0]);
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

const pb::Phase* NextPhaseOf(const GameView& game) {
  const auto& phases = SettingsOf(game).phases();
  const auto present = std::ranges::find(phases, StateOf(game).phase, &pb::Phase::id);
  const auto next = present == phases.end() ? phases.begin() : present + 1;
  return next == phases.end() ? nullptr : &*next;
}

void BeginPhase(GameUpdate& update, const pb::Phase* phase) {
  if (phase == nullptr && StateOf(update).phase.empty() && !StateOf(update).due) return;
  pb::PhaseBegan began;
  if (phase != nullptr) {
    began.set_phase(phase->id());
    SetDue(update, phase->days(), began);
  }
  update.EmitPublic(began);
}

void AwaitNextPhaseOrRound(const GameView& game, v1::View& view) {
  if (!DeclaresRounds(SettingsOf(game))) return;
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
                            .answers = PresentPhase,
                            .perform = NextPhase},
      VerbOf<pb::NextRound>{.giver = v1::GIVER_REFEREE,
                            .available = CheckMayEndRound,
                            .answers = PresentRound,
                            .perform = NextRound},
  };
}

}  // namespace muster::rules::club
