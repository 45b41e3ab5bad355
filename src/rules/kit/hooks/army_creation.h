// For a rule system in which ready replacements can form a new army at home.
#pragma once

#include <optional>
#include <string>

#include "rules/kit/core/part.h"

namespace muster::rules {

class ArmyCreation {
 public:
  virtual ~ArmyCreation() = default;

  // These are for the acting seat. `CreateArmy` makes an army of no points, and gives its id.
  virtual std::string Home(const GameView& game) const = 0;
  // The most points that it may have, if there is a limit.
  virtual std::optional<int64_t> RoomAtHome(const GameView& /*game*/) const { return std::nullopt; }
  virtual absl::Status CheckNewArmy(const GameView& game, const std::string& name,
                                    int64_t points) const = 0;
  virtual std::string CreateArmy(GameUpdate& update, const std::string& name) const = 0;
};

}  // namespace muster::rules
