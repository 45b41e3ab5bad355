// The scenarios of one battle. A campaign's log does not list them: they are named after the
// battle, numbered in order, and each says which battle it was set up from.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ledger/core.h"
#include "muster/scenario.h"

namespace muster::ledger {

// What a campaign may know of a scenario, all of which is public in it. It does not keep the
// scenario loaded, since a battle may have more than there is memory for.
struct ScenarioResult {
  store::v1::CampaignRow row;
  Outcome outcome;
  v1::Head head;
  std::string ending;
};

struct BattleScenarios {
  std::vector<ScenarioResult> results;
  std::string next_name;  // Empty if there is no room for another.
};

// The caller must hold no lock. Names that other campaigns have taken are passed over.
absl::StatusOr<BattleScenarios> FindScenarios(LedgerCore& core, const Campaign& campaign,
                                              const std::string& battle);

}  // namespace muster::ledger
