// The questions that the rules ask about the map and the armies on it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/kit/battles/battles.h"
#include "rules/storm/storm.h"

namespace muster::rules::storm {

// A live view of a Storm campaign. Every id that it is given must exist.
class Board {
 public:
  explicit Board(const GameView& game);

  const GameView& game() const { return game_; }
  const pb::Settings& rules() const { return storm_.settings(); }
  const State& state() const { return storm_.state(); }

  // Sides.
  const Faction& side(const std::string& seat) const { return state().sides.at(seat); }
  const std::string& EnemyOf(const std::string& seat) const { return state().EnemyOf(seat); }
  int64_t Cp(const std::string& seat) const { return game_.Balance(CpAccount(seat)); }

  // Territories.
  const Territory& territory(const std::string& id) const { return state().territories.at(id); }
  const pb::Territory& specials(const std::string& id) const;
  std::string Name(const std::string& territory) const { return storm_.PlaceName(territory); }
  bool IsEnemys(const std::string& territory, const std::string& seat) const;
  // Whether `seat` has owned it since before this turn.
  bool Serves(const std::string& territory, const std::string& seat) const;
  bool ServesOrIsUnclaimed(const std::string& territory, const std::string& seat) const;
  int CountOwnedBy(const std::string& seat) const;

  // Routes.
  std::vector<std::string> Neighbours(const std::string& territory) const;
  // With its roads. Nothing if there is no such route.
  std::optional<int> Difficulty(const std::string& from, const std::string& to) const;
  // What a D6 must reach on a route this turn.
  int RollNeeded(const std::string& from, const std::string& to) const;

  // Armies.
  const Army& army(const std::string& id) const { return state().armies.at(id); }
  std::string Name(const Army& army) const { return storm_.ArmyName(army.id); }
  int64_t Points(const Army& army) const;
  // Those that are not destroyed.
  std::vector<const Army*> ArmiesOf(const std::string& seat) const;
  std::vector<const Army*> ArmiesIn(const std::string& territory, const std::string& seat) const;
  bool HasEnemyArmy(const std::string& territory, const std::string& seat) const;
  bool HasRoom(const std::string& territory, const std::string& seat) const;
  // A battle there has opened and not been settled, so no army enters, leaves or is rebuilt.
  bool IsLocked(const std::string& territory) const {
    return battles::Battles::In(game_).IsOpenAt(territory);
  }

 private:
  const GameView& game_;
  const Storm& storm_;
};

}  // namespace muster::rules::storm
