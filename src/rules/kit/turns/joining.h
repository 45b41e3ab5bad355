// A seat that joins after the campaign has begun.
#pragma once

#include <string>

#include "rules/kit/core/context.h"

namespace muster::rules {

absl::Status CheckRoomForSeat(const GameView& game);

// A free id for it. "the Lost Isles" gives `lost-isles`.
std::string NewSeatId(const GameView& game, const std::string& name);
bool IsSeatIdTaken(const GameView& game, const std::string& id);

}  // namespace muster::rules
