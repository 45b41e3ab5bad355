// Dice as rulebooks write them: `2D6`, `D3+1`, `(D6+2)x10`, `D66`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace muster::rules {

class DiceFormula {
 public:
  static constexpr int kMostDice = 100;

  // Case and spaces do not matter. D66 and D666 are D6s that are read as digits.
  static absl::StatusOr<DiceFormula> Parse(const std::string& typed);

  // In capitals, with no spaces.
  const std::string& text() const { return text_; }
  // No roll comes to less, or to more.
  int64_t least() const { return least_; }
  int64_t most() const { return most_; }

  // `die` gives the face of one die of so many sides. It is called from left to right.
  int64_t Roll(absl::FunctionRef<int(int sides)> die) const;

  // How many ways its dice can fall, up to a billion, and the total of each, from the lowest.
  int64_t Ways() const;
  std::vector<int64_t> EveryTotal() const;

 private:
  class Parser;

  // One step of the formula in postfix order: 'N' for a number, 'D' for dice, or '+', '-' or '*'.
  struct Step {
    char kind = 'N';
    int64_t number = 0;  // Or how many dice.
    int sides = 0;
    int digits = 1;  // 2 for a D66.
  };

  std::string text_;
  std::vector<Step> steps_;
  int64_t least_ = 0;
  int64_t most_ = 0;
};

}  // namespace muster::rules
