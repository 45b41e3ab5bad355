// How long the seeded tests of reliability run. `tools/soak` makes them long.
#pragma once

#include <cstdlib>
#include <numeric>
#include <vector>

#include "absl/strings/numbers.h"

namespace muster {

inline unsigned NumberFromEnvironment(const char* name, unsigned otherwise) {
  const char* text = std::getenv(name);
  unsigned number = 0;
  return text != nullptr && absl::SimpleAtoi(text, &number) && number > 0 ? number : otherwise;
}

// A seed for each round: MUSTER_ROUNDS of them, or else `usual`, counting from MUSTER_SEED or 1.
inline std::vector<unsigned> RoundSeeds(unsigned usual) {
  std::vector<unsigned> seeds(NumberFromEnvironment("MUSTER_ROUNDS", usual));
  std::iota(seeds.begin(), seeds.end(), NumberFromEnvironment("MUSTER_SEED", 1));
  return seeds;
}

}  // namespace muster
