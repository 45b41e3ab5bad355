// A reported game counts once the other sides confirm it, or a referee accepts it.

#include "base/name_lookup.h"
#include "rules/kit/battles/fallen.h"
#include "rules/kit/battles/players.h"
#include "rules/kit/battles/questions.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::battles {
namespace {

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

void FillInConfirm(const GameView& game, pb::Confirm& confirm) {
  NameUsualPlayer(game, game.seat(), confirm);
}

void OfferConfirm(const GameView& game, const pb::Confirm& so_far, FormBuilder& form) {
  bool asks_player = false;
  OmitIdleGame(game, so_far, form);
  for (const Battle& battle : Battles::In(game).open()) {
    const Side* side = battle.SideOf(game.seat());
    if (side == nullptr) continue;
    const auto check = [&](NamedGame game_number) {
      return ReportToConfirm(game, battle, game_number).status();
    };
    asks_player |=
        OfferWithPlayers(game, side->seat, so_far, Make<pb::Confirm>({.battle = battle.id}),
                         CheckBestGame(battle, GameChosenIn(so_far, battle), check), form);
    if (battle.id != so_far.battle()) continue;
    OfferGameField(game, battle, GameNamedBy(so_far), check, form);
    const auto report = ReportToAnswer(game, battle, game.seat(), GameNamedBy(so_far));
    OfferFallen(game, *side, so_far.fallen(),
                report.ok() && OwesFallen(game, *side, (*report)->result), form);
  }
  if (!asks_player) form.Omit("player");
}

// Empty unless there is just one.
std::string SideYetToAgree(const Battle& battle, const Report& report) {
  if (report.agreed.size() + 1 != battle.sides.size()) return "";
  return std::ranges::find_if(battle.sides,
                              [&](const Side& side) { return !report.agreed.contains(side.seat); })
      ->seat;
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
  RecordPlayer(update, battle, report, seat.empty() ? SideYetToAgree(battle, report) : seat,
               command.player());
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
      .TryTyping("muster dispute list");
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
  ASSIGN_OR_RETURN(const Report* report,
                   ReportToAnswer(game, battle, accept.side(), GameNamedBy(accept)));
  if (accept.has_player() && !accept.has_side() && SideYetToAgree(battle, *report).empty()) {
    return Invalid("MISSING_FIELD", "say which side that player is on").Field("side");
  }
  if (accept.fallen().empty()) return absl::OkStatus();
  if (!accept.has_side())
    return Invalid("MISSING_FIELD", "say which side those fallen are from").Field("side");
  if (!game.viewer().Sees(Only(accept.side()))) {
    return Forbid("SEALED", "another seat's fallen are its secret")
        .TryTyping("muster unseal --reason");
  }
  const Side& side = *battle.SideOf(accept.side());
  RETURN_IF_ERROR(CheckFitToFight(game, side));
  return TotalsOf(game, side, accept.fallen()).status();
}

void FillInAccept(const GameView& game, pb::Accept& accept) {
  const Battle& battle = Battles::In(game).Get(accept.battle());
  const auto report = ReportToAnswer(game, battle, accept.side(), GameNamedBy(accept));
  if (report.ok())
    NameUsualPlayer(game, accept.has_side() ? accept.side() : SideYetToAgree(battle, **report),
                    accept);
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
  const bool asks_player = OfferWithPlayers(
      game, seat, so_far, accept, CheckBestGame(battle, GameChosenIn(so_far, battle), check), form);
  if (battle.id != so_far.battle() || seat != so_far.side()) return;
  if (!asks_player) form.Omit("player");
  OfferGameField(game, battle, GameNamedBy(so_far), check, form);
  const Side* side = battle.SideOf(seat);
  if (side != nullptr && game.viewer().Sees(Only(seat)) && CheckFitToFight(game, *side).ok()) {
    OfferFallen(game, *side, so_far.fallen(), /*owed=*/false, form);
  }
}

void OfferAccept(const GameView& game, const pb::Accept& so_far, FormBuilder& form) {
  OmitIdleGame(game, so_far, form);
  form.Range("fallen", 0, 0);
  if (so_far.battle().empty()) form.Omit("player");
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

std::vector<Verb> AnsweringVerbs(bool with_fallen) {
  const Secrecy secrecy = with_fallen ? Secrecy::kCommand : Secrecy::kNone;
  std::vector<std::string> without;
  if (!with_fallen) without.emplace_back("fallen");
  return {
      VerbOf<pb::Confirm>{.secrecy = secrecy,
                          .without = without,
                          .available = CheckAnyBattle,
                          .fill_in = FillInConfirm,
                          .check = CheckConfirm,
                          .offer = OfferConfirm,
                          .answers = ReportAnswered,
                          .agrees = true,
                          .perform = Confirm},
      VerbOf<pb::Contest>{.available = CheckAnyBattle,
                          .check = CheckContest,
                          .offer = OfferContest,
                          .answers = ReportAnswered,
                          .agrees = true,
                          .perform = Contest},
      VerbOf<pb::Accept>{.giver = v1::GIVER_REFEREE,
                         .secrecy = secrecy,
                         .without = without,
                         .available = CheckAnyBattle,
                         .fill_in = FillInAccept,
                         .check = CheckAccept,
                         .offer = OfferAccept,
                         .answers = ReportAccepted,
                         .agrees = true,
                         .perform = Accept},
  };
}

}  // namespace muster::rules::battles
