// Who attacked in a battle, for a scenario that treats its two sides differently.
#pragma once

#include <string>

#include "rules/kit/battles/battle.h"
#include "rules/kit/core/context.h"

namespace muster::rules {

// A host derives from this if its battles do not list the attacker first.
class AttackerLookup {
 public:
  virtual ~AttackerLookup() = default;

  // A seat of the side that attacked.
  virtual std::string AttackerIn(const GameView& game, const battles::Battle& battle) const = 0;
};

}  // namespace muster::rules
