// Playing a battle as a scenario: what the scenario supplies, and the campaign's half of it.
#pragma once

#include <optional>
#include <string>

#include "muster/scenario.h"
#include "rules/kit/core/context.h"

namespace muster::rules {

// A rule system that is one battle, and can stand for a battle of a campaign. See ScenarioLink.
class Scenario {
 public:
  virtual ~Scenario() = default;

  virtual absl::Status SetUpFrom(const BattleSetup& setup, const std::string& attacker,
                                 v1::Settings& campaign) const = 0;
  virtual std::optional<Outcome> OutcomeOf(const GameView& game) const = 0;
};

// These serve every rule system that reports battles with the kit.
// A place means its open battle, or else the last that was fought there.
absl::StatusOr<std::string> BattleIdIn(const GameView& game, const std::string& typed);
absl::StatusOr<BattleSetup> BattleSetupIn(const GameView& game, const std::string& typed);
absl::StatusOr<v1::Order> ReportIn(const GameView& game, const Outcome& outcome,
                                   const Arguments& more);

}  // namespace muster::rules
