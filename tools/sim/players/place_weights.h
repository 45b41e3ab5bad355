// Weights that draw a seat towards its enemies on the map, so that campaigns have battles.
#pragma once

#include <cstdint>
#include <string>

#include "muster/v1/view.pb.h"

namespace muster::sim {

// A weight of at least 1, which grows as `place` nears the marks of other seats than `seat`, and
// most for a mark that is in an unusual state.
int64_t PlaceWeight(const v1::Map& map, const std::string& place, const std::string& seat);

}  // namespace muster::sim
