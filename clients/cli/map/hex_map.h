// A map of hexes as a drawing.
#pragma once

#include "cli/output/console.h"
#include "muster/v1/view.pb.h"

namespace muster::cli {

// Draws the hexes within `width` columns, then a key and a list of what stands on them. Of a map
// that does not fit, it draws what is explored or marked and the hexes next to that, in pieces if
// need be.
void DrawHexes(const v1::View& view, int width, Output& out);

}  // namespace muster::cli
