#include "rules/march/atlas.h"

#include <algorithm>

#include "rules/kit/verbs/checks.h"

namespace muster::rules::march {
namespace {

int SideOfMap(int hexes) { return std::clamp(hexes, 1, HexMap::kLongestSide); }

const pb::Terrain* TerrainCalled(const pb::Settings& rules, const std::string& id) {
  const pb::Terrain* terrain = FindRow(rules.terrains(), id.empty() ? rules.usual_terrain() : id);
  return terrain == nullptr ? &pb::Terrain::default_instance() : terrain;
}

}  // namespace

Atlas::Atlas(const pb::Settings& rules)
    : rows_(SideOfMap(rules.rows())), map_(SideOfMap(rules.columns()), rows_) {
  const pb::Terrain* usual = TerrainCalled(rules, "");
  for (const std::string& hex : map_.All()) {
    Ground& ground = hexes_.emplace_back(Ground{.id = hex, .terrain = usual});
    for (const std::string& next : map_.Neighbours(hex)) ground.edges.push_back({NumberOf(next)});
  }
  for (const pb::GivenHex& given : rules.hexes()) {
    if (!map_.Match(given.id()).ok()) continue;
    Ground& ground = hexes_[NumberOf(given.id())];
    ground.name = given.name();
    ground.terrain = TerrainCalled(rules, given.terrain());
  }
  for (const pb::HexSide& side : rules.sides()) {
    if (!map_.Match(side.from()).ok() || !map_.Match(side.to()).ok()) continue;
    AddSide(side, side.from(), side.to());
    AddSide(side, side.to(), side.from());
  }
}

void Atlas::AddSide(const pb::HexSide& side, const std::string& from, const std::string& to) {
  for (Edge& edge : hexes_[NumberOf(from)].edges) {
    if (edge.to != NumberOf(to)) continue;
    edge.road = side.road();
    edge.water = side.water();
    edge.bridge = side.water() != pb::WATER_UNSPECIFIED && (side.bridge() || side.road());
  }
}

int Atlas::NumberOf(const std::string& hex) const {
  const Hex where = Hex::Parse(hex).value_or(Hex{1, 1});
  return (where.column - 1) * rows_ + where.row - 1;
}

const Edge* Atlas::Between(int from, int to) const {
  const std::vector<Edge>& edges = hexes_.at(from).edges;
  const auto found = std::ranges::find(edges, to, &Edge::to);
  return found == edges.end() ? nullptr : &*found;
}

const Edge* Atlas::Between(const std::string& from, const std::string& to) const {
  return Between(NumberOf(from), NumberOf(to));
}

}  // namespace muster::rules::march
