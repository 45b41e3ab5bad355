// One side reports a game, for the others to answer.

#include "base/name_lookup.h"
#include "rules/kit/battles/fallen.h"
#include "rules/kit/battles/players.h"
#include "rules/kit/battles/questions.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::battles {
namespace {

absl::Status CheckMayReport(const GameView& game, const Battle& battle, NamedGame game_number) {
  ASSIGN_OR_RETURN(const Side* side, OwnSide(game, battle));
  RETURN_IF_ERROR(GameToReport(game, battle, game_number).status());
  return CheckFitToFight(game, *side);
}

absl::StatusOr<Result> ReadReport(const GameView& game, const pb::Report& report) {
  const Battle& battle = Battles::In(game).Get(report.battle());
  RETURN_IF_ERROR(CheckMayReport(game, battle, GameNamedBy(report)));
  const Side& side = *battle.SideOf(game.seat());
  ASSIGN_OR_RETURN(Result result,
                   ReadResult(game, battle, report.winner(), report.losses(), report.major()));
  if (report.fallen().empty() && OwesFallen(game, side, result)) {
    return NoFallenListed(game, side, result);
  }
  ASSIGN_OR_RETURN(const auto totals, TotalsOf(game, side, report.fallen()));
  for (const auto& [army, points] : totals) {
    if (result.losses.contains(army) && result.losses[army] != points) {
      return Invalid("TOTALS_DIFFER", "the fallen of ", game.map().ArmyName(army), " come to ",
                     Count(points, "point"), ", not ", Grouped(result.losses[army]))
          .Field("losses")
          .Try("leaving your own army out of the losses");
    }
    if (points > 0) result.losses[army] = points;
  }
  return result;
}

absl::Status CheckReport(const GameView& game, const pb::Report& report) {
  return ReadReport(game, report).status();
}

void FillInReport(const GameView& game, pb::Report& report) {
  NameUsualPlayer(game, game.seat(), report);
}

void OfferReport(const GameView& game, const pb::Report& so_far, FormBuilder& form) {
  bool asks_player = false;
  OmitIdleGame(game, so_far, form);
  for (const Battle& battle : Battles::In(game).open()) {
    const Side* side = battle.SideOf(game.seat());
    if (side == nullptr) continue;
    const auto check = [&](NamedGame game_number) {
      return CheckMayReport(game, battle, game_number);
    };
    const absl::Status verdict = CheckBestGame(battle, GameChosenIn(so_far, battle), check);
    for (const std::string& winner : Outcomes(battle)) {
      asks_player |= OfferWithPlayers(game, side->seat, so_far,
                                      Make<pb::Report>({.battle = battle.id, .winner = winner}),
                                      verdict, form);
    }
    if (battle.id != so_far.battle()) continue;
    OfferGameField(game, battle, GameNamedBy(so_far), check, form);
    OfferGrades(game, battle, so_far.winner(), so_far.major(), form);
    const bool lists_own = game.hooks().casualty_rules != nullptr;
    OfferLosses(game, battle, lists_own ? side->seat : "", so_far.losses(), form);
    OfferFallen(game, *side, so_far.fallen(), /*owed=*/false, form);
  }
  if (!asks_player) form.Omit("player");
}

std::optional<Question> GameReported(const GameView& game, const pb::Report& report) {
  return GameQuestion(game, report.battle(), GameNamedBy(report));
}

void MakeReport(GameUpdate& update, const pb::Report& report) {
  const Battle& battle = Battles::In(update).Get(report.battle());
  auto reported = Make<pb::Reported>({.battle = battle.id, .seat = update.seat()});
  *reported.mutable_result() = PublicPartOf(ReadReport(update, report).value());
  reported.set_game(GameToReport(update, battle, GameNamedBy(report)).value());
  if (reported.game() > 0) reported.set_author(update.context().actor.member());
  update.EmitPublic(reported);
  const Report& made = *battle.ReportOf(reported.game());
  RecordPlayer(update, battle, made, update.seat(), report.player());
  ListFallen(update, battle, made, *battle.SideOf(update.seat()), report.fallen());
}

}  // namespace

std::vector<Verb> ReportingVerbs(BattleOptions rules, bool with_fallen) {
  const Secrecy secrecy = with_fallen ? Secrecy::kCommand : Secrecy::kNone;
  std::vector<std::string> without;
  if (!with_fallen) without.emplace_back("fallen");
  if (!rules.graded) without.emplace_back("major");
  return {
      VerbOf<pb::Report>{.secrecy = secrecy,
                         .without = without,
                         .available = CheckAnyBattle,
                         .fill_in = FillInReport,
                         .check = CheckReport,
                         .offer = OfferReport,
                         .answers = GameReported,
                         .perform = MakeReport},
  };
}

}  // namespace muster::rules::battles
