// What differs between two moments, for a person to read.
#pragma once

#include "cli/output/console.h"
#include "muster/v1/view.pb.h"

namespace muster::cli {

// What to do with rows that came or went and have no id of their own, as in a battle sheet.
enum class MinorRows { kCount, kList };

// The game's differences and then every account's, each after a blank line.
void PrintChanges(const v1::Comparison& comparison, Output& out,
                  MinorRows minor_rows = MinorRows::kCount);

}  // namespace muster::cli
