// What a sentence calls a person who plays.
#pragma once

#include <string>

#include "rules/kit/core/context.h"
#include "text/english.h"

namespace muster::rules {

// A member who has no name is called after their id: "Chaos 2". A guest's name stays as it was
// typed.
inline std::string MemberName(const GameView& game, const std::string& member) {
  const Person* person = FindPerson(game.people(), member);
  return person != nullptr && person->name.empty() ? Titled(member) : game.PersonName(member);
}

}  // namespace muster::rules
