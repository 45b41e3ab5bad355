#include "rules/conquest/board.h"

namespace muster::rules::conquest {

Board::Board(const GameView& game) : game_(game), system_(*game.parts().Find<Conquest>()) {}

int64_t Board::Income(const std::string& seat) const {
  int64_t income = 0;
  for (const auto& [hex, land] : state().lands) {
    if (land.owner == seat && !system_.IsContested(hex)) income += system_.IncomeOf(land);
  }
  return income;
}

std::vector<std::string> Board::TeamOf(const std::string& seat) const {
  std::vector<std::string> seats = game_.Seats();
  std::erase_if(seats,
                [&](const std::string& other) { return !system_.AreTeamMates(seat, other); });
  return seats;
}

const pb::Terrain& Board::terrain(const std::string& hex) const {
  const auto land = state().lands.find(hex);
  return land == state().lands.end() ? pb::Terrain::default_instance()
                                     : system_.Terrain(land->second.terrain);
}

std::vector<std::string> Board::HexesOf(const std::string& seat) const {
  std::vector<std::string> hexes;
  for (const auto& [hex, land] : state().lands) {
    if (land.owner == seat) hexes.push_back(hex);
  }
  return hexes;
}

bool Board::IsOpen(const std::string& hex) const {
  return !terrain(hex).impassable() && !IsLocked(hex);
}

int64_t Board::Strength(const Army& army) const {
  const int64_t change = Points(army) * terrain(army.at).forsaken_percent() / 100;
  return Points(army) + (country(army.seat).undead ? change : -change);
}

std::vector<std::string> Board::ArmyIds(const std::string& hex, const std::string& seat) const {
  std::vector<std::string> ids;
  for (const Army* army : ArmiesIn(hex)) {
    if (army->seat == seat) ids.push_back(army->id);
  }
  return ids;
}

bool Board::HasEnemyArmy(const std::string& hex, const std::string& seat) const {
  return std::ranges::any_of(
      ArmiesIn(hex), [&](const Army* army) { return system_.AreEnemies(army->seat, seat); });
}

std::set<std::string> Board::OccupiedHexes() const {
  std::set<std::string> hexes;
  for (const Army& army : state().armies) hexes.insert(army.at);
  return hexes;
}

std::vector<std::string> Board::CountriesIn(const std::string& hex) const {
  const std::vector<const Army*> armies = ArmiesIn(hex);
  std::vector<std::string> seats;
  for (const v1::Seat& seat : game_.settings().seats()) {
    if (std::ranges::count(armies, seat.id(), &Army::seat) > 0) seats.push_back(seat.id());
  }
  return seats;
}

std::vector<std::string> Board::Combatants(const std::string& hex) const {
  std::vector<std::string> seats = CountriesIn(hex);
  if (seats.size() < 2) return {};
  std::erase_if(seats, [&](const std::string& seat) { return !HasEnemyArmy(hex, seat); });
  return seats;
}

}  // namespace muster::rules::conquest
