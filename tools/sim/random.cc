#include "sim/random.h"

#include <numeric>

namespace muster::sim {

// The standard fixes the engine's output, but not what its distributions make of it.
int64_t Random::Between(int64_t least, int64_t most) {
  return least + static_cast<int64_t>(engine_() % static_cast<uint64_t>(most - least + 1));
}

size_t Random::Weighted(const std::vector<int64_t>& weights) {
  int64_t left = Between(1, std::reduce(weights.begin(), weights.end()));
  size_t index = 0;
  while (left > weights[index]) left -= weights[index++];
  return index;
}

int Random::Bias(const std::string& subject, int most) {
  const auto [bias, is_new] = biases_.try_emplace(subject);
  if (is_new) bias->second = static_cast<int>(Between(0, most));
  return bias->second;
}

}  // namespace muster::sim
