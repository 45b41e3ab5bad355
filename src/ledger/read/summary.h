// An entry's events in one paragraph.
#pragma once

#include <span>

#include "muster/game.h"
#include "muster/v1/log.pb.h"

namespace muster::ledger {

// Writes the summary of an entry's events, of which `descriptions` has one for each. Where there
// are many like rolls, it marks them as details and adds them up at the end. A long one begins
// with its outcome.
void Summarise(std::span<const Description* const> descriptions, v1::ShownEntry& entry);

}  // namespace muster::ledger
