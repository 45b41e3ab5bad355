// muster-bench: measures a real musterd against its targets. docs/performance.md gives the method.
#include <linux/magic.h>
#include <sys/resource.h>
#include <sys/vfs.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <thread>

#include "absl/synchronization/mutex.h"
#include "bench/bench.h"
#include "bench/rig/bare.h"
#include "text/english.h"

namespace muster::bench {
namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

void Declare(CLI::App& app, BenchOptions& options) {
  app.option_defaults()->always_capture_default();
  app.add_option("--rows", options.rows, "The rows to measure")
      ->delimiter(',')
      ->check(CLI::IsMember({"many", "stream", "one", "batches", "postgres", "watch", "rebuild",
                             "memory", "past", "late", "disk", "crowd", "turn", "club", "scripts",
                             "sealed", "fairness"}))
      ->default_str("all");
  app.add_option("--runs", options.runs, "The runs to take medians of")->check(CLI::Range(1, 100));
  app.add_option("--scale", options.scale, "Shrink the work to this fraction")
      ->check(CLI::Range(0.001, 1.0));
  app.add_option("--clients", options.clients, "The clients of `many`, `stream` and `postgres`")
      ->check(CLI::Range(1, 256));
  app.add_option("--presets", options.presets, "What is played; the first is the long campaign")
      ->delimiter(',');
  app.add_option("--seed", options.seed, "The simulator's first seed");
  app.add_option("--store", options.store, "Where musterd keeps its campaigns; always a new one")
      ->check(CLI::IsMember({"rocksdb", "postgresql"}));
  app.add_option("--scratch", options.scratch, "A folder on the disk to measure")
      ->check(CLI::ExistingDirectory);
  app.add_option("--tapes", options.tapes, "A folder in which to keep what the simulator plays")
      ->check(CLI::ExistingDirectory);
  app.add_option("--musterd", options.musterd, "The server to measure")->check(CLI::ExistingFile);
  app.add_option("--postgres", options.postgres, "The folder of PostgreSQL's programs");
  app.add_option("--message-db", options.message_db, "The folder of Message DB's npm package");
}

// Says what the figures were taken with, and why they may not be the real ones.
void PrintHeader(const BenchOptions& options, std::ostream& out) {
  out << "Store " << options.store << ", " << Count(std::thread::hardware_concurrency(), "core")
      << ", seed " << options.seed << ". Medians of " << Count(options.runs, "run")
      << ", with their range in brackets.\n";
  if (options.scale < 1 || options.clients != BenchOptions().clients) {
    out << "The targets are set for the full scale and 64 clients, which this is not.\n";
  }
  if (struct statfs disk{};
      statfs(options.scratch.c_str(), &disk) == 0 && disk.f_type == TMPFS_MAGIC) {
    out << options.scratch.string() << " is in memory, where a sync is free. Try --scratch.\n";
  }
}

absl::Status Measure(const BenchOptions& options) {
  CatchInterrupts();
  if (rlimit descriptors{}; getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
    descriptors.rlim_cur = descriptors.rlim_max;  // Every watcher takes one.
    setrlimit(RLIMIT_NOFILE, &descriptors);
  }
  PrintHeader(options, std::cout);
  Bench bench(options, std::cout);
  for (const auto measure :
       {MeasureAppends, MeasureRemoteWatcher, MeasureLongCampaign, MeasureManyCampaigns,
        MeasureBigTurn, MeasureBigClub, MeasureScripts, MeasureSealedOrders, MeasureFairness}) {
    RETURN_IF_ERROR(measure(bench));
  }
  bench.report().Total();
  return absl::OkStatus();
}

int Run(int argc, char** argv) {
  CLI::App app("Measures musterd, beside Message DB and a bare append, against its targets.",
               "muster-bench");
  BenchOptions options;
  options.musterd = std::filesystem::read_symlink("/proc/self/exe").replace_filename("musterd");
  Declare(app, options);
  const CLI::App* bare = app.add_subcommand(kServeBare)->group("");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  const absl::Status outcome = bare->parsed() ? ServeBare() : Measure(options);
  if (outcome.ok()) return 0;
  std::cerr << "muster-bench: " << outcome.message() << "\n";
  return kFailed;
}

}  // namespace
}  // namespace muster::bench

int main(int argc, char** argv) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);  // As in musterd.
  try {
    return muster::bench::Run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "muster-bench: " << error.what() << "\n";
    return muster::bench::kFailed;
  }
}
