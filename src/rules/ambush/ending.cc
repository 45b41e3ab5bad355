// The battle stops when an army breaks or withdraws, no defender is left on the table, or the
// players agree. The wagons taken are then rolled for, and the army with more VP wins.

#include "base/status.h"
#include "base/words.h"
#include "muster/limits.h"
#include "rules/ambush/sections.h"
#include "rules/kit/checks.h"
#include "rules/kit/drawing.h"

namespace muster::rules::ambush {
namespace {

void Finish(Play& play) {
  const Field field(play);
  std::vector<std::string> winners;
  for (const std::string& seat : play.Seats()) {
    if (field.force(seat).army == field.Leader()) winners.push_back(seat);
  }
  play.End(winners, EnumId(field.state().stopped_by));
}

// The plunder waits for a command of its own, so that the last loss can still be undone.
void Stop(Play& play, pb::Cause cause, pb::Army army = pb::ARMY_UNSPECIFIED) {
  pb::BattleStopped stopped;
  stopped.set_cause(cause);
  stopped.set_army(army);
  play.Announce(stopped);
  if (std::ranges::count(Field(play).state().wagons, pb::STATUS_LOST, &Wagon::status) == 0) {
    Finish(play);
  }
}

absl::Status CheckMayAgree(const Scene& scene) {
  RETURN_IF_ERROR(CheckFighting(scene));
  const Field field(scene);
  if (scene.seat().empty() || field.force(scene.seat()).army != field.state().willing_to_stop) {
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

std::optional<Question> OfferToStop(const Scene& scene, const pb::AgreeEnd&) {
  const Field field(scene);
  if (field.state().willing_to_stop == pb::ARMY_UNSPECIFIED || !CheckFighting(scene).ok()) {
    return std::nullopt;
  }
  return AtThisScore(field, "the offer to stop");
}

void AgreeEnd(Play& play, const pb::AgreeEnd&) {
  const Field field(play);
  if (play.seat().empty() || field.state().willing_to_stop != pb::ARMY_UNSPECIFIED) {
    return Stop(play, pb::CAUSE_AGREEMENT);
  }
  pb::EndOffered offered;
  offered.set_army(field.force(play.seat()).army);
  play.Announce(offered);
}

absl::Status CheckStopped(const Scene& scene) {
  if (Field(scene).state().phase == pb::PHASE_PLUNDER) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "wagons are rolled for when the battle is over").Rule(kBattleRule);
}

std::optional<Question> BattleToPlunder(const Scene& scene, const pb::Plunder&) {
  if (!CheckStopped(scene).ok()) return std::nullopt;
  return AtThisScore(Field(scene), "the end of the fighting");
}

// A roll is labelled by its place in the order, so taking another wagon gets no new die.
void Plunder(Play& play, const pb::Plunder&) {
  const Field field(play);
  int rolled = 0;
  for (const Wagon& wagon : field.state().wagons) {
    if (wagon.status != pb::STATUS_LOST) continue;
    pb::WagonPlundered plundered;
    plundered.set_wagon(wagon.id);
    plundered.set_roll(play.Roll(kD6, absl::StrCat("plunder / ", ++rolled), play.seat()));
    plundered.set_vp(field.rules().plunder(plundered.roll() - 1));
    play.Announce(plundered);
  }
  Finish(play);
}

absl::Status CheckAward(const Scene&, const pb::Award& award) {
  return CheckRange("vp", award.vp(), 1, limits::kPoints);
}

void OfferAward(const Scene&, const pb::Award&, Offer& form) {
  form.Range("vp", 1, limits::kPoints);
  for (const pb::Army army : {kDefender, kAttacker}) {
    pb::Award award;
    award.set_army(EnumId(army));
    award.set_vp(1);
    form.Option(award);
  }
}

void Award(Play& play, const pb::Award& award) {
  pb::Awarded awarded;
  awarded.set_army(award.army() == EnumId(kDefender) ? kDefender : kAttacker);
  awarded.set_vp(award.vp());
  play.Announce(awarded);
}

}  // namespace

std::vector<Verb> EndingVerbs() {
  return {VerbOf<pb::AgreeEnd>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                               .open = CheckMayAgree,
                               .answers = OfferToStop,
                               .perform = AgreeEnd},
          VerbOf<pb::Plunder>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                              .open = CheckStopped,
                              .answers = BattleToPlunder,
                              .perform = Plunder},
          Override(CheckAward, OfferAward, Award)};
}

absl::Status CheckFighting(const Scene& scene) {
  const pb::Phase phase = Field(scene).state().phase;
  if (phase == pb::PHASE_BATTLE) return absl::OkStatus();
  return Refuse("WRONG_PHASE",
                phase < pb::PHASE_BATTLE ? "the battle has not begun" : "the fighting is over")
      .Rule(kBattleRule)
      .Try("muster status");
}

void StopIfOver(Play& play) {
  const Field field(play);
  for (const pb::Army army : {kDefender, kAttacker}) {
    const Morale morale = field.MoraleOf(army);
    if (morale.destroyed >= morale.breaks_at) return Stop(play, pb::CAUSE_BROKEN, army);
    if (morale.generals_dead >= field.WithdrawsAt(army)) {
      return Stop(play, pb::CAUSE_WITHDRAWN, army);
    }
  }
  const auto defends = [](const Unit& unit) { return unit.army == kDefender && unit.on_table(); };
  if (std::ranges::none_of(field.state().units, defends)) Stop(play, pb::CAUSE_COLUMN_GONE);
}

}  // namespace muster::rules::ambush
