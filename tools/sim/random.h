// All of a simulation's randomness, which is the same for a seed on every machine.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace muster::sim {

class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  // From `least` to `most`, both included.
  int64_t Between(int64_t least, int64_t most);
  bool OneIn(int64_t times) { return Between(1, times) == 1; }

  template <typename Items>
  const auto& Among(const Items& items) {
    return items[static_cast<int>(Between(0, std::ssize(items) - 1))];
  }

  // An index, as likely as its weight. Some weight must be above zero.
  size_t Weighted(const std::vector<int64_t>& weights);

  // A number from 0 to `most` that stays the same for `subject` all campaign long. Fair choices
  // make every campaign the same stalemate; biases make one side bold and the next one idle.
  int Bias(const std::string& subject, int most);
  // Such a seat has the worst of real dice, and is seldom what anyone chooses.
  bool IsUnderdog(const std::string& seat) { return Bias("underdog " + seat, 1) == 1; }
  // Such a seed gives short lists and fills in their every column, which would seldom happen by
  // chance.
  bool FillsEveryColumn() { return Bias("fills every column", 2) == 0; }

 private:
  std::mt19937_64 engine_;
  std::map<std::string, int> biases_;
};

}  // namespace muster::sim
