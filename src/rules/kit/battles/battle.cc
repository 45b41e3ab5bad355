#include "rules/kit/battles/battle.h"

#include <algorithm>

namespace muster::rules::battles {

const Side* Battle::SideOf(const std::string& seat) const {
  const auto side = std::ranges::find(sides, seat, &Side::seat);
  return side == sides.end() ? nullptr : &*side;
}

bool Battle::Involves(const std::string& army) const {
  return std::ranges::any_of(
      sides, [&](const Side& side) { return std::ranges::count(side.armies, army) > 0; });
}

bool Battle::Together(const std::string& seat, const std::string& other) const {
  const Side* a = SideOf(seat);
  const Side* b = SideOf(other);
  return a != nullptr && b != nullptr && (a == b || (!a->team.empty() && a->team == b->team));
}

std::string Battle::Winner() const {
  std::string winner;
  int64_t most = 0;
  for (const Side& side : sides) {
    if (Together(side.seat, winner)) continue;
    const int64_t wins = std::ranges::count_if(
        counted, [&](const Result& game) { return Together(side.seat, game.winner); });
    if (wins >= most) winner = wins > most ? side.seat : "";
    most = std::max(most, wins);
  }
  return winner;
}

bool Battle::LostHeavily(const std::string& seat) const {
  const auto major = [&](const Result& game) { return game.major.contains(seat); };
  return 2 * std::ranges::count_if(counted, major) > std::ssize(counted);
}

bool Battle::HasListed(const std::string& seat) const {
  const auto listed = [&](const Result& game) { return game.fallen.contains(seat); };
  return (report && listed(report->result)) || std::ranges::any_of(counted, listed);
}

}  // namespace muster::rules::battles
