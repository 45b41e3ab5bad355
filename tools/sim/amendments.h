// Amendments, checked against a twin campaign that was played right the first time.
#pragma once

#include "sim/chance.h"
#include "sim/club.h"
#include "sim/filler.h"

namespace muster::sim {

enum class Amended { kNotAtAll, kToTheSame, kByChange, kByDrop };

// Amends a recent command. The result must equal that of giving the corrected commands, from the
// start, to a club with the same dice; and if nothing was corrected, where play stood before.
absl::StatusOr<Amended> AmendAtRandom(const Club& club, Filler& filler, Chance& chance);

}  // namespace muster::sim
