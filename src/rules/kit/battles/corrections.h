// What battles add to the ledger's corrections. Both are as in Game.
#pragma once

#include <optional>
#include <string>

#include "rules/kit/core/context.h"

namespace muster::rules::battles {

std::optional<google::protobuf::Any> AcceptanceOf(const google::protobuf::Any& command,
                                                  const std::string& seat);

// An army in a battle cannot be taken to 0, nor lose any points once a game has been reported.
absl::Status CheckAdjustment(const GameView& game, const v1::Adjust& adjust);

}  // namespace muster::rules::battles
