#include "bench/report.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "absl/strings/str_format.h"
#include "text/english.h"

namespace muster::bench {
namespace {

double Median(Figures runs) {
  std::ranges::sort(runs);
  return std::midpoint(runs[(runs.size() - 1) / 2], runs[runs.size() / 2]);
}

std::string Rounded(double figure) {
  return figure >= 100 ? Grouped(std::llround(figure)) : absl::StrFormat("%.3g", figure);
}

std::string WithSpread(const Figures& runs, const std::string& unit) {
  std::string median = Rounded(Median(runs)) + unit;
  if (runs.size() == 1) return median;
  const auto [least, most] = std::ranges::minmax(runs);
  return absl::StrCat(median, " (", Rounded(least), " to ", Rounded(most), ")");
}

template <typename Measure>
Figures EachOf(const Timings& runs, Measure measure) {
  Figures figures(runs.size());
  std::ranges::transform(runs, figures.begin(), measure);
  return figures;
}

std::string Percentiles(const Figures& p50, const Figures& p99, const std::string& unit) {
  return absl::StrCat("p50 ", Rounded(Median(p50)), unit, ", p99 ", Rounded(Median(p99)), unit);
}

}  // namespace

Figures RatesOf(const Timings& runs) { return EachOf(runs, &Timing::rate); }

Figures LatenciesOf(const Timings& runs, double percentile) {
  return EachOf(runs,
                [&](const Timing& run) { return 1e3 * Percentile(run.latencies, percentile); });
}

Figures MeanLatenciesOf(const Timings& runs) {
  return EachOf(runs, [](const Timing& run) {
    return 1e3 * std::reduce(run.latencies.begin(), run.latencies.end()) /
           static_cast<double>(run.latencies.size());
  });
}

Figures Ratios(const Figures& ours, const Figures& theirs) {
  Figures ratios(ours.size());
  std::ranges::transform(ours, theirs, ratios.begin(), std::divides());
  return ratios;
}

bool Target::IsMetBy(double figure) const {
  if (!std::isfinite(figure)) return false;
  return sense == kAtLeast ? figure >= bound : sense == kAtMost ? figure <= bound : figure < bound;
}

void BenchReport::Heading(const std::string& row, const std::string& work) {
  out_ << "\n" << row << ": " << work << "\n" << std::flush;
}

void BenchReport::Mix(std::span<const Tape> tapes) {
  constexpr size_t kLineWidth = 70;
  std::map<std::string, double> uses;
  double total = 0;
  for (const Tape& tape : tapes) {
    for (const Tape::Submission& command : tape.commands) ++uses[command.order.verb()];
    total += static_cast<double>(tape.commands.size());
  }
  std::vector<std::pair<std::string, double>> verbs(uses.begin(), uses.end());
  std::ranges::stable_sort(verbs, std::greater(), [](const auto& verb) { return verb.second; });
  std::string label = "Command mix";
  std::string line;
  for (const auto& [verb, count] : verbs) {
    const std::string share = absl::StrFormat("%s %.2g%%", verb, 100 * count / total);
    if (line.size() + share.size() > kLineWidth) {
      Line(std::exchange(label, ""), std::exchange(line, "") + ",");
    }
    absl::StrAppend(&line, line.empty() ? "" : ", ", share);
  }
  Line(label, line);
}

void BenchReport::Figure(const std::string& label, const Figures& runs, const std::string& unit) {
  Line(label, WithSpread(runs, " " + unit));
}

void BenchReport::Latency(const std::string& label, const Timings& runs) {
  Line(label, absl::StrCat("mean ", WithSpread(MeanLatenciesOf(runs), " ms"), ", ",
                           Percentiles(LatenciesOf(runs, 50), LatenciesOf(runs, 99), " ms")));
}

void BenchReport::Throughput(const std::string& label, const Timings& runs) {
  Line(label, absl::StrCat(WithSpread(RatesOf(runs), " a second"), ", ",
                           Percentiles(LatenciesOf(runs, 50), LatenciesOf(runs, 99), " ms"), "; ",
                           Grouped(runs.back().counted), " counted"));
}

void BenchReport::CompareWith(const std::string& baseline, const Timings& ours,
                              const Timings& theirs, double least) {
  Line("Latency / " + baseline,
       Percentiles(Ratios(LatenciesOf(ours, 50), LatenciesOf(theirs, 50)),
                   Ratios(LatenciesOf(ours, 99), LatenciesOf(theirs, 99)), ""));
  Verdict("Rate / " + baseline, Ratios(RatesOf(ours), RatesOf(theirs)), {Target::kAtLeast, least});
}

void BenchReport::Verdict(const std::string& label, const Figures& runs, Target target) {
  constexpr std::array kSenses = {"at least", "at most", "under"};
  const bool met = target.IsMetBy(Median(runs));
  ++(met ? met_ : missed_);
  Line(label, absl::StrCat(WithSpread(runs, ""), "; target ", kSenses[target.sense], " ",
                           target.bound, met ? ": met" : ": MISSED"));
}

void BenchReport::Total() { out_ << "\nTargets: " << met_ << " met, " << missed_ << " missed\n"; }

void BenchReport::Line(const std::string& label, const std::string& text) {
  out_ << absl::StrFormat("  %-26s%s\n", label, text) << std::flush;
}

}  // namespace muster::bench
