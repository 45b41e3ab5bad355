// One side reports a game. It counts once the others confirm it, or a referee accepts it.

#include "base/names.h"
#include "base/words.h"
#include "rules/kit/battles/fallen.h"
#include "rules/kit/battles/questions.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/checks.h"

namespace muster::rules::battles {
namespace {

absl::Status NoFallenListed(const Scene& scene, const Side& side, const Result& result) {
  int64_t lost = 0;
  for (const auto& [army, points] : result.losses) {
    if (std::ranges::count(side.armies, army) > 0) lost += points;
  }
  return Refuse("FALLEN_NEEDED", scene.NameOf(side.seat), " has losses of ", Count(lost, "point"),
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
void OmitIdleGame(const Scene& scene, const Command& so_far, Offer& form) {
  const auto has_several = [](const Battle& battle) { return battle.games > 1; };
  if (so_far.battle().empty() && !so_far.has_game() &&
      std::ranges::none_of(Battles::In(scene).open(), has_several)) {
    form.Omit("game");
  }
}

// Reporting.

absl::Status CheckMayReport(const Scene& scene, const Battle& battle, NamedGame game) {
  ASSIGN_OR_RETURN(const Side* side, OwnSide(scene, battle));
  RETURN_IF_ERROR(GameToReport(scene, battle, game).status());
  return CheckFitToFight(scene, *side);
}

absl::StatusOr<Result> ReadReport(const Scene& scene, const pb::Report& report) {
  const Battle& battle = Battles::In(scene).Get(report.battle());
  RETURN_IF_ERROR(CheckMayReport(scene, battle, GameNamedBy(report)));
  const Side& side = *battle.SideOf(scene.seat());
  ASSIGN_OR_RETURN(Result result,
                   ReadResult(scene, battle, report.winner(), report.losses(), report.major()));
  if (report.fallen().empty() && OwesFallen(scene, side, result)) {
    return NoFallenListed(scene, side, result);
  }
  ASSIGN_OR_RETURN(const auto totals, TotalsOf(scene, side, report.fallen()));
  for (const auto& [army, points] : totals) {
    if (result.losses.contains(army) && result.losses[army] != points) {
      return Invalid("TOTALS_DIFFER", "the fallen of ", scene.host().ArmyName(army), " come to ",
                     Count(points, "point"), ", not ", Grouped(result.losses[army]))
          .Field("losses")
          .Try("leaving your own army out of the losses");
    }
    if (points > 0) result.losses[army] = points;
  }
  return result;
}

absl::Status CheckReport(const Scene& scene, const pb::Report& report) {
  return ReadReport(scene, report).status();
}

void OfferReport(const Scene& scene, const pb::Report& so_far, Offer& form) {
  OmitIdleGame(scene, so_far, form);
  for (const Battle& battle : Battles::In(scene).open()) {
    const Side* side = battle.SideOf(scene.seat());
    if (side == nullptr) continue;
    const auto check = [&](NamedGame game) { return CheckMayReport(scene, battle, game); };
    const absl::Status verdict = CheckBestGame(battle, GameChosenIn(so_far, battle), check);
    for (const std::string& winner : Outcomes(battle)) {
      pb::Report report;
      report.set_battle(battle.id);
      report.set_winner(winner);
      form.Option(report, verdict);
    }
    if (battle.id != so_far.battle()) continue;
    OfferGameField(scene, battle, GameNamedBy(so_far), check, form);
    OfferGrades(scene, battle, so_far.winner(), so_far.major(), form);
    const bool lists_own = scene.parts().Find<Infirmary>() != nullptr;
    OfferLosses(scene, battle, lists_own ? side->seat : "", so_far.losses(), form);
    OfferFallen(scene, *side, so_far.fallen(), /*owed=*/false, form);
  }
}

std::optional<Question> GameReported(const Scene& scene, const pb::Report& report) {
  return GameQuestion(scene, report.battle(), GameNamedBy(report));
}

void MakeReport(Play& play, const pb::Report& report) {
  const Battle& battle = Battles::In(play).Get(report.battle());
  pb::Reported reported;
  reported.set_battle(battle.id);
  reported.set_seat(play.seat());
  *reported.mutable_result() = PublicPartOf(ReadReport(play, report).value());
  reported.set_game(GameToReport(play, battle, GameNamedBy(report)).value());
  if (reported.game() > 0) reported.set_author(play.context().actor.member());
  play.Announce(reported);
  ListFallen(play, battle, *battle.ReportOf(reported.game()), *battle.SideOf(play.seat()),
             report.fallen());
}

// Answering a report.

// `answer` is Confirm or Contest.
template <typename Answer>
std::optional<Question> ReportAnswered(const Scene& scene, const Answer& answer) {
  return ReportQuestion(scene, answer.battle(), scene.seat(), GameNamedBy(answer));
}

absl::StatusOr<const Report*> ReportToConfirm(const Scene& scene, const Battle& battle,
                                              NamedGame game) {
  ASSIGN_OR_RETURN(const Report* report, ReportToAnswer(scene, battle, scene.seat(), game));
  RETURN_IF_ERROR(CheckFitToFight(scene, *battle.SideOf(scene.seat())));
  return report;
}

absl::Status CheckConfirm(const Scene& scene, const pb::Confirm& confirm) {
  const Battle& battle = Battles::In(scene).Get(confirm.battle());
  ASSIGN_OR_RETURN(const Report* report, ReportToConfirm(scene, battle, GameNamedBy(confirm)));
  const Side& side = *battle.SideOf(scene.seat());
  if (confirm.fallen().empty() && OwesFallen(scene, side, report->result)) {
    return NoFallenListed(scene, side, report->result);
  }
  return TotalsOf(scene, side, confirm.fallen()).status();
}

void OfferConfirm(const Scene& scene, const pb::Confirm& so_far, Offer& form) {
  OmitIdleGame(scene, so_far, form);
  for (const Battle& battle : Battles::In(scene).open()) {
    const Side* side = battle.SideOf(scene.seat());
    if (side == nullptr) continue;
    const auto check = [&](NamedGame game) {
      return ReportToConfirm(scene, battle, game).status();
    };
    pb::Confirm confirm;
    confirm.set_battle(battle.id);
    form.Option(confirm, CheckBestGame(battle, GameChosenIn(so_far, battle), check));
    if (battle.id != so_far.battle()) continue;
    OfferGameField(scene, battle, GameNamedBy(so_far), check, form);
    const auto report = ReportToAnswer(scene, battle, scene.seat(), GameNamedBy(so_far));
    OfferFallen(scene, *side, so_far.fallen(),
                report.ok() && OwesFallen(scene, *side, (*report)->result), form);
  }
}

// `Answer` is Confirmed or Accepted, which restate what they agree to.
template <typename Answer, typename Command>
void Agree(Play& play, const Command& command, const std::string& seat) {
  const Battle& battle = Battles::In(play).Get(command.battle());
  const Report& report = *ReportToAnswer(play, battle, seat, GameNamedBy(command)).value();
  Answer answer;
  answer.set_battle(battle.id);
  answer.set_game(GameInEvents(battle, report));
  answer.set_seat(seat);
  *answer.mutable_result() = PublicPartOf(report.result);
  play.Announce(answer);
  if (!seat.empty()) ListFallen(play, battle, report, *battle.SideOf(seat), command.fallen());
  if (!seat.empty() && report.agreed.size() != battle.sides.size()) return;
  pb::GameCounted counted;
  counted.set_battle(battle.id);
  counted.set_game(report.result.game);
  counted.set_games(battle.games);
  play.Announce(counted);
}

void Confirm(Play& play, const pb::Confirm& confirm) {
  Agree<pb::Confirmed>(play, confirm, play.seat());
}

absl::Status CheckMayContest(const Scene& scene, const Battle& battle, NamedGame game) {
  ASSIGN_OR_RETURN(const Report* report, ReportToAnswer(scene, battle, scene.seat(), game));
  if (!report->contested) return absl::OkStatus();
  return Refuse("ALREADY_CONTESTED", "the report of ", GameTitleOf(scene, battle, *report),
                " is in dispute")
      .Try("muster dispute list");
}

absl::Status CheckContest(const Scene& scene, const pb::Contest& contest) {
  const Battle& battle = Battles::In(scene).Get(contest.battle());
  RETURN_IF_ERROR(CheckMayContest(scene, battle, GameNamedBy(contest)));
  if (IdFrom(contest.why()).empty()) return Invalid("BAD_TEXT", "say what is wrong").Field("why");
  return absl::OkStatus();
}

void OfferContest(const Scene& scene, const pb::Contest& so_far, Offer& form) {
  OmitIdleGame(scene, so_far, form);
  for (const Battle& battle : Battles::In(scene).open()) {
    if (battle.SideOf(scene.seat()) == nullptr) continue;
    const auto check = [&](NamedGame game) { return CheckMayContest(scene, battle, game); };
    pb::Contest contest;
    contest.set_battle(battle.id);
    form.Option(contest, CheckBestGame(battle, GameChosenIn(so_far, battle), check));
    if (battle.id != so_far.battle()) continue;
    OfferGameField(scene, battle, GameNamedBy(so_far), check, form);
  }
}

void Contest(Play& play, const pb::Contest& contest) {
  const Battle& battle = Battles::In(play).Get(contest.battle());
  const Report& report = *ReportToAnswer(play, battle, play.seat(), GameNamedBy(contest)).value();
  pb::Contested contested;
  contested.set_battle(battle.id);
  contested.set_game(GameInEvents(battle, report));
  contested.set_seat(play.seat());
  play.Announce(contested);
  play.OpenDispute(contest.why());
}

// An acceptance needs no list of fallen: without one, a side loses its reported totals.
absl::Status CheckAccept(const Scene& scene, const pb::Accept& accept) {
  const Battle& battle = Battles::In(scene).Get(accept.battle());
  RETURN_IF_ERROR(ReportToAnswer(scene, battle, accept.side(), GameNamedBy(accept)).status());
  if (accept.fallen().empty()) return absl::OkStatus();
  if (!accept.has_side()) return Invalid("MISSING_FIELD", "fallen needs side=").Field("side");
  if (!scene.viewer().Sees(Only(accept.side()))) {
    return Forbid("SEALED", "another seat's fallen are its secret").Try("muster unseal --reason");
  }
  const Side& side = *battle.SideOf(accept.side());
  RETURN_IF_ERROR(CheckFitToFight(scene, side));
  return TotalsOf(scene, side, accept.fallen()).status();
}

// One way to accept: for `seat`, or for every side if it is empty.
void OfferAcceptFor(const Scene& scene, const Battle& battle, const std::string& seat,
                    const pb::Accept& so_far, Offer& form) {
  const auto check = [&](NamedGame game) {
    return ReportToAnswer(scene, battle, seat, game).status();
  };
  pb::Accept accept;
  accept.set_battle(battle.id);
  if (!seat.empty()) accept.set_side(seat);
  form.Option(accept, CheckBestGame(battle, GameChosenIn(so_far, battle), check));
  if (battle.id != so_far.battle() || seat != so_far.side()) return;
  OfferGameField(scene, battle, GameNamedBy(so_far), check, form);
  const Side* side = battle.SideOf(seat);
  if (side != nullptr && scene.viewer().Sees(Only(seat)) && CheckFitToFight(scene, *side).ok()) {
    OfferFallen(scene, *side, so_far.fallen(), /*owed=*/false, form);
  }
}

void OfferAccept(const Scene& scene, const pb::Accept& so_far, Offer& form) {
  OmitIdleGame(scene, so_far, form);
  form.Range("fallen", 0, 0);
  for (const Battle& battle : Battles::In(scene).open()) {
    OfferAcceptFor(scene, battle, "", so_far, form);
    for (const Side& side : battle.sides) OfferAcceptFor(scene, battle, side.seat, so_far, form);
  }
}

std::optional<Question> ReportAccepted(const Scene& scene, const pb::Accept& accept) {
  return ReportQuestion(scene, accept.battle(), accept.side(), GameNamedBy(accept));
}

void Accept(Play& play, const pb::Accept& accept) {
  Agree<pb::Accepted>(play, accept, accept.side());
}

}  // namespace

std::vector<Verb> ReportingVerbs(BattleRules rules, bool with_fallen) {
  const Secrecy secrecy = with_fallen ? Secrecy::kCommand : Secrecy::kNone;
  std::vector<std::string> without;
  if (!with_fallen) without.emplace_back("fallen");
  if (!rules.graded) without.emplace_back("major");
  return {
      VerbOf<pb::Report>{.secrecy = secrecy,
                         .without = without,
                         .open = CheckAnyBattle,
                         .check = CheckReport,
                         .offer = OfferReport,
                         .answers = GameReported,
                         .perform = MakeReport},
      VerbOf<pb::Confirm>{.secrecy = secrecy,
                          .without = without,
                          .open = CheckAnyBattle,
                          .check = CheckConfirm,
                          .offer = OfferConfirm,
                          .answers = ReportAnswered,
                          .perform = Confirm},
      VerbOf<pb::Contest>{.open = CheckAnyBattle,
                          .check = CheckContest,
                          .offer = OfferContest,
                          .answers = ReportAnswered,
                          .perform = Contest},
      VerbOf<pb::Accept>{.giver = v1::GIVER_REFEREE,
                         .secrecy = secrecy,
                         .without = without,
                         .open = CheckAnyBattle,
                         .check = CheckAccept,
                         .offer = OfferAccept,
                         .answers = ReportAccepted,
                         .perform = Accept},
  };
}

}  // namespace muster::rules::battles
