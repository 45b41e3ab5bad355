// A base for the class that puts a part's events into words.
#pragma once

#include <string>

#include "rules/kit/core/context.h"
#include "text/english.h"

namespace muster::rules {

class DescriberBase {
 public:
  explicit DescriberBase(const GameView& game) : game_(game) {}

 protected:
  // At the start of a sentence: "The Empire".
  std::string Who(const std::string& seat) const { return Capitalised(game_.NameOf(seat)); }
  std::string Place(const std::string& id) const { return game_.map().PlaceName(id); }
  std::string ArmyName(const std::string& id) const { return game_.map().ArmyName(id); }

  const GameView& game_;
};

}  // namespace muster::rules
