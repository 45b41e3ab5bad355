// Playing a battle as a scenario: the campaign's half of it.
#pragma once

#include <string>

#include "muster/scenario.h"
#include "rules/kit/core/context.h"

namespace muster::rules {

// These serve every rule system that reports battles with the kit.
// A place means its open battle, or else the last that was fought there.
absl::StatusOr<std::string> BattleIdIn(const GameView& game, const std::string& typed);
absl::StatusOr<BattleSetup> BattleSetupIn(const GameView& game, const std::string& typed);
absl::StatusOr<v1::Order> ReportIn(const GameView& game, const Outcome& outcome,
                                   const Arguments& more);

}  // namespace muster::rules
