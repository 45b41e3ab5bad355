// What it costs to cross the map, in quarters of an MP, and the cheapest ways across it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rules/march/board.h"

namespace muster::rules::march {

inline constexpr int kQuarters = 4;

// "2¾".
std::string InMp(int quarters);

// What the weather has made of the water along a hex side. Ice is none.
pb::Water WaterAt(const Edge& edge, const MovementModifiers& movement);

// One formation's costs in this turn's weather.
class Pace {
 public:
  Pace(const Board& board, const Formation& formation);
  // For its supply, which does not ride.
  static Pace OfSupply(const Board& board, const Formation& formation);

  // Whole MP, after weather.
  int allowance() const;
  // To enter the hex beyond `edge`; nothing if it cannot be crossed.
  std::optional<int> CostOf(const Edge& edge) const;
  std::optional<int> CostOf(const std::string& from, const std::string& to) const;

 private:
  const Board& board_;
  const pb::Race& race_;
  MovementModifiers going_;
  bool light_cavalry_;
};

// The cheapest ways from one node of a graph to all that are within reach.
class Ways {
 public:
  using Follow = std::function<void(int to, int cost)>;
  Ways(size_t nodes, int start, int reach, const std::function<void(int, const Follow&)>& edges);

  std::optional<int> CostTo(int node) const { return costs_.at(node); }
  // From the start, both ends included.
  std::vector<int> PathTo(int node) const;

 private:
  std::vector<std::optional<int>> costs_;
  std::vector<int> previous_;
};

// Over the hexes of the atlas, round any battle that was carried from an earlier turn.
Ways WaysToMarch(const Board& board, const Pace& pace, const std::string& from);

}  // namespace muster::rules::march
