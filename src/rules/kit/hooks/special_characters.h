// For a rule system with special characters, whose own roll replaces the casualty roll.
#pragma once

#include <string>

#include "rules/kit/core/part.h"

namespace muster::rules {

class SpecialCharacters {
 public:
  virtual ~SpecialCharacters() = default;

  // If the fallen unit called `name` is one of them, makes that roll and returns true.
  virtual bool RollIfSpecial(GameUpdate& update, const std::string& army,
                             const std::string& name) const = 0;
};

}  // namespace muster::rules
