// Supply runs up to 10 MP, clear of enemies, to a castle or city of one's own or an ally's.
//
// It may go by water, joining and leaving it at any hex on the bank: along a river a hex side costs
// ½, and along a stream 1, unless an enemy stands on either bank.

#include <climits>

#include "rules/march/rules.h"
#include "rules/march/terrain.h"

namespace muster::rules::march {
namespace {

// The ways that one formation's supply can come. Its nodes are the hexes, and then each side of
// each hex.
class SupplyNet {
 public:
  SupplyNet(const Board& board, const Formation& formation)
      : board_(board),
        hexes_(board.atlas().hexes()),
        pace_(Pace::OfSupply(board, formation)),
        going_(board.game().movement()) {
    for (const Formation& other : board.state().formations) {
      if (board.system().AreEnemies(formation.seat, other.seat))
        held_.insert(board.atlas().NumberOf(other.at));
    }
  }

  Ways From(const std::string& hex) const {
    const int reach =
        std::min(board_.rules().supply_reach(), going_.supply_reach.value_or(INT_MAX));
    return {hexes_.size() * (1 + kSides), board_.atlas().NumberOf(hex), reach * kQuarters,
            [&](int node, const Ways::Follow& follow) {
              node < std::ssize(hexes_) ? LeaveHex(node, follow) : LeaveWater(node, follow);
            }};
  }

  // The hex that a node is, or is a side of.
  int HexOf(int node) const {
    const auto hexes = static_cast<int>(hexes_.size());
    return node < hexes ? node : (node - hexes) / kSides;
  }

 private:
  static constexpr int kSides = 6;

  void Embark(int hex, int beyond, const Ways::Follow& follow) const {
    const Edge* edge = board_.atlas().Between(hex, beyond);
    if (edge == nullptr || held_.contains(hex) || held_.contains(beyond)) return;
    const pb::Water water = WaterAt(*edge, going_);
    if (water == pb::WATER_UNSPECIFIED) return;
    follow(static_cast<int>(std::ssize(hexes_) + (edge - hexes_[hex].edges.data())) + hex * kSides,
           water == pb::WATER_RIVER ? board_.rules().river_supply_quarters()
                                    : board_.rules().stream_supply_quarters());
  }

  void LeaveHex(int hex, const Ways::Follow& follow) const {
    for (const Edge& edge : hexes_[hex].edges) {
      const std::optional<int> cost = pace_.CostOf(edge);
      if (cost && !held_.contains(edge.to)) follow(edge.to, *cost);
      Embark(hex, edge.to, follow);
    }
  }

  // A side meets four others, at the two hexes that touch both its banks.
  void LeaveWater(int node, const Ways::Follow& follow) const {
    const int near = HexOf(node);
    const int far = hexes_[near].edges[(node - hexes_.size()) % kSides].to;
    follow(near, 0);
    follow(far, 0);
    for (const Edge& edge : hexes_[near].edges) {
      if (board_.atlas().Between(far, edge.to) == nullptr) continue;
      Embark(near, edge.to, follow);
      Embark(far, edge.to, follow);
    }
  }

  const Board& board_;
  const std::vector<Ground>& hexes_;
  Pace pace_;
  MovementModifiers going_;
  std::set<int> held_;
};

// To the nearest source; empty if none is within reach.
Ids SupplyLineOf(const Board& board, const Formation& formation) {
  if (board.IsFriendlySite(formation.at, formation.seat)) return {formation.at};
  const SupplyNet net(board, formation);
  const Ways ways = net.From(formation.at);
  std::optional<int> nearest;
  for (const auto& [hex, site] : board.state().sites) {
    const int source = board.atlas().NumberOf(hex);
    if (!ways.CostTo(source) || !board.IsFriendlySite(hex, formation.seat)) continue;
    if (!nearest || ways.CostTo(source) < ways.CostTo(*nearest)) nearest = source;
  }
  Ids line;
  if (!nearest) return line;
  for (const int node : ways.PathTo(*nearest)) {
    const std::string& hex = board.atlas().hexes()[net.HexOf(node)].id;
    if (line.empty() || line.back() != hex) line.push_back(hex);
  }
  return line;
}

}  // namespace

void TraceSupply(GameUpdate& update) {
  const Board board(update);
  pb::SupplyTraced traced;
  for (const Formation& formation : board.state().formations) {
    pb::SupplyLine& line = *traced.add_lines();
    line.set_army(formation.id);
    for (const std::string& hex : SupplyLineOf(board, formation)) line.add_hexes(hex);
  }
  update.EmitPublic(traced);
}

}  // namespace muster::rules::march
