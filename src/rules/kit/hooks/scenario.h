// For a rule system that is one battle, and can be played for a battle of a campaign.
#pragma once

#include <optional>
#include <string>

#include "muster/scenario.h"
#include "rules/kit/core/part.h"

namespace muster::rules {

// See ScenarioLink for what each function does.
class Scenario {
 public:
  virtual ~Scenario() = default;

  virtual absl::Status SetUpFrom(const BattleSetup& setup, const std::string& attacker,
                                 v1::Settings& campaign) const = 0;
  virtual std::optional<Outcome> OutcomeOf(const GameView& game) const = 0;
};

}  // namespace muster::rules
