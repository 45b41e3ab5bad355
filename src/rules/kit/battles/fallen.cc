#include "rules/kit/battles/fallen.h"

#include "base/status.h"
#include "rules/kit/battles/games.h"

namespace muster::rules::battles {
namespace {

void RestateLosses(Play& play, const Battle& battle, const Report& report, const Side& side,
                   const std::map<std::string, int64_t>& totals) {
  const std::map<std::string, int64_t>& reported = report.result.losses;
  pb::LossesRestated restated;
  restated.set_battle(battle.id);
  restated.set_game(GameInEvents(battle, report));
  restated.set_seat(side.seat);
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
  if (changed) play.Announce(restated);
}

}  // namespace

absl::Status CheckFitToFight(const Scene& scene, const Side& side) {
  const auto* infirmary = scene.parts().Find<Infirmary>();
  return infirmary == nullptr ? absl::OkStatus() : infirmary->CheckFitToFight(scene, side);
}

bool OwesFallen(const Scene& scene, const Side& side, const Result& result) {
  const auto* infirmary = scene.parts().Find<Infirmary>();
  if (infirmary == nullptr || result.fallen.contains(side.seat)) return false;
  return std::ranges::any_of(side.armies, [&](const std::string& army) {
    return result.losses.contains(army) && infirmary->HasAnyToFall(scene, side, army);
  });
}

absl::StatusOr<std::map<std::string, int64_t>> TotalsOf(const Scene& scene, const Side& side,
                                                        const FallenRows& rows) {
  std::map<std::string, int64_t> totals;
  if (rows.empty()) return totals;
  const Infirmary& infirmary = *scene.parts().Find<Infirmary>();
  ASSIGN_OR_RETURN(const std::vector<Fallen> fallen, infirmary.ReadAftermath(scene, side, rows));
  for (const std::string& army : side.armies) totals[army] = 0;
  for (const Fallen& some : fallen) totals[some.army] += infirmary.Worth(some);
  return totals;
}

void OfferFallen(const Scene& scene, const Side& side, const FallenRows& rows, bool owed,
                 Offer& form) {
  const auto* infirmary = scene.parts().Find<Infirmary>();
  if (infirmary != nullptr) infirmary->OfferAftermath(scene, side, rows, owed ? 1 : 0, form);
}

void ListFallen(Play& play, const Battle& battle, const Report& report, const Side& side,
                const FallenRows& rows) {
  if (rows.empty()) return;
  pb::FallenListed listed;
  listed.set_battle(battle.id);
  listed.set_game(GameInEvents(battle, report));
  listed.set_seat(side.seat);
  const auto aftermath = play.parts().Find<Infirmary>()->ReadAftermath(play, side, rows);
  for (const Fallen& some : aftermath.value()) *listed.add_fallen() = some.Stored();
  play.Confide(side.seat, listed);
  RestateLosses(play, battle, report, side, TotalsOf(play, side, rows).value());
}

}  // namespace muster::rules::battles
