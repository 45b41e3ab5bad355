#include "rules/storm/board.h"

#include "rules/kit/verbs/checks.h"

namespace muster::rules::storm {

Board::Board(const GameView& game) : game_(game), storm_(*game.parts().Find<Storm>()) {}

const pb::Territory& Board::specials(const std::string& id) const {
  const pb::Territory* found = FindRow(rules().territories(), id);
  return found == nullptr ? pb::Territory::default_instance() : *found;
}

bool Board::IsEnemys(const std::string& territory, const std::string& seat) const {
  return this->territory(territory).owner == EnemyOf(seat);
}

bool Board::Serves(const std::string& territory, const std::string& seat) const {
  const Territory& held = this->territory(territory);
  return held.owner == seat && held.taken_in < game_.turn();
}

bool Board::ServesOrIsUnclaimed(const std::string& territory, const std::string& seat) const {
  return Serves(territory, seat) || this->territory(territory).owner.empty();
}

int Board::CountOwnedBy(const std::string& seat) const {
  return static_cast<int>(std::ranges::count_if(
      state().territories, [&](const auto& territory) { return territory.second.owner == seat; }));
}

std::vector<std::string> Board::Neighbours(const std::string& territory) const {
  std::vector<std::string> neighbours;
  for (const pb::Route& route : rules().routes()) {
    if (route.from() == territory) neighbours.push_back(route.to());
    if (route.to() == territory) neighbours.push_back(route.from());
  }
  std::ranges::sort(neighbours);
  return neighbours;
}

std::optional<int> Board::Difficulty(const std::string& from, const std::string& to) const {
  for (const pb::Route& route : rules().routes()) {
    if (std::minmax(route.from(), route.to()) != std::minmax(from, to)) continue;
    const auto roads = state().roads.find(RouteKey(from, to));
    if (roads == state().roads.end()) return route.difficulty();
    return std::max(route.difficulty() - roads->second,
                    std::min(route.difficulty(), rules().easiest_route()));
  }
  return std::nullopt;
}

int Board::RollNeeded(const std::string& from, const std::string& to) const {
  return std::min(Difficulty(from, to).value_or(kD6.sides) + game_.movement().harder_by, kD6.sides);
}

int64_t Board::Points(const Army& army) const {
  if (army.destroyed()) return 0;
  return game_.KeepsArmyAccounts() ? game_.Balance(ArmyAccount(army.id)) : storm_.ArmyLimit();
}

std::vector<const Army*> Board::ArmiesOf(const std::string& seat) const {
  return state().armies.Where(
      [&](const Army& army) { return army.seat == seat && !army.destroyed(); });
}

std::vector<const Army*> Board::ArmiesIn(const std::string& territory,
                                         const std::string& seat) const {
  std::vector<const Army*> armies = ArmiesOf(seat);
  std::erase_if(armies, [&](const Army* army) { return army->at != territory; });
  return armies;
}

bool Board::HasEnemyArmy(const std::string& territory, const std::string& seat) const {
  return !ArmiesIn(territory, EnemyOf(seat)).empty();
}

bool Board::HasRoom(const std::string& territory, const std::string& seat) const {
  return ArmiesIn(territory, seat).size() < (specials(territory).room_for_two() ? 2 : 1);
}

}  // namespace muster::rules::storm
