// What differs between two sets of settings.
#pragma once

#include "muster/v1/settings.pb.h"
#include "muster/v1/view.pb.h"

namespace muster::ledger {

// Adds a difference in the table `settings` for each. Its row and column are the setting's path:
// `storm` and `army_points`, or `seats.chaos` and `name`. One of no section has the row `campaign`.
void CompareSettings(const v1::Settings& before, const v1::Settings& after,
                     v1::Comparison& comparison);

}  // namespace muster::ledger
