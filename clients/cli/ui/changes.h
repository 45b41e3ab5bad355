// What differs between two moments, for a person to read.
#pragma once

#include "cli/ui/console.h"
#include "muster/v1/view.pb.h"

namespace muster::cli {

// The game's differences and then every account's, each after a blank line.
void PrintChanges(const v1::Comparison& comparison, Output& out);

}  // namespace muster::cli
