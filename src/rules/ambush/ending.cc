// The battle stops when an army breaks or withdraws, no defender is left on the table, or the
// players agree. The wagons taken are then rolled for, and the army with more VP wins.

#include "base/status.h"
#include "muster/limits.h"
#include "rules/ambush/rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules::ambush {
namespace {

void Finish(GameUpdate& update) {
  const Board board(update);
  std::vector<std::string> winners;
  for (const std::string& seat : update.Seats()) {
    if (board.force(seat).army == board.Leader()) winners.push_back(seat);
  }
  update.End(winners, EnumId(board.state().stopped_by));
}

// The plunder waits for a command of its own, so that the last loss can still be undone.
void Stop(GameUpdate& update, pb::Cause cause, pb::Army army = pb::ARMY_UNSPECIFIED) {
  update.EmitPublic(Make<pb::BattleStopped>({.cause = cause, .army = army}));
  if (std::ranges::count(Board(update).state().wagons, pb::STATUS_LOST, &Wagon::status) == 0) {
    Finish(update);
  }
}

absl::Status CheckMayAgree(const GameView& game) {
  RETURN_IF_ERROR(CheckFighting(game));
  const Board board(game);
  if (game.seat().empty() || board.force(game.seat()).army != board.state().willing_to_stop) {
    return absl::OkStatus();
  }
  return Refuse("ALREADY_AGREED", "your army has offered to stop, and waits for the other")
      .Rule(kBattleRule);
}

// The result that `what` would make final. An offer is for the battle as it stood.
Question AtThisScore(const Board& board, const std::string& what) {
  const int64_t taken = std::ranges::count(board.state().wagons, pb::STATUS_LOST, &Wagon::status);
  const std::string defender = VpText(board.ScoreOf(kDefender));
  const std::string attacker = VpText(board.ScoreOf(kAttacker));
  return {
      absl::StrCat(defender, " ", attacker, " ", taken),
      absl::StrCat(what, " at ", defender, " VP for ", board.NameOf(kDefender), " and ", attacker,
                   " for ", board.NameOf(kAttacker), ", with ", Count(taken, "wagon"), " taken")};
}

std::optional<Question> OfferToStop(const GameView& game, const pb::AgreeEnd&) {
  const Board board(game);
  if (board.state().willing_to_stop == pb::ARMY_UNSPECIFIED || !CheckFighting(game).ok()) {
    return std::nullopt;
  }
  return AtThisScore(board, "the offer to stop");
}

void AgreeEnd(GameUpdate& update, const pb::AgreeEnd&) {
  const Board board(update);
  if (update.seat().empty() || board.state().willing_to_stop != pb::ARMY_UNSPECIFIED) {
    return Stop(update, pb::CAUSE_AGREEMENT);
  }
  update.EmitPublic(Make<pb::EndOffered>({.army = board.force(update.seat()).army}));
}

absl::Status CheckStopped(const GameView& game) {
  if (Board(game).state().phase == pb::PHASE_PLUNDER) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "wagons are rolled for when the battle is over").Rule(kBattleRule);
}

std::optional<Question> BattleToPlunder(const GameView& game, const pb::Plunder&) {
  if (!CheckStopped(game).ok()) return std::nullopt;
  return AtThisScore(Board(game), "the end of the fighting");
}

// A roll is labelled by its place in the order, so taking another wagon gets no new die.
void Plunder(GameUpdate& update, const pb::Plunder&) {
  const Board board(update);
  int rolled = 0;
  for (const Wagon& wagon : board.state().wagons) {
    if (wagon.status != pb::STATUS_LOST) continue;
    auto plundered = Make<pb::WagonPlundered>(
        {.wagon = wagon.id,
         .roll = update.Roll(kD6, absl::StrCat("plunder / ", ++rolled), update.seat())});
    plundered.set_vp(board.rules().plunder(plundered.roll() - 1));
    update.EmitPublic(plundered);
  }
  Finish(update);
}

absl::Status CheckAward(const GameView&, const pb::Award& award) {
  return CheckRange("vp", award.vp(), 1, limits::kPoints);
}

void OfferAward(const GameView&, const pb::Award&, FormBuilder& form) {
  form.Range("vp", 1, limits::kPoints);
  form.EveryChoice();
}

void Award(GameUpdate& update, const pb::Award& award) {
  update.EmitPublic(Make<pb::Awarded>(
      {.army = award.army() == EnumId(kDefender) ? kDefender : kAttacker, .vp = award.vp()}));
}

}  // namespace

std::vector<Verb> EndingVerbs() {
  return {VerbOf<pb::AgreeEnd>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                               .available = CheckMayAgree,
                               .answers = OfferToStop,
                               .agrees = true,
                               .perform = AgreeEnd},
          VerbOf<pb::Plunder>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                              .available = CheckStopped,
                              .answers = BattleToPlunder,
                              .perform = Plunder},
          Override(CheckAward, Award, OfferAward)};
}

absl::Status CheckFighting(const GameView& game) {
  const pb::Phase phase = Board(game).state().phase;
  if (phase == pb::PHASE_BATTLE) return absl::OkStatus();
  return Refuse("WRONG_PHASE",
                phase < pb::PHASE_BATTLE ? "the battle has not begun" : "the fighting is over")
      .Rule(kBattleRule)
      .TryTyping("muster status");
}

void StopIfOver(GameUpdate& update) {
  const Board board(update);
  for (const pb::Army army : {kDefender, kAttacker}) {
    const Morale morale = board.MoraleOf(army);
    if (morale.destroyed >= morale.breaks_at) return Stop(update, pb::CAUSE_BROKEN, army);
    if (morale.generals_dead >= board.WithdrawsAt(army)) {
      return Stop(update, pb::CAUSE_WITHDRAWN, army);
    }
  }
  const auto defends = [](const Unit& unit) { return unit.army == kDefender && unit.on_table(); };
  if (std::ranges::none_of(board.state().units, defends)) Stop(update, pb::CAUSE_COLUMN_GONE);
}

}  // namespace muster::rules::ambush
