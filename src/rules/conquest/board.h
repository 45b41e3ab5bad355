// The questions that the rules ask about the map and the armies on it.
#pragma once

#include <string>
#include <vector>

#include "rules/conquest/conquest.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/map/hexes.h"
#include "rules/kit/turns/elimination.h"

namespace muster::rules::conquest {

// A live view of a conquest campaign. A pointer to an army is good until one is formed or
// goes, so a rule that does either keeps ids.
class Board {
 public:
  explicit Board(const GameView& game);

  const GameView& game() const { return game_; }
  const Conquest& system() const { return system_; }
  const pb::Settings& rules() const { return system_.settings(); }
  const State& state() const { return system_.state(); }
  HexMap map() const { return {rules().columns(), rules().rows()}; }

  // Countries.
  const Country& country(const std::string& seat) const { return state().countries.at(seat); }
  // Those that are not out, in the order of the seats.
  std::vector<std::string> Countries() const { return SeatsInPlay(game_); }
  int64_t Reserve(const std::string& seat) const { return game_.Balance(ReserveAccount(seat)); }
  int64_t Income(const std::string& seat) const;
  // The country and its team-mates, with any that are out, in the order of the seats.
  std::vector<std::string> TeamOf(const std::string& seat) const;

  // Hexes.
  bool IsExplored(const std::string& hex) const { return state().lands.contains(hex); }
  // One with no effects for an unexplored hex.
  const pb::Terrain& terrain(const std::string& hex) const;
  std::string Owner(const std::string& hex) const { return system_.OwnerOf(hex); }
  std::string Name(const std::string& hex) const { return system_.PlaceName(hex); }
  std::vector<std::string> HexesOf(const std::string& seat) const;
  // A battle there has opened and not been settled, so no army enters or leaves.
  bool IsLocked(const std::string& hex) const { return battles::Battles::In(game_).IsOpenAt(hex); }
  // Neither locked nor known to be impassable.
  bool IsOpen(const std::string& hex) const;

  // Armies.
  const Army& army(const std::string& id) const { return state().armies.at(id); }
  bool HasArmy(const std::string& id) const { return state().armies.contains(id); }
  int64_t Points(const Army& army) const { return game_.Balance(ArmyAccount(army.id)); }
  // The points that it fights at where it stands.
  int64_t Strength(const Army& army) const;
  std::vector<const Army*> ArmiesOf(const std::string& seat) const {
    return state().armies.Of(seat);
  }
  std::vector<const Army*> ArmiesIn(const std::string& hex) const { return state().armies.In(hex); }
  std::vector<std::string> ArmyIds(const std::string& hex, const std::string& seat) const;
  bool HasEnemyArmy(const std::string& hex, const std::string& seat) const;
  // The hexes that hold armies.
  std::set<std::string> OccupiedHexes() const;
  // The countries with an army in `hex`, in the order of the seats.
  std::vector<std::string> CountriesIn(const std::string& hex) const;
  // Those of them that have an enemy there.
  std::vector<std::string> Combatants(const std::string& hex) const;

 private:
  const GameView& game_;
  const Conquest& system_;
};

}  // namespace muster::rules::conquest
