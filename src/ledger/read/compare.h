// Telling positions apart, by what one viewer may see of them.
#pragma once

#include <string>

#include "ledger/log/position.h"

namespace muster::ledger {

// Equal for equal positions. Entry numbers and whatever depends on the clock are left out.
std::string DigestOf(const Position& position, absl::Time time, const Viewer& viewer);

google::protobuf::RepeatedPtrField<v1::AccountChange> CompareBooks(const Books& before,
                                                                   const Books& after);

v1::Comparison ComparePositions(const Position& before, const Position& after, absl::Time time,
                                const Viewer& viewer);

}  // namespace muster::ledger
