// One side reports a game. It counts once the others confirm it, or a referee accepts it.

#include "base/names.h"
#include "base/words.h"
#include "rules/kit/battles/fallen.h"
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

void CountGame(Play& play, const Battle& battle) {
  pb::GameCounted counted;
  counted.set_battle(battle.id);
  counted.set_game(static_cast<int>(battle.counted.size()) + 1);
  counted.set_games(battle.games);
  play.Announce(counted);
}

// Reporting.

absl::Status CheckMayReport(const Scene& scene, const Battle& battle) {
  ASSIGN_OR_RETURN(const Side* side, OwnSide(scene, battle));
  if (battle.report && !battle.report->contested && !battle.report->agreed.contains(side->seat)) {
    return Refuse("ALREADY_REPORTED", TitleOf(scene, battle),
                  " has a report for you to confirm or contest")
        .Rule(kReportingRule)
        .Try("muster do confirm battle=", battle.id);
  }
  return CheckFitToFight(scene, *side);
}

absl::StatusOr<Result> ReadReport(const Scene& scene, const pb::Report& report) {
  const Battle& battle = Battles::In(scene).Get(report.battle());
  RETURN_IF_ERROR(CheckMayReport(scene, battle));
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
  for (const Battle& battle : Battles::In(scene).open()) {
    const Side* side = battle.SideOf(scene.seat());
    if (side == nullptr) continue;
    for (const std::string& winner : Outcomes(battle)) {
      pb::Report report;
      report.set_battle(battle.id);
      report.set_winner(winner);
      form.Option(report);
    }
    if (battle.id != so_far.battle()) continue;
    OfferGrades(scene, battle, so_far.winner(), so_far.major(), form);
    const bool lists_own = scene.parts().Find<Infirmary>() != nullptr;
    OfferLosses(scene, battle, lists_own ? side->seat : "", so_far.losses(), form);
    OfferFallen(scene, *side, so_far.fallen(), /*owed=*/false, form);
  }
}

void MakeReport(Play& play, const pb::Report& report) {
  pb::Reported reported;
  reported.set_battle(report.battle());
  reported.set_seat(play.seat());
  *reported.mutable_result() = PublicPartOf(ReadReport(play, report).value());
  play.Announce(reported);
  const Battle& battle = Battles::In(play).Get(report.battle());
  ListFallen(play, battle, *battle.SideOf(play.seat()), report.fallen());
}

// Answering a report.

absl::Status CheckReported(const Scene& scene, const Battle& battle) {
  RETURN_IF_ERROR(CheckUndecided(scene, battle));
  if (battle.report) return absl::OkStatus();
  return Refuse("NOT_REPORTED", TitleOf(scene, battle), " has no report yet")
      .Rule(kReportingRule)
      .Try("muster do report battle=", battle.id, " winner=...");
}

absl::Status CheckAwaitsAnswer(const Scene& scene, const Battle& battle, const std::string& seat) {
  RETURN_IF_ERROR(CheckReported(scene, battle));
  if (battle.SideOf(seat) == nullptr) {
    return Refuse("NOT_IN_BATTLE", scene.NameOf(seat), " has no army in ", TitleOf(scene, battle));
  }
  if (!battle.report.value().agreed.contains(seat)) return absl::OkStatus();
  return Refuse("ALREADY_AGREED", scene.NameOf(seat), " already stands by the report of ",
                TitleOf(scene, battle), ", which waits for the other side")
      .Rule(kReportingRule)
      .Try("muster status");
}

absl::Status CheckMayConfirm(const Scene& scene, const Battle& battle) {
  RETURN_IF_ERROR(CheckAwaitsAnswer(scene, battle, scene.seat()));
  return CheckFitToFight(scene, *battle.SideOf(scene.seat()));
}

absl::Status CheckConfirm(const Scene& scene, const pb::Confirm& confirm) {
  const Battle& battle = Battles::In(scene).Get(confirm.battle());
  RETURN_IF_ERROR(CheckMayConfirm(scene, battle));
  const Side& side = *battle.SideOf(scene.seat());
  if (confirm.fallen().empty() && OwesFallen(scene, side, battle.report.value().result)) {
    return NoFallenListed(scene, side, battle.report.value().result);
  }
  return TotalsOf(scene, side, confirm.fallen()).status();
}

void OfferConfirm(const Scene& scene, const pb::Confirm& so_far, Offer& form) {
  for (const Battle& battle : Battles::In(scene).open()) {
    const Side* side = battle.SideOf(scene.seat());
    if (side == nullptr) continue;
    pb::Confirm confirm;
    confirm.set_battle(battle.id);
    form.Option(confirm, CheckMayConfirm(scene, battle));
    if (battle.id != so_far.battle() || !battle.report) continue;
    OfferFallen(scene, *side, so_far.fallen(), OwesFallen(scene, *side, battle.report->result),
                form);
  }
}

