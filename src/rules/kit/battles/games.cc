#include "rules/kit/battles/games.h"

#include "rules/kit/battles/verbs.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::battles {
namespace {

absl::Status CheckNotCounted(const GameView& game, const Battle& battle, int game_number) {
  RETURN_IF_ERROR(CheckRange("game", game_number, 1, battle.games));
  if (!battle.HasCounted(game_number)) return absl::OkStatus();
  return Refuse("GAME_COUNTED", "game ", game_number, " of ", TitleOf(game, battle), " has counted")
      .Rule(kReportingRule)
      .Field("game")
      .TryTyping("muster table sheets");
}

// ", or game=2 if yours is another game".
std::string OrAnotherGame(const Battle& battle) {
  const int game_number = battle.FirstUnreported();
  return game_number > battle.games
             ? ""
             : absl::StrCat(", or game=", game_number, " if yours is another game");
}

bool MustBeAnswered(const GameView& game, const Report& report) {
  return !report.contested && !report.agreed.contains(game.seat());
}

absl::Status AnswerItFirst(const GameView& game, const Battle& battle, const Report& report) {
  return Refuse("ALREADY_REPORTED", GameTitleOf(game, battle, report),
                " has a report for you to confirm or contest")
      .Rule(kReportingRule)
      .TryTyping("muster do confirm battle=", battle.id,
                 battle.games > 1 ? absl::StrCat(" game=", report.result.game_number) : "",
                 OrAnotherGame(battle));
}

absl::Status SayWhetherToReplace(const GameView& game, const Battle& battle, const Report& report) {
  return Refuse("GAME_NEEDED", "say whether this replaces ", ReportInWords(game, battle, report))
      .Rule(kReportingRule)
      .Field("game")
      .TryTyping("game=", report.result.game_number, " to replace it", OrAnotherGame(battle));
}

bool IsAuthor(const GameView& game, const Report& report) {
  return report.seat == game.seat() && report.result.author == game.context().actor.member();
}

// The log does not say who made a report under the original edition, only for which seat.
bool MayBeAuthor(const GameView& game, const Report& report) {
  return IsAuthor(game, report) || (report.seat == game.seat() && report.result.author.empty());
}

// Once a report is contested, another side may put its own account of that game in its place.
absl::Status CheckMayReplace(const GameView& game, const Battle& battle, const Report& report,
                             bool named) {
  const bool referee = game.context().actor.role() == v1::ROLE_REFEREE;
  if (referee && named) return absl::OkStatus();
  if (MustBeAnswered(game, report)) return AnswerItFirst(game, battle, report);
  const bool objects = report.contested && report.seat != game.seat();
  if (IsAuthor(game, report) || objects) return absl::OkStatus();
  if (referee || MayBeAuthor(game, report)) {
    return named ? absl::OkStatus() : SayWhetherToReplace(game, battle, report);
  }
  return Refuse("NOT_YOUR_REPORT", "only its author or a referee may replace ",
                ReportInWords(game, battle, report))
      .Rule(kReportingRule)
      .Try("asking one of them",
           battle.FirstUnreported() > battle.games
               ? ""
               : absl::StrCat(", or reporting yours as game ", battle.FirstUnreported()));
}

// Beside a team-mate's report it is another game. Beside one's own it could be a correction, and
// beside an opponent's it could be the same game told twice.
absl::StatusOr<int> FurtherGame(const GameView& game, const Battle& battle) {
  for (const Report& report : battle.reports) {
    if (MustBeAnswered(game, report)) return AnswerItFirst(game, battle, report);
    if (MayBeAuthor(game, report) || !report.agreed.contains(game.seat())) {
      return SayWhetherToReplace(game, battle, report);
    }
  }
  if (battle.FirstUnreported() <= battle.games) return battle.FirstUnreported();
  return Refuse("ALL_REPORTED", "all ", battle.games, " games of ", TitleOf(game, battle),
                " are reported, and only its author or a referee may replace a report")
      .Rule(kReportingRule)
      .TryTyping("muster table sheets");
}

absl::Status SayWhichToAnswer(const GameView& game, const Battle& battle,
                              const std::vector<const Report*>& reports) {
  std::vector<std::string> accounts;
  std::vector<std::string> fields;
  for (const Report* report : reports) {
    accounts.push_back(ReportInWords(game, battle, *report));
    fields.push_back(absl::StrCat("game=", report->result.game_number));
  }
  return Refuse("GAME_NEEDED", "say which game you mean: ", Listed(accounts, "or"))
      .Rule(kReportingRule)
      .Field("game")
      .TryTyping(Listed(fields, "or"));
}

}  // namespace

