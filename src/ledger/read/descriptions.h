// The descriptions of the ledger's own events and records.
#pragma once

#include <string>

#include "muster/game.h"

namespace muster::ledger {

// `context` is that of the moment just after the event.
Description DescribeEvent(const v1::Event& event, const Game& game, const Context& context);

// The reason or text is not in it: that is the entry's note.
std::string DescribeRecord(const v1::Entry& entry, const v1::Settings& settings,
                           const SharedPeople& people);

}  // namespace muster::ledger