// `answer` is Confirmed or Accepted, which restate what they agree to.
template <typename Answer>
void Agree(Play& play, const std::string& id, const std::string& seat, const FallenRows& fallen) {
  const Battle& battle = Battles::In(play).Get(id);
  Answer answer;
  answer.set_battle(id);
  answer.set_seat(seat);
  *answer.mutable_result() = PublicPartOf(battle.report.value().result);
  play.Announce(answer);
  if (!seat.empty()) ListFallen(play, battle, *battle.SideOf(seat), fallen);
  if (seat.empty() || battle.report.value().agreed.size() == battle.sides.size()) {
    CountGame(play, battle);
  }
}

void Confirm(Play& play, const pb::Confirm& confirm) {
  Agree<pb::Confirmed>(play, confirm.battle(), play.seat(), confirm.fallen());
}

absl::Status CheckContest(const Scene& scene, const pb::Contest& contest) {
  const Battle& battle = Battles::In(scene).Get(contest.battle());
  RETURN_IF_ERROR(CheckAwaitsAnswer(scene, battle, scene.seat()));
  if (IdFrom(contest.why()).empty()) return Invalid("BAD_TEXT", "say what is wrong").Field("why");
  if (!battle.report.value().contested) return absl::OkStatus();
  return Refuse("ALREADY_CONTESTED", "the report of ", TitleOf(scene, battle), " is in dispute")
      .Try("muster dispute list");
}

void OfferContest(const Scene& scene, const pb::Contest&, Offer& form) {
  for (const Battle& battle : Battles::In(scene).open()) {
    pb::Contest contest;
    contest.set_battle(battle.id);
    contest.set_why("an example");
    if (battle.SideOf(scene.seat()) != nullptr) form.Option(contest);
  }
}

void Contest(Play& play, const pb::Contest& contest) {
  pb::Contested contested;
  contested.set_battle(contest.battle());
  contested.set_seat(play.seat());
  play.Announce(contested);
  play.OpenDispute(contest.why());
}

// An acceptance needs no list of fallen: without one, a side loses its reported totals.
absl::Status CheckAccept(const Scene& scene, const pb::Accept& accept) {
  const Battle& battle = Battles::In(scene).Get(accept.battle());
  RETURN_IF_ERROR(CheckReported(scene, battle));
  if (accept.has_side()) RETURN_IF_ERROR(CheckAwaitsAnswer(scene, battle, accept.side()));
  if (accept.fallen().empty()) return absl::OkStatus();
  if (!accept.has_side()) return Invalid("MISSING_FIELD", "fallen needs side=").Field("side");
  if (!scene.viewer().Sees(Only(accept.side()))) {
    return Forbid("SEALED", "another seat's fallen are its secret").Try("muster unseal --reason");
  }
  const Side& side = *battle.SideOf(accept.side());
  RETURN_IF_ERROR(CheckFitToFight(scene, side));
  return TotalsOf(scene, side, accept.fallen()).status();
}

void OfferAccept(const Scene& scene, const pb::Accept& so_far, Offer& form) {
  form.Range("fallen", 0, 0);
  for (const Battle& battle : Battles::In(scene).open()) {
    pb::Accept accept;
    accept.set_battle(battle.id);
    form.Option(accept);
    for (const Side& side : battle.sides) {
      accept.set_side(side.seat);
      form.Option(accept);
      if (battle.id == so_far.battle() && side.seat == so_far.side() &&
          scene.viewer().Sees(Only(side.seat)) && CheckFitToFight(scene, side).ok()) {
        OfferFallen(scene, side, so_far.fallen(), /*owed=*/false, form);
      }
    }
  }
}

void Accept(Play& play, const pb::Accept& accept) {
  Agree<pb::Accepted>(play, accept.battle(), accept.side(), accept.fallen());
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
                         .perform = MakeReport},
      VerbOf<pb::Confirm>{.secrecy = secrecy,
                          .without = without,
                          .open = CheckAnyBattle,
                          .check = CheckConfirm,
                          .offer = OfferConfirm,
                          .perform = Confirm},
      VerbOf<pb::Contest>{
          .open = CheckAnyBattle, .check = CheckContest, .offer = OfferContest, .perform = Contest},
      VerbOf<pb::Accept>{.giver = v1::GIVER_REFEREE,
                         .secrecy = secrecy,
                         .without = without,
                         .open = CheckAnyBattle,
                         .check = CheckAccept,
                         .offer = OfferAccept,
                         .perform = Accept},
  };
}

}  // namespace muster::rules::battles
