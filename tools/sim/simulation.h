// One campaign played at random through its forms, and checked as it goes. It knows no rule system.
#pragma once

#include <cstdint>
#include <string>

#include "sim/campaign.h"
#include "sim/stats.h"

namespace muster::sim {

struct SimulationOptions {
  Setup setup;
  // A campaign that nobody has won stops when this turn is over.
  int turns = 30;
  // Or after this many commands, unless it is 0.
  int commands = 0;
  // Whether the referee rewinds, amends and adjusts, which is apart from the check of undoing.
  bool corrections = true;
  // An audit reads the whole log, so by default audits grow rarer as the log grows.
  bool audit_every_entry = false;
  // Undo only the first uses of each verb, and try no invalid commands.
  bool quick = false;
  // The referee seldom gives a verb of their own, so that more battles are played out.
  bool quiet_referee = false;
};

// Plays a campaign on with `seed`, and stops at the first check that fails.
absl::Status PlayOut(SimCampaign& campaign, const SimulationOptions& options, uint64_t seed,
                     Stats& stats);

// The command that plays that campaign again.
std::string CommandLine(const SimulationOptions& options, uint64_t seed);

}  // namespace muster::sim
