// A campaign that is loaded from its snapshot is the one that a replay gives.
#pragma once

#include "sim/campaign.h"
#include "store/memory/memory_snapshots.h"

namespace muster::sim {

class RestartCheck {
 public:
  explicit RestartCheck(SimCampaign& campaign) : campaign_(campaign) {}

  // Loads the campaign from the last call's snapshot and the entries since, and saves another. Then
  // it loads that one alone. Each must show what the live campaign does, and the audit must
  // find that the second has the state of a replay.
  absl::Status Run();

 private:
  SimCampaign& campaign_;
  MemorySnapshots snapshots_;
};

}  // namespace muster::sim
