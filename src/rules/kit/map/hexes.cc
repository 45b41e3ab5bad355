#include "rules/kit/map/hexes.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/name_lookup.h"
#include "muster/refusal.h"

namespace muster::rules {
namespace {

Hex HexOf(const std::string& id) { return Hex::Parse(id).value_or(Hex{}); }

int StepsBetween(Hex a, Hex b) {
  // Along the axis that slants up to the right, a row is the same in every column.
  const auto slanted = [](Hex hex) { return hex.row - (hex.column + 1) / 2; };
  const int across = a.column - b.column;
  const int down = slanted(a) - slanted(b);
  return std::max({std::abs(across), std::abs(down), std::abs(across + down)});
}

}  // namespace

std::optional<Hex> Hex::Parse(absl::string_view id) {
  int number = 0;
  if (id.size() < 3 || id.size() > 4 || !std::ranges::all_of(id, absl::ascii_isdigit) ||
      !absl::SimpleAtoi(id, &number)) {
    return std::nullopt;
  }
  return Hex{number / 100, number % 100};
}

std::string Hex::Id() const { return absl::StrCat(absl::Dec(column * 100 + row, absl::kZeroPad4)); }

int Distance(const std::string& a, const std::string& b) {
  return StepsBetween(HexOf(a), HexOf(b));
}

bool HexMap::Holds(Hex hex) const {
  return hex.column >= 1 && hex.column <= columns_ && hex.row >= 1 && hex.row <= rows_;
}

absl::StatusOr<std::string> HexMap::Match(const std::string& typed) const {
  const std::optional<Hex> hex = Hex::Parse(absl::StripAsciiWhitespace(typed));
  if (hex && Holds(*hex)) return hex->Id();
  return Unknown("UNKNOWN_NAME", "there is no hex called ", Quoted(typed))
      .Try("a column and a row, from 0101 to ", Hex{columns_, rows_}.Id());
}

std::vector<std::string> HexMap::All() const {
  std::vector<std::string> hexes;
  for (int column = 1; column <= columns_; ++column) {
    for (int row = 1; row <= rows_; ++row) hexes.push_back(Hex{column, row}.Id());
  }
  return hexes;
}

std::vector<std::string> HexMap::Neighbours(const std::string& hex) const { return Around(hex, 1); }

std::vector<std::string> HexMap::Around(const std::string& hex, int range) const {
  const Hex centre = HexOf(hex);
  std::vector<std::string> hexes;
  for (int column = centre.column - range; column <= centre.column + range; ++column) {
    for (int row = centre.row - range; row <= centre.row + range; ++row) {
      const Hex near{column, row};
      if (near != centre && Holds(near) && StepsBetween(centre, near) <= range) {
        hexes.push_back(near.Id());
      }
    }
  }
  return hexes;
}

std::vector<std::string> HexMap::Path(
    const std::string& from, const std::string& to, int range,
    const std::function<bool(const std::string&)>& passable) const {
  std::map<std::string, std::string> entered_from = {{from, ""}};
  std::vector<std::string> front = {from};
  for (int step = 0; step < range && !entered_from.contains(to); ++step) {
    for (const std::string& hex : std::exchange(front, {})) {
      for (std::string& next : Neighbours(hex)) {
        if (passable(next) && entered_from.emplace(next, hex).second)
          front.push_back(std::move(next));
      }
    }
  }
  std::vector<std::string> path;
  if (!entered_from.contains(to)) return path;
  for (std::string hex = to; hex != from; hex = entered_from[hex]) path.insert(path.begin(), hex);
  return path;
}

std::vector<std::string> HexMap::Ring() const {
  const int left = 1 + (columns_ - 1) / 4;
  const int right = columns_ + 1 - left;
  const int top = 1 + (rows_ - 1) / 4;
  const int bottom = rows_ + 1 - top;
  std::vector<std::string> ring;
  for (int column = left; column < right; ++column) ring.push_back(Hex{column, top}.Id());
  for (int row = top; row < bottom; ++row) ring.push_back(Hex{right, row}.Id());
  for (int column = right; column > left; --column) ring.push_back(Hex{column, bottom}.Id());
  for (int row = bottom; row > top; --row) ring.push_back(Hex{left, row}.Id());
  std::ranges::rotate(ring, ring.begin() + (right - left) / 2);
  return ring;
}

}  // namespace muster::rules
