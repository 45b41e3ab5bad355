// Comparing the armies' accounts with the map.
#pragma once

#include "rules/kit/core/context.h"

namespace muster::rules {

// Adds a discrepancy for each army that is on the map with no points, or off it with some.
void AuditArmyAccounts(const GameView& game, Discrepancies& found);

}  // namespace muster::rules
