// Moving a running deadline: that of a battle, of the sealed orders, or of a choice that is owed.

#include "rules/kit/time/deadlines.h"

#include "absl/time/civil_time.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "rules/kit/battles/questions.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/common/common.h"
#include "rules/kit/hooks/turn_rules.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::common {
namespace {

// The orders that are being gathered, or null.
const orders::Orders* AwaitedOrders(const GameView& game) {
  const auto* sealed = game.parts().Find<orders::Orders>();
  return sealed != nullptr && !sealed->SealedPhase("").empty() ? sealed : nullptr;
}

bool AwaitsOrdersOrChoice(const GameView& game) {
  return AwaitedOrders(game) != nullptr || game.hooks().turn->AwaitsChoice();
}

absl::Status CheckAnyDeadline(const GameView& game) {
  if (AwaitsOrdersOrChoice(game) || battles::CheckAnyBattle(game).ok()) return absl::OkStatus();
  return Refuse("NO_DEADLINE", "no battle, orders or choices with a deadline are awaited")
      .TryTyping("muster status");
}

absl::StatusOr<absl::Time> NewDue(const GameView& game, const pb::MoveDeadline& move) {
  const absl::Time now = game.context().time;
  if (move.has_days() == move.has_date()) {
    return Invalid("MISSING_FIELD", "give either a number of days or a date").Field("days");
  }
  if (move.has_days()) {
    RETURN_IF_ERROR(CheckRange("days", move.days(), 1, kMostDays));
    return now + move.days() * absl::Hours(24);
  }
  absl::CivilDay day;
  if (!absl::ParseCivilTime(move.date(), &day)) {
    return Invalid("BAD_DATE", Quoted(move.date()), " is not a date as year-month-day")
        .Field("date");
  }
  const absl::CivilDay today = absl::ToCivilDay(now, absl::UTCTimeZone());
  if (day < today || day > today + kMostDays) {
    return Invalid("OUT_OF_RANGE", "a deadline falls from today to ", Count(kMostDays, "day"),
                   " on")
        .Field("date");
  }
  return absl::FromCivil(day + 1, absl::UTCTimeZone()) - absl::Seconds(1);
}

absl::Status CheckDeadline(const GameView& game, const pb::MoveDeadline& move) {
  if (move.has_battle()) {
    RETURN_IF_ERROR(battles::CheckUndecided(game, battles::Battles::In(game).Get(move.battle())));
  } else if (!AwaitsOrdersOrChoice(game)) {
    return Invalid("MISSING_FIELD", "only battles are awaited, so say which battle it is for")
        .Field("battle")
        .TryTyping("muster table battles");
  }
  return NewDue(game, move).status();
}

void OfferDeadlines(const GameView& game, const pb::MoveDeadline& so_far, FormBuilder& form) {
  form.Range("days", 1, kMostDays);
  so_far.has_date() ? form.Omit("days") : form.Require("days");
  if (so_far.has_days()) form.Omit("date");
  AwaitsOrdersOrChoice(game) ? form.Option(Make<pb::MoveDeadline>({.days = 1}))
                             : form.Require("battle");
  for (const battles::Battle& battle : battles::Battles::In(game).open()) {
    form.Option(Make<pb::MoveDeadline>({.battle = battle.id, .days = 1}));
  }
}

std::optional<Question> DeadlineMeant(const GameView& game, const pb::MoveDeadline& move) {
  if (move.has_battle()) return battles::BattleQuestion(game, move.battle());
  const orders::Orders* sealed = AwaitedOrders(game);
  return sealed == nullptr ? std::nullopt : sealed->PhaseAwaiting("");
}

void MoveDeadline(GameUpdate& update, const pb::MoveDeadline& move) {
  const absl::Time due = NewDue(update, move).value();
  if (move.has_battle()) {
    update.EmitPublic(WithDue(Make<battles::pb::DeadlineMoved>({.battle = move.battle()}), due));
  } else if (AwaitedOrders(update) != nullptr) {
    update.EmitPublic(WithDue(orders::pb::DeadlineMoved(), due));
  } else {
    update.hooks().turn->MoveDeadline(update, due);
  }
}

}  // namespace

std::vector<Verb> DeadlineVerbs() {
  return {VerbOf<pb::MoveDeadline>{.giver = v1::GIVER_REFEREE,
                                   .available = CheckAnyDeadline,
                                   .check = CheckDeadline,
                                   .offer = OfferDeadlines,
                                   .answers = DeadlineMeant,
                                   .perform = MoveDeadline}};
}

}  // namespace muster::rules::common
