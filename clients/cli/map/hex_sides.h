// The roads and water of a hex map, drawn on the sides of its hexes.
#pragma once

#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "cli/map/canvas.h"
#include "muster/v1/view.pb.h"

namespace muster::cli {

// A column and a row.
using HexCoord = std::pair<int, int>;

// The hex across each side, clockwise from the top.
std::array<HexCoord, 6> NeighboursOf(HexCoord coord);

class HexSides {
 public:
  explicit HexSides(const v1::Map& map);

  // Over the outline of a hex whose box begins at `corner`.
  void Draw(HexCoord coord, Point corner, Canvas& canvas) const;

  // An item for each sign that is on the map.
  std::vector<Line> Key() const;

 private:
  // What each side shows, as an index of the signs, by the hexes on either side in either order.
  std::map<std::pair<HexCoord, HexCoord>, size_t> signs_;
};

}  // namespace muster::cli
