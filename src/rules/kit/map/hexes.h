// A map of flat-topped hexes, named column then row (`0306`), with even columns half a hex lower.
#pragma once

#include <compare>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace muster::rules {

struct Hex {
  int column = 0;
  int row = 0;

  // Takes `0306`, and `306` as a spreadsheet saves it.
  static std::optional<Hex> Parse(absl::string_view id);
  std::string Id() const;
  auto operator<=>(const Hex&) const = default;
};

// In hexes. These and the map's methods take ids that parse.
int Distance(const std::string& a, const std::string& b);

class HexMap {
 public:
  static constexpr int kLongestSide = 99;

  HexMap(int columns, int rows) : columns_(columns), rows_(rows) {}

  // The id of the hex that `typed` means.
  absl::StatusOr<std::string> Match(const std::string& typed) const;

  // These lists are sorted.
  std::vector<std::string> All() const;
  std::vector<std::string> Neighbours(const std::string& hex) const;
  // Those from 1 to `range` hexes away.
  std::vector<std::string> Around(const std::string& hex, int range) const;

  // The hexes entered on a shortest way of at most `range` steps, all of them `passable`. Empty if
  // there is none.
  std::vector<std::string> Path(const std::string& from, const std::string& to, int range,
                                const std::function<bool(const std::string&)>& passable) const;

  // A ring of hexes well inside the edge, clockwise from the middle of its top.
  std::vector<std::string> Ring() const;

 private:
  bool Holds(Hex hex) const;

  int columns_;
  int rows_;
};

}  // namespace muster::rules
