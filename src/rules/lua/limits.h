// What one script may use. docs/limits.md has these as a table.
//
// Lua takes one step to compare two texts or to look in a table, however large they are. So those
// are kept small, and the steps then bound the time.
#pragma once

#include <cstddef>
#include <cstdint>

namespace muster::rules::lua {

inline constexpr int64_t kMostSteps = 250'000;
inline constexpr int64_t kMostStepsInAll = 5'000'000;   // Of one command, form or view.
inline constexpr size_t kMostBytes = size_t{16} << 20;  // Nothing is freed until the script ends.
inline constexpr size_t kLongestText = 1'000;
inline constexpr size_t kLargestBlock = size_t{64} << 10;  // A list of 4,096, or 2,048 other keys.
inline constexpr int kDeepestCall = 100;
inline constexpr int kDeepestTable = 4;  // Of one that is passed to the host.

}  // namespace muster::rules::lua
