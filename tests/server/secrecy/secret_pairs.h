// Pairs of campaigns that differ in one secret. A rule system with secrets adds its pairs to
// secret_pairs.cc, and lists its private events in tests/support/private_events.h.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "sim/campaign.h"

namespace muster::server {

// One command of both campaigns. In its texts, `{this|that}` is `this` in the first campaign and
// `that` in the second. A campaign in which its line is empty goes without it.
struct PairedCommand {
  std::string who;   // A seat, "referee", "referee for SEAT", or "override".
  std::string line;  // As typed after `muster do`, or "adjust account=ACCOUNT amount=N".
  std::string dice;  // Faces between spaces. Without them the server rolls.
  std::string note;  // It is also attached as a file, unless the step is a sealed order.
};

struct SecretPair {
  std::string name;
  sim::Setup setup;
  std::string keeper;    // The seat whose secret it is.
  std::string opponent;  // A seat that must not learn it.
  // They stop short of any reveal, and all that is public in them is the same on both sides.
  std::vector<PairedCommand> steps;
};

std::vector<SecretPair> SecretPairs();

inline void PrintTo(const SecretPair& pair, std::ostream* out) { *out << pair.name; }

}  // namespace muster::server
