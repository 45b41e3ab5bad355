// One side reports a game. It counts once the others confirm it, or a referee accepts it.

#include "base/name_lookup.h"
#include "rules/kit/battles/fallen.h"
#include "rules/kit/battles/questions.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::battles {
namespace {

absl::Status NoFallenListed(const GameView& game, const Side& side, const Result& result) {
  int64_t lost = 0;
  for (const auto& [army, points] : result.losses) {
    if (std::ranges::count(side.armies, army) > 0) lost += points;
  }
  return Refuse("FALLEN_NEEDED", game.NameOf(side.seat), " has losses of ", Count(lost, "point"),
                ", so its fallen models must be listed")
      .Rule("Casualties")
      .Field("fallen")
      .Try("fallen.0.unit=UNIT fallen.0.models=N, and without a roster fallen.0.cost=EACH");
}

// A form's `game=` is for its own battle, and no other.
template <typename Command>
NamedGame GameChosenIn(const Command& so_far, const Battle& battle) {
  return so_far.battle() == battle.id ? GameNamedBy(so_far) : std::nullopt;
}

// Until a battle is chosen, a form asks for no game unless some battle has several.
template <typename Command>
void OmitIdleGame(const GameView& game, const Command& so_far, FormBuilder& form) {
  const auto has_several = [](const Battle& battle) { return battle.games > 1; };
  if (so_far.battle().empty() && !so_far.has_game() &&
      std::ranges::none_of(Battles::In(game).open(), has_several)) {
    form.Omit("game");
  }
}

// Reporting.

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

void OfferReport(const GameView& game, const pb::Report& so_far, FormBuilder& form) {
  OmitIdleGame(game, so_far, form);
  for (const Battle& battle : Battles::In(game).open()) {
    const Side* side = battle.SideOf(game.seat());
    if (side == nullptr) continue;
    const auto check = [&](NamedGame game_number) {
      return CheckMayReport(game, battle, game_number);
    };
    const absl::Status verdict = CheckBestGame(battle, GameChosenIn(so_far, battle), check);
    for (const std::string& winner : Outcomes(battle)) {
      form.Option(Make<pb::Report>({.battle = battle.id, .winner = winner}), verdict);
    }
    if (battle.id != so_far.battle()) continue;
    OfferGameField(game, battle, GameNamedBy(so_far), check, form);
    OfferGrades(game, battle, so_far.winner(), so_far.major(), form);
    const bool lists_own = game.hooks().casualty_rules != nullptr;
    OfferLosses(game, battle, lists_own ? side->seat : "", so_far.losses(), form);
    OfferFallen(game, *side, so_far.fallen(), /*owed=*/false, form);
  }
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
  ListFallen(update, battle, *battle.ReportOf(reported.game()), *battle.SideOf(update.seat()),
             report.fallen());
}

// Answering a report.

// `answer` is Confirm or Contest.
template <typename Answer>
std::optional<Question> ReportAnswered(const GameView& game, const Answer& answer) {
  return ReportQuestion(game, answer.battle(), game.seat(), GameNamedBy(answer));
}

absl::StatusOr<const Report*> ReportToConfirm(const GameView& game, const Battle& battle,
                                              NamedGame game_number) {
  ASSIGN_OR_RETURN(const Report* report, ReportToAnswer(game, battle, game.seat(), game_number));
  RETURN_IF_ERROR(CheckFitToFight(game, *battle.SideOf(game.seat())));
  return report;
}

absl::Status CheckConfirm(const GameView& game, const pb::Confirm& confirm) {
  const Battle& battle = Battles::In(game).Get(confirm.battle());
  ASSIGN_OR_RETURN(const Report* report, ReportToConfirm(game, battle, GameNamedBy(confirm)));
  const Side& side = *battle.SideOf(game.seat());
  if (confirm.fallen().empty() && OwesFallen(game, side, report->result)) {
    return NoFallenListed(game, side, report->result);
  }
  return TotalsOf(game, side, confirm.fallen()).status();
}

void OfferConfirm(const GameView& game, const pb::Confirm& so_far, FormBuilder& form) {
  OmitIdleGame(game, so_far, form);
  for (const Battle& battle : Battles::In(game).open()) {
    const Side* side = battle.SideOf(game.seat());
    if (side == nullptr) continue;
    const auto check = [&](NamedGame game_number) {
      return ReportToConfirm(game, battle, game_number).status();
    };
    form.Option(Make<pb::Confirm>({.battle = battle.id}),
                CheckBestGame(battle, GameChosenIn(so_far, battle), check));
    if (battle.id != so_far.battle()) continue;
    OfferGameField(game, battle, GameNamedBy(so_far), check, form);
    const auto report = ReportToAnswer(game, battle, game.seat(), GameNamedBy(so_far));
    OfferFallen(game, *side, so_far.fallen(),
                report.ok() && OwesFallen(game, *side, (*report)->result), form);
  }
}

// `Answer` is Confirmed or Accepted, which restate what they agree to.
template <typename Answer, typename Command>
void Agree(GameUpdate& update, const Command& command, const std::string& seat) {
  const Battle& battle = Battles::In(update).Get(command.battle());
  const Report& report = *ReportToAnswer(update, battle, seat, GameNamedBy(command)).value();
  Answer answer;
  answer.set_battle(battle.id);
  answer.set_game(GameInEvents(battle, report));
  answer.set_seat(seat);
  *answer.mutable_result() = PublicPartOf(report.result);
  update.EmitPublic(answer);
  if (!seat.empty()) ListFallen(update, battle, report, *battle.SideOf(seat), command.fallen());
  if (!seat.empty() && report.agreed.size() != battle.sides.size()) return;
  update.EmitPublic(Make<pb::GameCounted>(
      {.battle = battle.id, .game = report.result.game_number, .games = battle.games}));
}

void Confirm(GameUpdate& update, const pb::Confirm& confirm) {
  Agree<pb::Confirmed>(update, confirm, update.seat());
}

absl::Status CheckMayContest(const GameView& game, const Battle& battle, NamedGame game_number) {
  ASSIGN_OR_RETURN(const Report* report, ReportToAnswer(game, battle, game.seat(), game_number));
  if (!report->contested) return absl::OkStatus();
  return Refuse("ALREADY_CONTESTED", "the report of ", GameTitleOf(game, battle, *report),
                " is in dispute")
      .Try("muster dispute list");
}

absl::Status CheckContest(const GameView& game, const pb::Contest& contest) {
  const Battle& battle = Battles::In(game).Get(contest.battle());
  RETURN_IF_ERROR(CheckMayContest(game, battle, GameNamedBy(contest)));
  if (IdFrom(contest.why()).empty()) return Invalid("BAD_TEXT", "say what is wrong").Field("why");
  return absl::OkStatus();
}

void OfferContest(const GameView& game, const pb::Contest& so_far, FormBuilder& form) {
  OmitIdleGame(game, so_far, form);
  for (const Battle& battle : Battles::In(game).open()) {
    if (battle.SideOf(game.seat()) == nullptr) continue;
    const auto check = [&](NamedGame game_number) {
      return CheckMayContest(game, battle, game_number);
    };
    form.Option(Make<pb::Contest>({.battle = battle.id}),
                CheckBestGame(battle, GameChosenIn(so_far, battle), check));
    if (battle.id != so_far.battle()) continue;
    OfferGameField(game, battle, GameNamedBy(so_far), check, form);
  }
}

void Contest(GameUpdate& update, const pb::Contest& contest) {
  const Battle& battle = Battles::In(update).Get(contest.battle());
  const Report& report =
      *ReportToAnswer(update, battle, update.seat(), GameNamedBy(contest)).value();
  update.EmitPublic(Make<pb::Contested>(
      {.battle = battle.id, .seat = update.seat(), .game = GameInEvents(battle, report)}));
  update.OpenDispute(contest.why());
}

// An acceptance needs no list of fallen: without one, a side loses its reported totals.
absl::Status CheckAccept(const GameView& game, const pb::Accept& accept) {
  const Battle& battle = Battles::In(game).Get(accept.battle());
  RETURN_IF_ERROR(ReportToAnswer(game, battle, accept.side(), GameNamedBy(accept)).status());
  if (accept.fallen().empty()) return absl::OkStatus();
  if (!accept.has_side()) return Invalid("MISSING_FIELD", "fallen needs side=").Field("side");
  if (!game.viewer().Sees(Only(accept.side()))) {
    return Forbid("SEALED", "another seat's fallen are its secret").Try("muster unseal --reason");
  }
  const Side& side = *battle.SideOf(accept.side());
  RETURN_IF_ERROR(CheckFitToFight(game, side));
  return TotalsOf(game, side, accept.fallen()).status();
}

// One way to accept: for `seat`, or for every side if it is empty.
void OfferAcceptFor(const GameView& game, const Battle& battle, const std::string& seat,
                    const pb::Accept& so_far, FormBuilder& form) {
  const auto check = [&](NamedGame game_number) {
    return ReportToAnswer(game, battle, seat, game_number).status();
  };
  pb::Accept accept;
  accept.set_battle(battle.id);
  if (!seat.empty()) accept.set_side(seat);
  form.Option(accept, CheckBestGame(battle, GameChosenIn(so_far, battle), check));
  if (battle.id != so_far.battle() || seat != so_far.side()) return;
  OfferGameField(game, battle, GameNamedBy(so_far), check, form);
  const Side* side = battle.SideOf(seat);
  if (side != nullptr && game.viewer().Sees(Only(seat)) && CheckFitToFight(game, *side).ok()) {
    OfferFallen(game, *side, so_far.fallen(), /*owed=*/false, form);
  }
}

void OfferAccept(const GameView& game, const pb::Accept& so_far, FormBuilder& form) {
  OmitIdleGame(game, so_far, form);
  form.Range("fallen", 0, 0);
  for (const Battle& battle : Battles::In(game).open()) {
    OfferAcceptFor(game, battle, "", so_far, form);
    for (const Side& side : battle.sides) OfferAcceptFor(game, battle, side.seat, so_far, form);
  }
}

std::optional<Question> ReportAccepted(const GameView& game, const pb::Accept& accept) {
  return ReportQuestion(game, accept.battle(), accept.side(), GameNamedBy(accept));
}

void Accept(GameUpdate& update, const pb::Accept& accept) {
  Agree<pb::Accepted>(update, accept, accept.side());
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
                         .check = CheckReport,
                         .offer = OfferReport,
                         .answers = GameReported,
                         .perform = MakeReport},
      VerbOf<pb::Confirm>{.secrecy = secrecy,
                          .without = without,
                          .available = CheckAnyBattle,
                          .check = CheckConfirm,
                          .offer = OfferConfirm,
                          .answers = ReportAnswered,
                          .perform = Confirm},
      VerbOf<pb::Contest>{.available = CheckAnyBattle,
                          .check = CheckContest,
                          .offer = OfferContest,
                          .answers = ReportAnswered,
                          .perform = Contest},
      VerbOf<pb::Accept>{.giver = v1::GIVER_REFEREE,
                         .secrecy = secrecy,
                         .without = without,
                         .available = CheckAnyBattle,
                         .check = CheckAccept,
                         .offer = OfferAccept,
                         .answers = ReportAccepted,
                         .perform = Accept},
  };
}

}  // namespace muster::rules::battles
