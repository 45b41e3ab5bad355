// The commands that the ledger decides itself, whatever the game.
#pragma once

#include "absl/status/status.h"
#include "muster/game.h"

namespace muster::ledger {

// As Game::Parse and Game::Decide are for the game's commands.
absl::Status ParseBuiltin(const Game& game, const Context& context, v1::Command& command);
absl::Status DecideBuiltin(const v1::Command& command, const Game& game, Decision& decision);

// What the ledger needs of any settings: sound seats, and a size that fits in an entry.
absl::Status CheckCommonSettings(const v1::Settings& settings);

// Asked only of new requests, since a stored campaign may have two seats of one name.
absl::Status CheckSeatNamesDiffer(const v1::Settings& settings);

}  // namespace muster::ledger
