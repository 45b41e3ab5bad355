// What every row of the benchmark works with.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bench/report.h"
#include "bench/rig/cluster.h"
#include "bench/rig/message_db.h"
#include "bench/rig/musterd.h"
#include "bench/tape.h"

namespace muster::bench {

struct BenchOptions {
  std::set<std::string> rows;  // None for all.
  int runs = 5;
  double scale = 1;
  int clients = 64;
  std::vector<std::string> presets = {"storm-of-chaos", "hex-conquest"};
  uint64_t seed = 1;
  std::string store = "rocksdb";
  std::filesystem::path scratch = std::filesystem::temp_directory_path();
  std::filesystem::path tapes;  // Empty to keep none.
  std::filesystem::path musterd;
  std::filesystem::path postgres = "/usr/lib/postgresql/15/bin";
  std::filesystem::path message_db = "tools/bench/node_modules/@eventide/message-db";
};

class Bench {
 public:
  Bench(BenchOptions options, std::ostream& out) : options_(std::move(options)), report_(out) {}

  const BenchOptions& options() const { return options_; }
  BenchReport& report() { return report_; }
  bool Wants(const std::string& row) const;
  // A size at the scale that was asked for.
  int Scaled(int full, int least) const;

  absl::StatusOr<Tape> TapeOf(const std::string& preset, Submitter submitter, int commands,
                              uint64_t seed) const;
  // Of the presets in turn, each with a seed of its own.
  absl::StatusOr<std::vector<Tape>> Record(int tapes, Submitter submitter, int commands) const;

  // PostgreSQL starts when one of these first needs it.
  absl::StatusOr<std::unique_ptr<Musterd>> NewServer(
      Musterd::Limits limits = Musterd::Limits::kLifted);
  absl::StatusOr<std::unique_ptr<Musterd>> NewServerOnPostgres(
      Musterd::Limits limits = Musterd::Limits::kLifted);
  absl::StatusOr<MessageDb> message_db();

 private:
  absl::Status StartCluster();

  BenchOptions options_;
  BenchReport report_;
  std::unique_ptr<Cluster> cluster_;
  std::optional<MessageDb> message_db_;
};

// Each measures and reports those of its rows that are wanted.
absl::Status MeasureAppends(Bench& bench);        // many, stream, one, batches, postgres
absl::Status MeasureRemoteWatcher(Bench& bench);  // watch
absl::Status MeasureLongCampaign(Bench& bench);   // rebuild, memory, past, late, disk
absl::Status MeasureManyCampaigns(Bench& bench);  // crowd
absl::Status MeasureBigTurn(Bench& bench);        // turn
absl::Status MeasureBigClub(Bench& bench);        // club
absl::Status MeasureScripts(Bench& bench);        // scripts
absl::Status MeasureSealedOrders(Bench& bench);   // sealed
absl::Status MeasureFairness(Bench& bench);       // fairness

}  // namespace muster::bench
