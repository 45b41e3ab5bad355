// The ways to set up every preset of the rulebook. A new preset is picked up with no edit here.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "sim/simulation.h"

namespace muster::sim {

// Each preset with all of its modules.
std::vector<Setup> WholePresets();
// Settings under which a preset's rare verbs and events come up, each with all of its modules.
std::vector<Setup> VariantsOf(const Setup& whole);
// Each preset, and any other shapes of it, with no modules, with all and with each alone; and then
// its variants. If MUSTER_EVERY_MIX is set, as tools/soak does, it has every mix of modules.
std::vector<Setup> EverySetup();

// As a test's name.
void PrintTo(const Setup& setup, std::ostream* out);

// A seed of the setup's own, so that the suite does not play the same opening over and over.
uint64_t FirstSeedOf(const Setup& setup);

// Plays one campaign with the built-in rules. Null, and the test has failed, if a check did.
std::unique_ptr<SimCampaign> Played(const SimulationOptions& options, uint64_t seed, Stats& stats);

}  // namespace muster::sim
