// From a posting back to the command in which its figure was typed.
#pragma once

#include <vector>

#include "ledger/log/history.h"

namespace muster::ledger {

// The entries whose commands gave the figure that an event of `entry` posts, if it is one that can
// be amended there. `later` is any position after it on its timeline.
std::vector<int64_t> SourcesOf(const History& history, const Position& later,
                               const v1::Entry& entry, int event);

}  // namespace muster::ledger
