// Rosters and replacements, each row for its own seat.

#include "base/words.h"
#include "rules/kit/drawing.h"
#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {
namespace {

void DrawRosters(const Scene& scene, const Casualties& casualties, v1::View& view) {
  Table table(view, "rosters", "Rosters",
              {"army", "unit", "type", "role", "models", "points", "unavailable"});
  for (const Force& army : scene.host().Forces()) {
    const Roster* roster = casualties.RosterOf(army.id);
    if (roster == nullptr) continue;
    for (const Unit& unit : roster->units) {
      const Profile& profile = unit.profile;
      table.Add(army.id + "/" + profile.id,
                {ArmyCell(scene, army.id), IdCell(profile.id, profile.name), WordCell(profile.type),
                 WordCell(profile.character ? "character"
                          : profile.cavalry ? "cavalry"
                                            : "troops"),
                 NumberCell(unit.models), NumberCell(unit.points), NumberCell(unit.unavailable)},
                Only(army.seat));
    }
  }
}

// Models of one unit that were lost together and come back together share a row, soonest first.
void DrawReplacements(const Scene& scene, const Casualties& casualties, v1::View& view) {
  Table table(view, "replacements", "Replacements",
              {"seat", "unit", "models", "points", "army", "home", "lost", "ready", "status"});
  for (const std::string& seat : scene.Seats()) {
    std::map<std::tuple<int, std::string, std::string, int>, std::vector<const Replacement*>> rows;
    for (const Replacement& model : casualties.ReplacementsOf(seat)) {
      rows[{model.ready_turn, model.army, model.profile.id, model.lost_turn}].push_back(&model);
    }
    for (const auto& [key, models] : rows) {
      const Replacement& first = *models.front();
      int64_t points = 0;
      for (const Replacement* model : models) points += model->points;
      table.Add(
          absl::StrCat(first.army, "/", first.profile.id, "/", first.lost_turn, "/",
                       first.ready_turn),
          {SeatCell(scene, seat), IdCell(first.profile.id, first.profile.name),
           NumberCell(std::ssize(models)), NumberCell(points), ArmyCell(scene, first.army),
           PlaceCell(scene, first.home), NumberCell(first.lost_turn), NumberCell(first.ready_turn),
           WordCell(first.ready_turn <= scene.turn() ? "ready" : "pending")},
          Only(seat));
    }
  }
}

}  // namespace

void Casualties::Draw(const Scene& scene, v1::View& view) const {
  DrawRosters(scene, *this, view);
  DrawReplacements(scene, *this, view);
}

void Casualties::Brief(const Scene& scene, const battles::Battle& battle, Sheet& sheet) const {
  for (const battles::Side& side : battle.sides) {
    const absl::Status fit = CheckFitToFight(scene, side);
    if (fit.ok()) continue;
    sheet.push_back({side.seat, "roster", Capitalised(fit.message()), {}, Only(side.seat)});
  }
}

}  // namespace muster::rules::casualties
