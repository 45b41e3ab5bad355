// What a rewind or an amendment has changed, for those who were told the first version.
#pragma once

#include <string>
#include <vector>

#include "muster/ledger.h"

namespace muster::server {

// A few sentences: what no longer stands, and then what stands in its place. Each list has the
// first entry that differs, and any results. There are none for any other entry.
absl::StatusOr<std::vector<std::string>> ChangesMadeBy(const Session& spectator,
                                                       const v1::ShownEntry& correction);

}  // namespace muster::server
