// The hex maths, against a walk over a map whose neighbours are spelt out.
#include "rules/kit/map/hexes.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "properties/property.h"

namespace muster::rules {
namespace {

struct Field {
  int columns = Between(1, 12);
  int rows = Between(1, 12);
  HexMap map{columns, rows};

  Hex Any() const { return {Between(1, columns), Between(1, rows)}; }

  // The fewest steps to each hex that can be reached. Even columns are half a hex lower.
  std::map<std::string, int> StepsFrom(Hex start, const std::set<std::string>& blocked = {}) const {
    std::map<std::string, int> steps = {{start.Id(), 0}};
    for (std::deque<Hex> queue = {start}; !queue.empty(); queue.pop_front()) {
      const auto [column, row] = queue.front();
      const int slanted = column % 2 == 0 ? row + 1 : row - 1;
      for (const Hex next :
           {Hex{column, row - 1}, Hex{column, row + 1}, Hex{column - 1, row}, Hex{column + 1, row},
            Hex{column - 1, slanted}, Hex{column + 1, slanted}}) {
        if (next.column < 1 || next.column > columns || next.row < 1 || next.row > rows) continue;
        if (blocked.contains(next.Id())) continue;
        if (steps.emplace(next.Id(), steps[queue.front().Id()] + 1).second) queue.push_back(next);
      }
    }
    return steps;
  }
};

RC_GTEST_PROP(AnyHex, IsReadBackFromItsIdWithOrWithoutItsLeadingZero, ()) {
  const Hex hex{Between(1, HexMap::kLongestSide), Between(1, HexMap::kLongestSide)};
  RC_ASSERT(bool{Hex::Parse(hex.Id()) == hex});
  RC_ASSERT(bool{Hex::Parse(std::to_string(std::stoi(hex.Id()))) == hex});
}

RC_GTEST_PROP(AnyHex, IsAsFarFromEachOtherAsTheShortestWalk, ()) {
  const Field field;
  const Hex centre = field.Any();
  const int range = Between(0, 6);
  std::vector<std::string> within;
  for (const auto& [hex, steps] : field.StepsFrom(centre)) {
    RC_ASSERT(Distance(centre.Id(), hex) == steps);
    RC_ASSERT(Distance(hex, centre.Id()) == steps);
    if (steps >= 1 && steps <= range) within.push_back(hex);
  }
  RC_ASSERT(field.map.Around(centre.Id(), range) == within);
}

RC_GTEST_PROP(AnyPath, IsAShortestWayRoundWhatBlocksIt, ()) {
  const Field field;
  const Hex from = field.Any();
  const std::string to = field.Any().Id();
  const int range = Between(0, 20);
  std::set<std::string> blocked;
  for (int left = Between(0, field.columns * field.rows / 2); left > 0; --left) {
    blocked.insert(field.Any().Id());
  }
  const auto steps = field.StepsFrom(from, blocked);
  const int expected = steps.contains(to) && steps.at(to) <= range ? steps.at(to) : 0;
  const std::vector<std::string> path =
      field.map.Path(from.Id(), to, range, [&](const auto& hex) { return !blocked.contains(hex); });
  RC_ASSERT(std::ssize(path) == expected);
  std::string at = from.Id();
  for (const std::string& next : path) {
    RC_ASSERT(Distance(at, next) == 1);
    RC_ASSERT_FALSE(blocked.contains(next));
    at = next;
  }
  if (!path.empty()) RC_ASSERT(at == to);
}

}  // namespace
}  // namespace muster::rules
