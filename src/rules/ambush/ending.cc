// The battle stops when an army breaks or withdraws, no defender is left on the table, or the
// players agree. The wagons taken are then rolled for, and the army with more VP wins.

#include "base/status.h"
#include "muster/limits.h"
#include "rules/ambush/rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules::ambush {
namespace {

void Finish(GameUpdate& update) {
  const Field field(update);
  std::vector<std::string> winners;
  for (const std::string& seat : update.Seats()) {
    if (field.force(seat).army == field.Leader()) winners.push_back(seat);
  }
  update.End(winners, EnumId(field.state().stopped_by));
}

// The plunder waits for a command of its own, so that the last loss can still be undone.
void Stop(GameUpdate& update, pb::Cause cause, pb::Army army = pb::ARMY_UNSPECIFIED) {
  pb::BattleStopped stopped;
  stopped.set_cause(cause);
  stopped.set_army(army);
  update.EmitPublic(stopped);
  if (std::ranges::count(Field(update).state().wagons, pb::STATUS_LOST, &Wagon::status) == 0) {
    Finish(update);
  }
}

absl::Status CheckMayAgree(const GameView& game) {
  RETURN_IF_ERROR(CheckFighting(game));
  const Field field(game);
  if (game.seat().empty() || field.force(game.seat()).army != field.state().willing_to_stop) {
    return absl::OkStatus();
  }
  return Refuse("ALREADY_AGREED", "your army has offered to stop, and waits for the other")
      .Rule(kBattleRule);
}

// The result that `what` would make final. An offer is for the battle as it stood.
Question AtThisScore(const Field& field, const std::string& what) {
  const int64_t taken = std::ranges::count(field.state().wagons, pb::STATUS_LOST, &Wagon::status);
  const std::string defender = VpText(field.ScoreOf(kDefender));
  const std::string attacker = VpText(field.ScoreOf(kAttacker));
  return {
      absl::StrCat(defender, " ", attacker, " ", taken),
      absl::StrCat(what, " at ", defender, " VP for ", field.NameOf(kDefender), " and ", attacker,
                   " for ", field.NameOf(kAttacker), ", with ", Count(taken, "wagon"), " taken")};
}

std::optional<Question> OfferToStop(const GameView& game, const pb::AgreeEnd&) {
  const Field field(game);
  if (field.state().willing_to_stop == pb::ARMY_UNSPECIFIED || !CheckFighting(game).ok()) {
    return std::nullopt;
  }
  return AtThisScore(field, "the offer to stop");
}

void AgreeEnd(GameUpdate& update, const pb::AgreeEnd&) {
  const Field field(update);
  if (update.seat().empty() || field.state().willing_to_stop != pb::ARMY_UNSPECIFIED) {
    return Stop(update, pb::CAUSE_AGREEMENT);
  }
  pb::EndOffered offered;
  offered.set_army(field.force(update.seat()).army);
  update.EmitPublic(offered);
}

absl::Status CheckStopped(const GameView& game) {
  if (Field(game).state().phase == pb::PHASE_PLUNDER) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "wagons are rolled for when the battle is over").Rule(kBattleRule);
}

std::optional<Question> BattleToPlunder(const GameView& game, const pb::Plunder&) {
  if (!CheckStopped(game).ok()) return std::nullopt;
  return AtThisScore(Field(game), "the end of the fighting");
}

// A roll is labelled by its place in the order, so taking another wagon gets no new die.
void Plunder(GameUpdate& update, const pb::Plunder&) {
  const Field field(update);
  int rolled = 0;
  for (const Wagon& wagon : field.state().wagons) {
    if (wagon.status != pb::STATUS_LOST) continue;
    pb::WagonPlundered plundered;
    plundered.set_wagon(wagon.id);
    plundered.set_roll(update.Roll(kD6, absl::StrCat("plunder / ", ++rolled), update.seat()));
    plundered.set_vp(field.rules().plunder(plundered.roll() - 1));
    update.EmitPublic(plundered);
  }
  Finish(update);
}

absl::Status CheckAward(const GameView&, const pb::Award& award) {
  return CheckRange("vp", award.vp(), 1, limits::kPoints);
}

void OfferAward(const GameView&, const pb::Award&, FormBuilder& form) {
  form.Range("vp", 1, limits::kPoints);
  for (const pb::Army army : {kDefender, kAttacker}) {
    pb::Award award;
    award.set_army(EnumId(army));
    award.set_vp(1);
    form.Option(award);
  }
}

void Award(GameUpdate& update, const pb::Award& award) {
  pb::Awarded awarded;
  awarded.set_army(award.army() == EnumId(kDefender) ? kDefender : kAttacker);
  awarded.set_vp(award.vp());
  update.EmitPublic(awarded);
}

}  // namespace

std::vector<Verb> EndingVerbs() {
  return {VerbOf<pb::AgreeEnd>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                               .available = CheckMayAgree,
                               .answers = OfferToStop,
                               .perform = AgreeEnd},
          VerbOf<pb::Plunder>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                              .available = CheckStopped,
                              .answers = BattleToPlunder,
                              .perform = Plunder},
          Override(CheckAward, OfferAward, Award)};
}

absl::Status CheckFighting(const GameView& game) {
  const pb::Phase phase = Field(game).state().phase;
  if (phase == pb::PHASE_BATTLE) return absl::OkStatus();
  return Refuse("WRONG_PHASE",
                phase < pb::PHASE_BATTLE ? "the battle has not begun" : "the fighting is over")
      .Rule(kBattleRule)
      .Try("muster status");
}

void StopIfOver(GameUpdate& update) {
  const Field field(update);
  for (const pb::Army army : {kDefender, kAttacker}) {
    const Morale morale = field.MoraleOf(army);
    if (morale.destroyed >= morale.breaks_at) return Stop(update, pb::CAUSE_BROKEN, army);
    if (morale.generals_dead >= field.WithdrawsAt(army)) {
      return Stop(update, pb::CAUSE_WITHDRAWN, army);
    }
  }
  const auto defends = [](const Unit& unit) { return unit.army == kDefender && unit.on_table(); };
  if (std::ranges::none_of(field.state().units, defends)) Stop(update, pb::CAUSE_COLUMN_GONE);
}

}  // namespace muster::rules::ambush
