#include "cli/map/hex_sides.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"

namespace muster::cli {
namespace {

struct SideSign {
  const char* kind;
  const char* sign;
  Style style;
};

// A side shows the last of these that it has.
constexpr std::array<SideSign, 5> kSideSigns = {{{"stream", "~", Style::kCyan},
                                                 {"river", "≈", Style::kBlue},
                                                 {"ice", "*", Style::kCyan},
                                                 {"road", "=", Style::kYellow},
                                                 {"bridge", "#", Style::kYellow}}};

// The cells of a side in its hex's box, in the order of `NeighboursOf`.
std::vector<Point> CellsOfSide(size_t side) {
  const std::array<std::vector<Point>, 6> cells = {{{{2, 0}, {3, 0}, {4, 0}, {5, 0}},
                                                    {{6, 1}, {7, 2}},
                                                    {{7, 3}, {6, 4}},
                                                    {{2, 4}, {3, 4}, {4, 4}, {5, 4}},
                                                    {{1, 4}, {0, 3}},
                                                    {{0, 2}, {1, 1}}}};
  return cells.at(side);
}

}  // namespace

std::array<HexCoord, 6> NeighboursOf(HexCoord coord) {
  const auto [column, row] = coord;
  const int lower = column % 2 == 0 ? row + 1 : row;
  return {{{column, row - 1},
           {column + 1, lower - 1},
           {column + 1, lower},
           {column, row + 1},
           {column - 1, lower},
           {column - 1, lower - 1}}};
}

HexSides::HexSides(const v1::Map& map) {
  std::map<std::string, HexCoord> coords;
  for (const v1::Place& place : map.places()) {
    coords[place.id()] = {place.hex().column(), place.hex().row()};
  }
  for (size_t sign = 0; sign < kSideSigns.size(); ++sign) {
    for (const v1::Link& link : map.links()) {
      if (link.kind() != kSideSigns.at(sign).kind) continue;
      signs_[{coords[link.from()], coords[link.to()]}] = sign;
      signs_[{coords[link.to()], coords[link.from()]}] = sign;
    }
  }
}

void HexSides::Draw(HexCoord coord, Point corner, Canvas& canvas) const {
  const std::array<HexCoord, 6> round = NeighboursOf(coord);
  for (size_t side = 0; side < round.size(); ++side) {
    const auto found = signs_.find({coord, round.at(side)});
    if (found == signs_.end()) continue;
    const SideSign& sign = kSideSigns.at(found->second);
    for (const Point cell : CellsOfSide(side)) {
      canvas.DrawText({corner.x + cell.x, corner.y + cell.y}, {sign.sign, sign.style});
    }
  }
}

std::vector<Line> HexSides::Key() const {
  std::set<size_t> used;
  for (const auto& [hexes, sign] : signs_) used.insert(sign);
  std::vector<Line> key;
  key.reserve(used.size());
  for (const size_t index : used) {
    const SideSign& sign = kSideSigns.at(index);
    key.push_back(
        {Span(absl::StrCat(sign.sign, sign.sign), sign.style), Span(absl::StrCat(" ", sign.kind))});
  }
  return key;
}

}  // namespace muster::cli
