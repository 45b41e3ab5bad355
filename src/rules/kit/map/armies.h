// What every rule system with a map does with its armies' accounts.
#pragma once

#include <string>
#include <vector>

#include "rules/kit/core/context.h"

namespace muster::rules {

// Emits `destroyed`, the rule system's event that takes the army off the map. It writes off the
// army's points, and tells the modules.
void DestroyArmy(GameUpdate& update, const std::string& army,
                 const google::protobuf::Message& destroyed);

// The ids of the armies that must be destroyed because they have no points left.
std::vector<std::string> SpentArmies(const GameView& game);

// Adds the account of each army on the map, if the game keeps such accounts.
void AddArmyHoldings(const GameView& game, std::vector<v1::Balance>& holdings);

}  // namespace muster::rules
