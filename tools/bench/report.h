// Figures from several runs, and how they stand against a target.
#pragma once

#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "bench/rig/timing.h"
#include "bench/tape.h"

namespace muster::bench {

// One value for each run.
using Figures = std::vector<double>;
using Timings = std::vector<Timing>;

Figures RatesOf(const Timings& runs);
// In milliseconds.
Figures LatenciesOf(const Timings& runs, double percentile);
Figures MeanLatenciesOf(const Timings& runs);
// Run by run, since the two sides of a run had the same machine under them.
Figures Ratios(const Figures& ours, const Figures& theirs);

struct Target {
  enum Sense { kAtLeast, kAtMost, kUnder };

  Sense sense;
  double bound;

  bool IsMetBy(double figure) const;
};

// Every figure that it prints is the median of the runs.
class BenchReport {
 public:
  explicit BenchReport(std::ostream& out) : out_(out) {}

  void Heading(const std::string& row, const std::string& work);
  void Mix(std::span<const Tape> tapes);
  void Figure(const std::string& label, const Figures& runs, const std::string& unit);
  void Latency(const std::string& label, const Timings& runs);
  void Throughput(const std::string& label, const Timings& runs);
  // The ratios of rate, p50 and p99, with a target for the first.
  void CompareWith(const std::string& baseline, const Timings& ours, const Timings& theirs,
                   double least);
  void Verdict(const std::string& label, const Figures& runs, Target target);
  void Total();

 private:
  void Line(const std::string& label, const std::string& text);

  std::ostream& out_;
  int met_ = 0;
  int missed_ = 0;
};

}  // namespace muster::bench
