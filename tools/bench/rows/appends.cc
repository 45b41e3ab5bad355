// How fast commands are written: by many clients, down streams, by one client, and in batches.
#include <algorithm>
#include <optional>

#include "bench/bench.h"
#include "bench/replay.h"
#include "bench/rig/bare.h"
#include "bench/rig/streams.h"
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
  bool streamed = false;
  bool on_postgres = false;
  // The least multiples of the baselines' rates. With no target, Message DB is still shown.
  std::optional<double> of_message_db;
  std::optional<double> of_bare;
};

struct RunResult {
  Timing timing;
  AppendLoad load;  // The same work, for a baseline.
  double median_bytes = 0;
};

absl::StatusOr<RunResult> PlayToMuster(Bench& bench, const AppendCase& append_case,
                                       const std::vector<Tape>& tapes) {
  ASSIGN_OR_RETURN(const auto server,
                   append_case.on_postgres ? bench.NewServerOnPostgres() : bench.NewServer());
  const v1::Reply reply = append_case.streamed ? v1::REPLY_HEAD_ONLY : v1::REPLY_UNSPECIFIED;
  std::vector<Replay> replays;
  std::vector<CallSequence> scripts(append_case.clients);
  for (int i = 0; i < append_case.clients * append_case.campaigns; ++i) {
    const Tape& tape = tapes[i % tapes.size()];
    ASSIGN_OR_RETURN(Replay replay, Replay::Prepare(*server, tape, absl::StrCat("Season ", i)));
    std::ranges::move(replay.Calls(0, tape.commands.size(), append_case.batch, reply),
                      std::back_inserter(scripts[i % append_case.clients]));
    replays.push_back(std::move(replay));
  }
  ASSIGN_OR_RETURN(Timing timing,
                   (append_case.streamed ? DriveStreams : Drive)(server->address(), scripts));

  RETURN_IF_ERROR(server->Restart().status());  // What is counted then comes from the store.
  Stored all;
  for (const Replay& replay : replays) {
    ASSIGN_OR_RETURN(const Stored stored, replay.Check());
    std::ranges::copy(stored.sizes, std::back_inserter(all.sizes));
    timing.counted += replay.commands();
  }
  return RunResult{std::move(timing),
                   {append_case.clients, std::ssize(scripts.front()), append_case.batch,
                    static_cast<size_t>(all.mean_bytes()), append_case.streamed},
                   all.median_bytes()};
}

absl::Status MeasureCase(Bench& bench, const AppendCase& append_case) {
  if (!bench.Wants(append_case.row)) return absl::OkStatus();
  BenchReport& report = bench.report();
  report.Heading(append_case.row, append_case.work);
  // A whole number of batches, so that every call is the same size.
  const int commands = (bench.Scaled(kSeasonCommands, 5) + append_case.batch - 1) /
                       append_case.batch * append_case.batch;
  const int different = std::min(append_case.clients * append_case.campaigns, bench.Scaled(16, 2));
  const Submitter submitter =
      append_case.batch > 1 || append_case.streamed ? Submitter::kReferee : Submitter::kMembers;
  ASSIGN_OR_RETURN(const std::vector<Tape> tapes, bench.Record(different, submitter, commands));
  report.Mix(tapes);

  ASSIGN_OR_RETURN(const MessageDb message_db, bench.message_db());
  Timings ours;
  Timings theirs;
  Timings bare;
  Figures payloads;
  Figures medians;
  const bool with_bare = append_case.of_bare.has_value() || append_case.streamed;
  for (int run = 0; run < bench.options().runs; ++run) {
    ASSIGN_OR_RETURN(const RunResult result, PlayToMuster(bench, append_case, tapes));
    ours.push_back(result.timing);
    payloads.push_back(static_cast<double>(result.load.entry_bytes));
    medians.push_back(result.median_bytes);
    ASSIGN_OR_RETURN(theirs.emplace_back(), message_db.Append(result.load));
    if (!with_bare) continue;
    ASSIGN_OR_RETURN(bare.emplace_back(), AppendToBare(bench.options().scratch, result.load));
  }

  report.Figure("Mean entry, and payload", payloads, "bytes");
  report.Figure("Median entry", medians, "bytes");
  report.Throughput("Muster", ours);
  report.Throughput("Message DB", theirs);
  if (with_bare) report.Throughput("Bare", bare);
  if (append_case.of_message_db) {
    report.CompareWith("Message DB", ours, theirs, *append_case.of_message_db);
  }
  if (append_case.of_bare) report.CompareWith("bare", ours, bare, *append_case.of_bare);
  if (append_case.streamed)
    report.Figure("Rate / bare", Ratios(RatesOf(ours), RatesOf(bare)), "times");
  return absl::OkStatus();
}

}  // namespace

absl::Status MeasureAppends(Bench& bench) {
  const int clients = bench.options().clients;
  const std::string each = Count(clients, "client") + ", a campaign each";
  const std::vector<AppendCase> cases = {
      {.row = "many", .work = each, .clients = clients, .of_message_db = 1.2, .of_bare = 0.7},
      {.row = "stream",
       .work = absl::StrCat(each, ", up to ", kWindow, " commands ahead"),
       .clients = clients,
       .streamed = true,
       .of_message_db = 2},
      {.row = "one", .work = "one client", .campaigns = bench.Scaled(16, 2), .of_bare = 0.8},
      {.row = "batches",
       .work = absl::StrCat("one client, ", kBatch, " commands to a call"),
       .campaigns = bench.Scaled(64, 2),
       .batch = kBatch,
       .of_message_db = 1},
      {.row = "postgres",
       .work = each + ", stored in PostgreSQL",
       .clients = clients,
       .on_postgres = true,
       .of_message_db = 0.6},
  };
  for (const AppendCase& append_case : cases) RETURN_IF_ERROR(MeasureCase(bench, append_case));
  return absl::OkStatus();
}

}  // namespace muster::bench
