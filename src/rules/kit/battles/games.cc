#include "rules/kit/battles/games.h"

#include "base/words.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/checks.h"

namespace muster::rules::battles {
namespace {

absl::Status CheckNotCounted(const Scene& scene, const Battle& battle, int game) {
  RETURN_IF_ERROR(CheckRange("game", game, 1, battle.games));
  if (!battle.HasCounted(game)) return absl::OkStatus();
  return Refuse("GAME_COUNTED", "game ", game, " of ", TitleOf(scene, battle), " has counted")
      .Rule(kReportingRule)
      .Field("game")
      .Try("muster table sheets");
}

// ", or game=2 if yours is another game".
std::string OrAnotherGame(const Battle& battle) {
  const int game = battle.FirstUnreported();
  return game > battle.games ? "" : absl::StrCat(", or game=", game, " if yours is another game");
}

bool MustBeAnswered(const Scene& scene, const Report& report) {
  return !report.contested && !report.agreed.contains(scene.seat());
}

absl::Status AnswerItFirst(const Scene& scene, const Battle& battle, const Report& report) {
  return Refuse("ALREADY_REPORTED", GameTitleOf(scene, battle, report),
                " has a report for you to confirm or contest")
      .Rule(kReportingRule)
      .Try("muster do confirm battle=", battle.id,
           battle.games > 1 ? absl::StrCat(" game=", report.result.game) : "",
           OrAnotherGame(battle));
}

absl::Status SayWhetherToReplace(const Scene& scene, const Battle& battle, const Report& report) {
  return Refuse("GAME_NEEDED", "say whether this replaces ", ReportInWords(scene, battle, report))
      .Rule(kReportingRule)
      .Field("game")
      .Try("game=", report.result.game, " to replace it", OrAnotherGame(battle));
}

bool IsAuthor(const Scene& scene, const Report& report) {
  return report.seat == scene.seat() && report.result.author == scene.context().actor.member();
}

// The log does not say who made a report under the original edition, only for which seat.
bool MayBeAuthor(const Scene& scene, const Report& report) {
  return IsAuthor(scene, report) || (report.seat == scene.seat() && report.result.author.empty());
}

// Once a report is contested, another side may put its own account of that game in its place.
absl::Status CheckMayReplace(const Scene& scene, const Battle& battle, const Report& report,
                             bool named) {
  const bool referee = scene.context().actor.role() == v1::ROLE_REFEREE;
  if (referee && named) return absl::OkStatus();
  if (MustBeAnswered(scene, report)) return AnswerItFirst(scene, battle, report);
  const bool objects = report.contested && report.seat != scene.seat();
  if (IsAuthor(scene, report) || objects) return absl::OkStatus();
  if (referee || MayBeAuthor(scene, report)) {
    return named ? absl::OkStatus() : SayWhetherToReplace(scene, battle, report);
  }
  return Refuse("NOT_YOUR_REPORT", "only its author or a referee may replace ",
                ReportInWords(scene, battle, report))
      .Rule(kReportingRule)
      .Try("asking one of them", OrAnotherGame(battle));
}

// Beside a team-mate's report it is another game. Beside one's own it could be a correction, and
// beside an opponent's it could be the same game told twice.
absl::StatusOr<int> FurtherGame(const Scene& scene, const Battle& battle) {
  for (const Report& report : battle.reports) {
    if (MustBeAnswered(scene, report)) return AnswerItFirst(scene, battle, report);
    if (MayBeAuthor(scene, report) || !report.agreed.contains(scene.seat())) {
      return SayWhetherToReplace(scene, battle, report);
    }
  }
  if (battle.FirstUnreported() <= battle.games) return battle.FirstUnreported();
  return Refuse("ALL_REPORTED", "all ", battle.games, " games of ", TitleOf(scene, battle),
                " are reported, and only its author or a referee may replace a report")
      .Rule(kReportingRule)
      .Try("muster table sheets");
}

absl::Status SayWhichToAnswer(const Scene& scene, const Battle& battle,
                              const std::vector<const Report*>& reports) {
  std::vector<std::string> accounts;
  std::vector<std::string> fields;
  for (const Report* report : reports) {
    accounts.push_back(ReportInWords(scene, battle, *report));
    fields.push_back(absl::StrCat("game=", report->result.game));
  }
  return Refuse("GAME_NEEDED", "say which game you mean: ", Listed(accounts, "or"))
      .Rule(kReportingRule)
      .Field("game")
      .Try(Listed(fields, "or"));
}

}  // namespace

absl::StatusOr<int> GameToReport(const Scene& scene, const Battle& battle, NamedGame named) {
  if (!named && scene.edition() == kOriginalEdition) {
    if (battle.reports.empty() || !MustBeAnswered(scene, battle.reports.front())) return 0;
    return AnswerItFirst(scene, battle, battle.reports.front());
  }
  if (!named && battle.games > 1) return FurtherGame(scene, battle);
  const int game = named.value_or(1);
  RETURN_IF_ERROR(CheckNotCounted(scene, battle, game));
  if (const Report* report = battle.ReportOf(game)) {
    RETURN_IF_ERROR(CheckMayReplace(scene, battle, *report, named.has_value()));
  }
  return game;
}

absl::StatusOr<const Report*> ReportToAnswer(const Scene& scene, const Battle& battle,
                                             const std::string& seat, NamedGame named) {
  RETURN_IF_ERROR(CheckUndecided(scene, battle));
  if (named) RETURN_IF_ERROR(CheckNotCounted(scene, battle, *named));
  if (named ? battle.ReportOf(*named) == nullptr : battle.reports.empty()) {
    return Refuse("NOT_REPORTED", named ? absl::StrCat("game ", *named, " of ") : "",
                  TitleOf(scene, battle), " has no report yet")
        .Rule(kReportingRule)
        .Try("muster do report battle=", battle.id, " winner=...");
  }
  if (!seat.empty() && battle.SideOf(seat) == nullptr) {
    return Refuse("NOT_IN_BATTLE", scene.NameOf(seat), " has no army in ", TitleOf(scene, battle));
  }
  std::vector<const Report*> waiting;
  for (const Report& report : battle.reports) {
    if (named && report.result.game != *named) continue;
    if (!report.agreed.contains(seat)) waiting.push_back(&report);
  }
  if (waiting.size() == 1) return waiting.front();
  if (!waiting.empty()) return SayWhichToAnswer(scene, battle, waiting);
  return Refuse("ALREADY_AGREED", scene.NameOf(seat), " already stands by the report of ",
                TitleOf(scene, battle), ", which waits for the other side")
      .Rule(kReportingRule)
      .Try("muster status");
}

int GameInEvents(const Battle& battle, const Report& report) {
  return battle.reports.size() > 1 ? report.result.game : 0;
}

absl::Status CheckBestGame(const Battle& battle, NamedGame named, GameCheck check) {
  absl::Status verdict = check(named);
  for (int game = 1; !named && !verdict.ok() && game <= battle.games; ++game) {
    if (check(game).ok()) return absl::OkStatus();
  }
  return verdict;
}

void OfferGameField(const Scene& scene, const Battle& battle, NamedGame named, GameCheck check,
                    Offer& form) {
  const bool needed = !check(std::nullopt).ok();
  if (battle.games == 1 && !needed && !named) return form.Omit("game");
  form.Range("game", 1, battle.games);
  for (int game = 1; game <= battle.games; ++game) {
    if (!check(game).ok()) continue;
    const Report* report = battle.ReportOf(game);
    form.Choice("game", {absl::StrCat(game), report ? ReportInWords(scene, battle, *report)
                                                    : absl::StrCat("game ", game)});
    if (needed) form.Require("game");
  }
}

}  // namespace muster::rules::battles
