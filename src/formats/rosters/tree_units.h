// What a tree of selections means, as the lines of a roster.
#pragma once

#include "base/file_report.h"
#include "formats/rosters/listed_unit.h"
#include "formats/rosters/selection.h"

namespace muster {

ArmyList UnitsOfTree(SelectionTree tree, FileReport& report);

}  // namespace muster
