// What a new roster takes over from the one that it replaces, and what it does not.
#pragma once

#include <string>

#include "rules/kit/common/unit_matching.h"
#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {

// Which unit each row of `roster` was: one of the army's, or one that its seat has stood down.
common::UnitMatching MatchingOf(const GameView& game, const pb::Roster& roster);

// The acting seat's `roster` as it would stand. A unit that is new has no identity yet.
Roster RosterAsFiled(const GameView& game, const pb::Roster& roster);

// The command that would file `roster` again as it stands.
pb::Roster CommandThatFiles(const std::string& army, const Roster& roster);

// "Swords (3 elite re-rolls) and Hero (the feat Parry)". Empty if filing `roster` would lose no
// honours, or if the army is not the acting seat's.
std::string HonoursLostBy(const GameView& game, const pb::Roster& roster);

}  // namespace muster::rules::casualties
