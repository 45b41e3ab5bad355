// What a drawing of hexes has no room for.
#pragma once

#include "cli/output/console.h"
#include "muster/v1/view.pb.h"

namespace muster::cli {

// The castles and cities, then the plans and supply lines. Nothing if the map has none.
void PrintHexLegend(const v1::View& view, Output& out);

}  // namespace muster::cli
