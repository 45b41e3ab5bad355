// How many points a rule system lets an army have, and when it may be given more.
#pragma once

#include <string>

#include "rules/kit/hooks/campaign_map.h"

namespace muster::rules {

class ArmyLimits {
 public:
  virtual ~ArmyLimits() = default;

  // The most points that any army may be brought up to.
  virtual int64_t ArmyLimit() const = 0;
  // The same for one army, where it stands.
  virtual int64_t LimitOf(const GameView& /*game*/, const std::string& /*army*/) const {
    return ArmyLimit();
  }

  // Whether the army stays on the map for now if it has no points.
  virtual bool MayBeEmpty(const GameView& /*game*/, const std::string& /*army*/) const {
    return false;
  }

  // The rule system's own conditions on when an army may be resupplied.
  virtual absl::Status CheckResupply(const GameView& /*game*/, const ArmyInfo& /*army*/) const {
    return absl::OkStatus();
  }
};

}  // namespace muster::rules
