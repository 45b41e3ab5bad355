// The map: ground, roads and water in this turn's weather, formations, supply lines and plans.

#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/sealed_orders/trial.h"
#include "rules/kit/view/builders.h"
#include "rules/march/marcher.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

void RenderGround(const Board& board, const Ground& ground, v1::Place& place) {
  const Hex hex = Hex::Parse(ground.id).value_or(Hex{});
  place.set_id(ground.id);
  place.set_name(board.Name(ground.id));
  place.mutable_hex()->set_column(hex.column);
  place.mutable_hex()->set_row(hex.row);
  place.set_kind(ground.terrain->id());
  place.add_notes(absl::StrCat(ground.terrain->mp(), " MP to enter"));
  const auto site = board.state().sites.find(ground.id);
  if (site == board.state().sites.end()) return;
  place.set_site(EnumId(site->second.kind));
  place.set_owner(site->second.owner);
  for (const auto& [seat, realm] : board.state().realms) {
    if (realm.home == ground.id && !realm.out)
      place.add_notes("Home castle of " + board.game().NameOf(seat));
  }
}

void RenderEdges(const Board& board, const Ground& ground, const MovementModifiers& movement,
                 v1::Map& map) {
  for (const Edge& edge : ground.edges) {
    const std::string& beyond = board.atlas().hexes()[edge.to].id;
    if (beyond < ground.id) continue;
    const auto add = [&](const std::string& kind) {
      v1::Link& link = *map.add_links();
      link.set_from(ground.id);
      link.set_to(beyond);
      link.set_kind(kind);
    };
    if (edge.water != pb::WATER_UNSPECIFIED)
      add(movement.frozen ? "ice" : EnumId(WaterAt(edge, movement)));
    if (edge.road) add("road");
    if (edge.bridge) add("bridge");
  }
}

v1::Trail& AddTrail(v1::Map& map, const char* kind, const Formation& formation, const Ids& hexes,
                    const v1::Audience& audience) {
  v1::Trail& trail = *map.add_trails();
  trail.set_id(formation.id);
  trail.set_kind(kind);
  trail.set_seat(formation.seat);
  trail.mutable_places()->Assign(hexes.begin(), hexes.end());
  *trail.mutable_audience() = audience;
  return trail;
}

void AddMark(v1::Map& map, const char* kind, const Formation& formation, const std::string& hex,
             const std::string& badge, const v1::Audience& audience) {
  v1::Mark& mark = *map.add_marks();
  mark.set_id(formation.id);
  mark.set_kind(kind);
  mark.set_name(formation.name);
  mark.set_place(hex);
  mark.set_seat(formation.seat);
  mark.set_badge(badge);
  *mark.mutable_audience() = audience;
}

// How far it would get this turn if no one else moved, and the rest of its way.
void RenderPlan(const Board& board, const Formation& formation, v1::Map& map) {
  Ids way = {formation.at};
  for (const Step& step : formation.plan.steps) {
    if (!step.hex.empty()) way.push_back(step.hex);
  }
  if (way.size() == 1) return;
  const Forecast forecast = Foretell(board, formation, formation.plan);
  const auto reached = way.begin() + std::ssize(forecast.entered);
  const v1::Audience own = Only(formation.seat);
  if (reached != way.begin()) {
    AddTrail(map, "plan", formation, {way.begin(), reached + 1}, own)
        .set_badge(absl::StrCat(forecast.outcome.forced(), " EP"));
    AddMark(map, "order", formation, *reached, "From " + formation.at, own);
  }
  if (reached + 1 != way.end()) AddTrail(map, "rest", formation, {reached, way.end()}, own);
}

void RenderPlans(const GameView& game, v1::Map& map) {
  for (const auto& [seat, sealed] : orders::Orders::In(game).state().sealed) {
    if (!game.viewer().Sees(Only(seat))) continue;
    const orders::Trial trial(game, seat);
    const Board board(trial.game());
    for (const Formation* formation : board.FormationsOf(seat)) {
      RenderPlan(board, *formation, map);
      if (Board(game).HasFormation(formation->id)) {
        const std::string& now = Board(game).formation(formation->id).at;
        if (now != formation->at)
          AddTrail(map, "plan", *formation, {now, formation->at}, Only(seat));
      }
    }
  }
}

}  // namespace

std::string StatusOf(const Board& board, const Formation& formation) {
  if (board.IsLocked(formation.at)) return "in-battle";
  return !formation.supplied ? "out-of-supply" : formation.garrison ? "garrison" : "fit";
}

void RenderMap(const Board& board, v1::Map& map) {
  const MovementModifiers movement = board.game().movement();
  for (const Ground& ground : board.atlas().hexes()) {
    RenderGround(board, ground, *map.add_places());
    RenderEdges(board, ground, movement, map);
  }
  for (const Formation& formation : board.state().formations) {
    const std::string status = StatusOf(board, formation);
    AddMark(map, "army", formation, formation.at, status == "fit" ? "" : Titled(status),
            Everyone());
    if (formation.supply_line.size() > 1)
      AddTrail(map, "supply", formation, formation.supply_line, Everyone());
  }
  RenderPlans(board.game(), map);
}

}  // namespace muster::rules::march
