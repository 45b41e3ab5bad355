// The commands that people get wrong.
#pragma once

#include "sim/chance.h"
#include "sim/club.h"
#include "sim/filler.h"

namespace muster::sim {

// Spoils a good order in one way, and checks that it changes nothing. Some spoilt orders are still
// good; those are only previewed. Either way the form must have foretold the answer.
absl::Status CheckMistake(const Club& club, const Filled& good, const Standing& standing,
                          Chance& chance);

}  // namespace muster::sim
