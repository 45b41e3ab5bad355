#include "sim/players/place_weights.h"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace muster::sim {
namespace {

constexpr int kFarthestMark = 3;

int HexesBetween(const v1::Hex& a, const v1::Hex& b) {
  const int across = a.column() - b.column();
  const int down = (a.row() - (a.column() + 1) / 2) - (b.row() - (b.column() + 1) / 2);
  return (std::abs(across) + std::abs(down) + std::abs(across + down)) / 2;
}

// By place. Those that are too far may be left out.
std::map<std::string, int> StepsFrom(const v1::Map& map, const std::string& start) {
  std::map<std::string, int> steps = {{start, 0}};
  const auto origin = std::ranges::find(map.places(), start, &v1::Place::id);
  if (origin != map.places().end() && origin->has_hex()) {
    for (const v1::Place& place : map.places()) {
      steps[place.id()] = HexesBetween(origin->hex(), place.hex());
    }
    return steps;
  }
  for (int step = 0; step < kFarthestMark; ++step) {
    const auto follow = [&](const std::string& from, const std::string& to) {
      if (steps.contains(from) && steps[from] == step) steps.try_emplace(to, step + 1);
    };
    for (const v1::Link& link : map.links()) {
      follow(link.from(), link.to());
      follow(link.to(), link.from());
    }
  }
  return steps;
}

}  // namespace

int64_t PlaceWeight(const v1::Map& map, const std::string& place, const std::string& seat) {
  const std::map<std::string, int> steps = StepsFrom(map, place);
  int64_t weight = 1;
  for (const v1::Mark& mark : map.marks()) {
    const auto away = steps.find(mark.place());
    if (mark.seat().empty() || mark.seat() == seat || away == steps.end()) continue;
    if (away->second > kFarthestMark) continue;
    weight += int64_t{mark.badge().empty() ? 1 : 64} << 4 * (kFarthestMark - away->second);
  }
  return weight;
}

}  // namespace muster::sim
