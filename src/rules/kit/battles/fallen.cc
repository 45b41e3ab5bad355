#include "rules/kit/battles/fallen.h"

#include "base/status.h"
#include "rules/kit/battles/games.h"
#include "text/english.h"

namespace muster::rules::battles {
namespace {

void RestateLosses(GameUpdate& update, const Battle& battle, const Report& report, const Side& side,
                   const std::map<std::string, int64_t>& totals) {
  const std::map<std::string, int64_t>& reported = report.result.losses;
  auto restated = Make<pb::LossesRestated>(
      {.battle = battle.id, .seat = side.seat, .game = GameInEvents(battle, report)});
  bool changed = false;
  for (const auto& [army, points] : totals) {
    const int64_t before = reported.contains(army) ? reported.at(army) : 0;
    changed |= points != before;
    // Nobody objects when an opponent owns up to more.
    if (points < before) restated.set_reopens(true);
    pb::Loss& loss = *restated.add_losses();
    loss.set_army(army);
    loss.set_points(points);
  }
  if (changed) update.EmitPublic(restated);
}

}  // namespace

absl::Status CheckFitToFight(const GameView& game, const Side& side) {
  const auto* casualty_rules = game.hooks().casualty_rules;
  return casualty_rules == nullptr ? absl::OkStatus() : casualty_rules->CheckFitToFight(game, side);
}

bool OwesFallen(const GameView& game, const Side& side, const Result& result) {
  const auto* casualty_rules = game.hooks().casualty_rules;
  if (casualty_rules == nullptr || result.fallen.contains(side.seat)) return false;
  return std::ranges::any_of(side.armies, [&](const std::string& army) {
    return result.losses.contains(army) && casualty_rules->HasAnyToFall(game, side, army);
  });
}

absl::StatusOr<std::map<std::string, int64_t>> TotalsOf(const GameView& game, const Side& side,
                                                        const FallenRows& rows) {
  std::map<std::string, int64_t> totals;
  if (rows.empty()) return totals;
  const CasualtyRules& casualty_rules = *game.hooks().casualty_rules;
  ASSIGN_OR_RETURN(const std::vector<Fallen> fallen,
                   casualty_rules.ReadAftermath(game, side, rows));
  for (const std::string& army : side.armies) totals[army] = 0;
  for (const Fallen& some : fallen) totals[some.army] += casualty_rules.Worth(some);
  return totals;
}

void OfferFallen(const GameView& game, const Side& side, const FallenRows& rows, bool owed,
                 FormBuilder& form) {
  const auto* casualty_rules = game.hooks().casualty_rules;
  if (casualty_rules != nullptr)
    casualty_rules->OfferAftermath(game, side, rows, owed ? 1 : 0, form);
}

void ListFallen(GameUpdate& update, const Battle& battle, const Report& report, const Side& side,
                const FallenRows& rows) {
  if (rows.empty()) return;
  auto listed = Make<pb::FallenListed>(
      {.battle = battle.id, .seat = side.seat, .game = GameInEvents(battle, report)});
  const auto aftermath = update.hooks().casualty_rules->ReadAftermath(update, side, rows);
  for (const Fallen& some : aftermath.value()) *listed.add_fallen() = some.Stored();
  update.EmitPrivate(side.seat, listed);
  RestateLosses(update, battle, report, side, TotalsOf(update, side, rows).value());
}

absl::Status NoFallenListed(const GameView& game, const Side& side, const Result& result) {
  int64_t lost = 0;
  for (const auto& [army, points] : result.losses) {
    if (std::ranges::count(side.armies, army) > 0) lost += points;
  }
  return Refuse("FALLEN_NEEDED", WithVerb(game.NameOf(side.seat), "has losses of "),
                Count(lost, "point"), ", so the fallen models must be listed")
      .Rule("Casualties")
      .Field("fallen")
      .TryTyping("fallen.0.unit=UNIT fallen.0.models=N, and without a roster fallen.0.cost=EACH");
}

}  // namespace muster::rules::battles
