// The JSON that Old World Builder saves. It holds every option that each unit could have, with
// those that it has marked active, and no sums.
#pragma once

#include "formats/rosters/json_node.h"
#include "formats/rosters/selection.h"

namespace muster {

bool IsOldWorldBuilder(const JsonNode& document);

SelectionTree ReadOldWorldBuilder(const JsonNode& document);

}  // namespace muster
