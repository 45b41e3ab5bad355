// The timings of one piece of work.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace muster::bench {

class Stopwatch {
 public:
  double Seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

struct Timing {
  double seconds = 0;
  std::vector<double> latencies;  // In seconds, one for each call.
  int64_t counted = 0;            // The writes or reads that were found in the store afterwards.

  double rate() const { return static_cast<double>(counted) / seconds; }
};

// By nearest rank. There must be some values.
inline double Percentile(std::vector<double> values, double percent) {
  std::ranges::sort(values);
  const double rank = std::ceil(percent / 100 * static_cast<double>(values.size()));
  return values[static_cast<size_t>(std::max(rank, 1.0)) - 1];
}

// A figure is worth nothing unless the work was done.
inline absl::Status CheckCount(absl::string_view what, int64_t found, int64_t expected) {
  if (found == expected) return absl::OkStatus();
  return absl::InternalError(absl::StrCat("counted ", found, " ", what, ", and not ", expected));
}

}  // namespace muster::bench
