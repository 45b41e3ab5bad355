// The choices of random play, which are the same for a seed on every machine.
#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace muster::server::rules_check {

// The standard fixes the engine's output, but not what its distributions make of it.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  // From 0 to `most`, both included.
  int64_t UpTo(int64_t most) {
    return static_cast<int64_t>(engine_() % (static_cast<uint64_t>(most) + 1));
  }
  bool OneIn(int64_t times) { return UpTo(times - 1) == 0; }

  template <typename Item>
  const Item& Among(const std::vector<Item>& items) {
    return items[UpTo(std::ssize(items) - 1)];
  }

  template <typename Item>
  std::vector<Item> Shuffled(std::vector<Item> items) {
    for (int64_t i = std::ssize(items) - 1; i > 0; --i) std::swap(items[i], items[UpTo(i)]);
    return items;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace muster::server::rules_check
