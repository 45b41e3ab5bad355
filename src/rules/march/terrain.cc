#include "rules/march/terrain.h"

#include <array>
#include <limits>
#include <queue>

#include "rules/kit/battles/battles.h"
#include "rules/march/rules.h"

namespace muster::rules::march {

std::string InMp(int quarters) {
  constexpr std::array kFractions = {"", "¼", "½", "¾"};
  const bool whole = quarters >= kQuarters || quarters == 0;
  return (whole ? absl::StrCat(quarters / kQuarters) : "") + kFractions.at(quarters % kQuarters);
}

pb::Water WaterAt(const Edge& edge, const MovementModifiers& movement) {
  if (movement.frozen) return pb::WATER_UNSPECIFIED;
  return edge.water == pb::WATER_STREAM && movement.flooded ? pb::WATER_RIVER : edge.water;
}

Pace::Pace(const Board& board, const Formation& formation)
    : board_(board),
      race_(board.RaceOf(formation)),
      going_(board.game().movement()),
      light_cavalry_(IsLightCavalry(board, formation)) {}

Pace Pace::OfSupply(const Board& board, const Formation& formation) {
  Pace pace(board, formation);
  pace.light_cavalry_ = false;
  return pace;
}

int Pace::allowance() const {
  const pb::Settings& rules = board_.rules();
  return going_.Allowance(light_cavalry_ ? rules.light_cavalry_allowance() : rules.allowance());
}

// Modifiers multiply, and the result rounds up to a quarter.
std::optional<int> Pace::CostOf(const Edge& edge) const {
  const pb::Settings& rules = board_.rules();
  const pb::Terrain& terrain = *board_.atlas().hexes()[edge.to].terrain;
  const pb::Water water =
      edge.bridge || race_.swims() ? pb::WATER_UNSPECIFIED : WaterAt(edge, going_);
  if (water == pb::WATER_RIVER) return std::nullopt;

  int64_t cost = int64_t{terrain.mp()} * kQuarters;
  int64_t divisor = 1;
  const auto times = [&](bool applies, int percent) {
    if (!applies) return;
    cost *= percent;
    divisor *= 100;
  };
  times(std::ranges::count(race_.native_to(), terrain.id()) > 0, rules.native_percent());
  times(light_cavalry_ && terrain.rough(), rules.rough_percent());
  times(edge.road, rules.road_percent());
  times(water == pb::WATER_STREAM, rules.stream_percent());
  return static_cast<int>((cost + divisor - 1) / divisor);
}

std::optional<int> Pace::CostOf(const std::string& from, const std::string& to) const {
  const Edge* edge = board_.atlas().Between(from, to);
  return edge == nullptr ? std::nullopt : CostOf(*edge);
}

Ways::Ways(size_t nodes, int start, int reach, const std::function<void(int, const Follow&)>& edges)
    : costs_(nodes), previous_(nodes, -1) {
  using Reached = std::pair<int, int>;  // A cost, and a node.
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> front;
  costs_.at(start) = 0;
  front.emplace(0, start);
  while (!front.empty()) {
    const Reached next = front.top();
    front.pop();
    if (costs_[next.second] != next.first) continue;
    edges(next.second, [&](int to, int step) {
      if (step > reach - next.first) return;
      const int cost = next.first + step;
      if (costs_[to] && costs_[to] <= cost) return;
      costs_[to] = cost;
      previous_[to] = next.second;
      front.emplace(cost, to);
    });
  }
}

std::vector<int> Ways::PathTo(int node) const {
  std::vector<int> path;
  for (; node >= 0; node = previous_[node]) path.push_back(node);
  std::ranges::reverse(path);
  return path;
}

Ways WaysToMarch(const Board& board, const Pace& pace, const std::string& from) {
  const Atlas& atlas = board.atlas();
  std::set<int> locked;
  for (const battles::Battle& battle : battles::Battles::In(board.game()).open()) {
    locked.insert(atlas.NumberOf(battle.place));
  }
  return {atlas.hexes().size(), atlas.NumberOf(from), std::numeric_limits<int>::max(),
          [&](int hex, const Ways::Follow& follow) {
            for (const Edge& edge : atlas.hexes()[hex].edges) {
              const std::optional<int> cost = pace.CostOf(edge);
              if (cost && !locked.contains(edge.to)) follow(edge.to, *cost);
            }
          }};
}

}  // namespace muster::rules::march
