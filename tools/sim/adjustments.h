// A referee's changes from now on, made at random.
#pragma once

#include "sim/chance.h"
#include "sim/club.h"

namespace muster::sim {

// The rules are free to refuse either of these.
absl::StatusOr<v1::AdjustRequest> RandomPosting(const Club& club, Chance& chance);
absl::StatusOr<v1::AdjustRequest> RandomChangeOfSettings(const Club& club, Chance& chance);

}  // namespace muster::sim
