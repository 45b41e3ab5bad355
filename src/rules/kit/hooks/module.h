// What a module is told of the campaign, and may add to it. A module can be switched on for any
// rule system that has a map.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "rules/kit/battles/sheet.h"
#include "rules/kit/hooks/campaign_map.h"

namespace muster::rules {

namespace battles {
struct Battle;
}  // namespace battles

// How hard it is to move this turn.
struct MovementModifiers {
  int harder_by = 0;                // Added to what a route roll must reach.
  int percent_lost = 0;             // Of an allowance of movement points.
  bool flooded = false;             // Streams count as rivers.
  bool frozen = false;              // Streams and rivers neither hinder movement nor carry supply.
  std::optional<int> supply_reach;  // In MP, where the weather shortens supply lines.

  // The loss rounds up, and leaves at least 1.
  int Allowance(int points) const {
    return std::max(1, points - (points * percent_lost + 99) / 100);
  }
};

class Module {
 public:
  virtual ~Module() = default;

  virtual void StartTurn(GameUpdate& /*update*/) const {}
  virtual void ModifyMovement(MovementModifiers& /*movement*/) const {}
  virtual void AddToBattleSheet(const GameView& /*game*/, const battles::Battle& /*battle*/,
                                BattleSheet& /*sheet*/) const {}
  virtual void PlaceLost(GameUpdate& /*update*/, const std::string& /*seat*/,
                         const std::string& /*place*/) const {}
  virtual void ArmyLost(GameUpdate& /*update*/, const ArmyInfo& /*army*/) const {}
  virtual void ArmiesMerged(GameUpdate& /*update*/, const ArmyInfo& /*gone*/,
                            const std::string& /*into*/) const {}
  // `army` has won without a fight. `occasion` is an id, as a battle's is.
  virtual void Overran(GameUpdate& /*update*/, const ArmyInfo& /*army*/,
                       const std::string& /*occasion*/) const {}
  virtual void SeatJoined(GameUpdate& /*update*/, const std::string& /*seat*/) const {}
  virtual void SeatOut(GameUpdate& /*update*/, const std::string& /*seat*/) const {}
};

}  // namespace muster::rules
