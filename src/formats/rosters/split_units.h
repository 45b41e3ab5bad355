// A selection at the top of a list may be several units.
#pragma once

#include <vector>

#include "formats/rosters/selection.h"

namespace muster {

// "4 Billmen" in Warmaster are four units, and "2 Heroes" are two. A hero who holds a warband is
// one, and each kind of follower another. Any other selection is given back alone.
std::vector<Selection> SplitUnits(Selection top);

}  // namespace muster