absl::StatusOr<int> GameToReport(const GameView& game, const Battle& battle, NamedGame named) {
  if (!named && game.edition() == kOriginalEdition) {
    if (battle.reports.empty() || !MustBeAnswered(game, battle.reports.front())) return 0;
    return AnswerItFirst(game, battle, battle.reports.front());
  }
  if (!named && battle.games > 1) return FurtherGame(game, battle);
  const int game_number = named.value_or(1);
  RETURN_IF_ERROR(CheckNotCounted(game, battle, game_number));
  if (const Report* report = battle.ReportOf(game_number)) {
    RETURN_IF_ERROR(CheckMayReplace(game, battle, *report, named.has_value()));
  }
  return game_number;
}

absl::StatusOr<const Report*> ReportToAnswer(const GameView& game, const Battle& battle,
                                             const std::string& seat, NamedGame named) {
  RETURN_IF_ERROR(CheckUndecided(game, battle));
  if (named) RETURN_IF_ERROR(CheckNotCounted(game, battle, *named));
  if (named ? battle.ReportOf(*named) == nullptr : battle.reports.empty()) {
    return Refuse("NOT_REPORTED", named ? absl::StrCat("game ", *named, " of ") : "",
                  TitleOf(game, battle), " has no report yet")
        .Rule(kReportingRule)
        .TryTyping("muster do report battle=", battle.id, " winner=...");
  }
  if (!seat.empty() && battle.SideOf(seat) == nullptr) {
    return Refuse("NOT_IN_BATTLE", NotInWords(game, battle, seat));
  }
  std::vector<const Report*> waiting;
  for (const Report& report : battle.reports) {
    if (named && report.result.game_number != *named) continue;
    if (!report.agreed.contains(seat)) waiting.push_back(&report);
  }
  if (waiting.size() == 1) return waiting.front();
  if (!waiting.empty()) return SayWhichToAnswer(game, battle, waiting);
  return Refuse("ALREADY_AGREED", game.NameOf(seat), " already stands by the report of ",
                TitleOf(game, battle), ", which waits for the other side")
      .Rule(kReportingRule)
      .TryTyping("muster status");
}

int GameInEvents(const Battle& battle, const Report& report) {
  return battle.reports.size() > 1 ? report.result.game_number : 0;
}

absl::Status CheckBestGame(const Battle& battle, NamedGame named, GameCheck check) {
  absl::Status verdict = check(named);
  for (int game_number = 1; !named && !verdict.ok() && game_number <= battle.games; ++game_number) {
    if (check(game_number).ok()) return absl::OkStatus();
  }
  return verdict;
}

void OfferGameField(const GameView& game, const Battle& battle, NamedGame named, GameCheck check,
                    FormBuilder& form) {
  const bool needed = !check(std::nullopt).ok();
  if (battle.games == 1 && !needed && !named) return form.Omit("game");
  form.Range("game", 1, battle.games);
  for (int game_number = 1; game_number <= battle.games; ++game_number) {
    if (!check(game_number).ok()) continue;
    const Report* report = battle.ReportOf(game_number);
    form.Choice("game", {absl::StrCat(game_number), report ? ReportInWords(game, battle, *report)
                                                           : absl::StrCat("game ", game_number)});
    if (needed) form.Require("game");
  }
}

}  // namespace muster::rules::battles
