// How a rule system keeps the names of its armies and places.
#pragma once

#include <string>

#include "rules/kit/core/context.h"

namespace muster::rules {

// The rule system also knows the kind `place`, in Part::Names and Part::ResolveName.
class Renaming {
 public:
  virtual ~Renaming() = default;

  // Their events need no sentence.
  virtual void RenameArmy(GameUpdate& update, const std::string& army,
                          const std::string& name) const = 0;
  virtual void RenamePlace(GameUpdate& update, const std::string& place,
                           const std::string& name) const = 0;
};

}  // namespace muster::rules
