// How fast commands are written: by many clients, by one, and in batches.
#include <algorithm>
#include <optional>

#include "bench/bench.h"
#include "bench/replay.h"
#include "bench/rig/bare.h"
#include "text/english.h"

namespace muster::bench {
namespace {

constexpr int kSeasonCommands = 500;
constexpr int kBatch = 100;

struct AppendCase {
  std::string row;
  std::string work;
  int clients = 1;
  int campaigns = 1;  // For each client, which plays them one after another.
  int batch = 1;
  // The least multiples of the baselines' rates. With no target, Message DB is still shown.
  std::optional<double> of_message_db;
  std::optional<double> of_bare;
};

struct RunResult {
  Timing timing;
  AppendLoad load;  // The same work, for a baseline.
};

absl::StatusOr<RunResult> PlayToMuster(Bench& bench, const AppendCase& append_case,
                                       const std::vector<Tape>& tapes) {
  ASSIGN_OR_RETURN(const auto server, bench.NewServer());
  std::vector<Replay> replays;
  std::vector<CallSequence> scripts(append_case.clients);
  for (int i = 0; i < append_case.clients * append_case.campaigns; ++i) {
    const Tape& tape = tapes[i % tapes.size()];
    ASSIGN_OR_RETURN(Replay replay, Replay::Prepare(*server, tape, absl::StrCat("Season ", i)));
    std::ranges::move(replay.Calls(0, tape.commands.size(), append_case.batch),
                      std::back_inserter(scripts[i % append_case.clients]));
    replays.push_back(std::move(replay));
  }
  ASSIGN_OR_RETURN(Timing timing, Drive(server->address(), scripts));

  RETURN_IF_ERROR(server->Restart().status());  // What is counted then comes from the store.
  Stored all;
  for (const Replay& replay : replays) {
    ASSIGN_OR_RETURN(const Stored stored, replay.Check());
    all.entries += stored.entries;
    all.bytes += stored.bytes;
    timing.counted += replay.commands();
  }
  return RunResult{
      std::move(timing),
      {append_case.clients, std::ssize(scripts.front()), append_case.batch, all.mean_bytes()}};
}

absl::Status MeasureCase(Bench& bench, const AppendCase& append_case) {
  if (!bench.Wants(append_case.row)) return absl::OkStatus();
  BenchReport& report = bench.report();
  report.Heading(append_case.row, append_case.work);
  // A whole number of batches, so that every call is the same size.
  const int commands = (bench.Scaled(kSeasonCommands, 5) + append_case.batch - 1) /
                       append_case.batch * append_case.batch;
  const int different = std::min(append_case.clients * append_case.campaigns, bench.Scaled(16, 2));
  const Submitter submitter = append_case.batch > 1 ? Submitter::kReferee : Submitter::kMembers;
  ASSIGN_OR_RETURN(const std::vector<Tape> tapes, bench.Record(different, submitter, commands));
  report.Mix(tapes);

  ASSIGN_OR_RETURN(const MessageDb message_db, bench.message_db());
  Timings ours;
  Timings theirs;
  Timings bare;
  Figures payloads;
  for (int run = 0; run < bench.options().runs; ++run) {
    ASSIGN_OR_RETURN(const RunResult result, PlayToMuster(bench, append_case, tapes));
    ours.push_back(result.timing);
    payloads.push_back(static_cast<double>(result.load.entry_bytes));
    ASSIGN_OR_RETURN(theirs.emplace_back(), message_db.Append(result.load));
    if (!append_case.of_bare.has_value()) continue;
    ASSIGN_OR_RETURN(bare.emplace_back(), AppendToBare(bench.options().scratch, result.load));
  }

  report.Figure("Entry and payload", payloads, "bytes");
  report.Throughput("Muster", ours);
  report.Throughput("Message DB", theirs);
  if (append_case.of_bare) report.Throughput("Bare", bare);
  if (append_case.of_message_db) {
    report.CompareWith("Message DB", ours, theirs, *append_case.of_message_db);
  }
  if (append_case.of_bare) report.CompareWith("bare", ours, bare, *append_case.of_bare);
  return absl::OkStatus();
}

}  // namespace

absl::Status MeasureAppends(Bench& bench) {
  const int clients = bench.options().clients;
  RETURN_IF_ERROR(MeasureCase(bench, {.row = "many",
                                      .work = Count(clients, "client") + ", a campaign each",
                                      .clients = clients,
                                      .of_message_db = 1.5,
                                      .of_bare = 0.7}));
  RETURN_IF_ERROR(MeasureCase(
      bench,
      {.row = "one", .work = "one client", .campaigns = bench.Scaled(16, 2), .of_bare = 0.8}));
  return MeasureCase(bench, {.row = "batches",
                             .work = absl::StrCat("one client, ", kBatch, " commands to a call"),
                             .campaigns = bench.Scaled(64, 2),
                             .batch = kBatch,
                             .of_message_db = 3});
}

}  // namespace muster::bench
