// In a side of several players, a referee can give an army to one of them.
#pragma once

#include <string>

#include "rules/kit/core/context.h"

namespace muster::rules::common {

// The member who has the army. Empty if its whole side has, as it does once that member has left.
std::string CommanderOf(const GameView& game, const std::string& army);

// Refuses a player's command that names an army of their side which another has. It is asked when a
// command is given, and not when a sealed order opens.
absl::Status CheckCommander(const GameView& game, const google::protobuf::Message& command);

}  // namespace muster::rules::common
