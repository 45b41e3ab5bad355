// Seats that are out of the campaign. In a game without that hook, none ever is.
#pragma once

#include <string>
#include <vector>

#include "rules/kit/core/context.h"

namespace muster::rules {

// Those that are not out, in the order of the settings.
std::vector<std::string> SeatsInPlay(const GameView& game);

// `field` is the command's field that names the seat, if one does.
absl::Status CheckNotOut(const GameView& game, const std::string& seat,
                         const std::string& field = "");

// Ends the campaign if fewer than two of `standing` are left. `way` is how it was won.
void EndIfLastStanding(GameUpdate& update, const std::vector<std::string>& standing,
                       const std::string& way);

}  // namespace muster::rules
