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

struct Contest {
  std::string row;
  std::string work;
  int clients = 1;
  int campaigns = 1;  // For each client, which plays them one after another.
  int batch = 1;
  // The least multiples of the baselines' rates. With no target, Message DB is still shown.
  std::optional<double> of_message_db;
  std::optional<double> of_bare;
};

struct Heat {
  Timing timing;
  Load load;  // The same work, for a baseline.
};

absl::StatusOr<Heat> PlayToMuster(Bench& bench, const Contest& contest,
                                  const std::vector<Tape>& tapes) {
  ASSIGN_OR_RETURN(const auto server, bench.NewServer());
  std::vector<Replay> replays;
  std::vector<Script> scripts(contest.clients);
  for (int i = 0; i < contest.clients * contest.campaigns; ++i) {
    const Tape& tape = tapes[i % tapes.size()];
    ASSIGN_OR_RETURN(Replay replay, Replay::Stage(*server, tape, absl::StrCat("Season ", i)));
    std::ranges::move(replay.Calls(0, tape.commands.size(), contest.batch),
                      std::back_inserter(scripts[i % contest.clients]));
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
  return Heat{std::move(timing),
              {contest.clients, std::ssize(scripts.front()), contest.batch, all.mean_bytes()}};
}

absl::Status Hold(Bench& bench, const Contest& contest) {
  if (!bench.Wants(contest.row)) return absl::OkStatus();
  Report& report = bench.report();
  report.Heading(contest.row, contest.work);
  // A whole number of batches, so that every call is the same size.
  const int commands =
      (bench.Scaled(kSeasonCommands, 5) + contest.batch - 1) / contest.batch * contest.batch;
  const int different = std::min(contest.clients * contest.campaigns, bench.Scaled(16, 2));
  const Voice voice = contest.batch > 1 ? Voice::kReferee : Voice::kMembers;
  ASSIGN_OR_RETURN(const std::vector<Tape> tapes, bench.Record(different, voice, commands));
  report.Mix(tapes);

  ASSIGN_OR_RETURN(const MessageDb message_db, bench.message_db());
  Timings ours;
  Timings theirs;
  Timings bare;
  Figures payloads;
  for (int run = 0; run < bench.options().runs; ++run) {
    ASSIGN_OR_RETURN(const Heat heat, PlayToMuster(bench, contest, tapes));
    ours.push_back(heat.timing);
    payloads.push_back(static_cast<double>(heat.load.entry_bytes));
    ASSIGN_OR_RETURN(theirs.emplace_back(), message_db.Append(heat.load));
    if (!contest.of_bare.has_value()) continue;
    ASSIGN_OR_RETURN(bare.emplace_back(), AppendToBare(bench.options().scratch, heat.load));
  }

  report.Figure("Entry and payload", payloads, "bytes");
  report.Throughput("Muster", ours);
  report.Throughput("Message DB", theirs);
  if (contest.of_bare) report.Throughput("Bare", bare);
  if (contest.of_message_db) report.Race("Message DB", ours, theirs, *contest.of_message_db);
  if (contest.of_bare) report.Race("bare", ours, bare, *contest.of_bare);
  return absl::OkStatus();
}

}  // namespace

absl::Status MeasureAppends(Bench& bench) {
  const int clients = bench.options().clients;
  RETURN_IF_ERROR(Hold(bench, {.row = "many",
                               .work = Count(clients, "client") + ", a campaign each",
                               .clients = clients,
                               .of_message_db = 1.5,
                               .of_bare = 0.7}));
  RETURN_IF_ERROR(
      Hold(bench,
           {.row = "one", .work = "one client", .campaigns = bench.Scaled(16, 2), .of_bare = 0.8}));
  return Hold(bench, {.row = "batches",
                      .work = absl::StrCat("one client, ", kBatch, " commands to a call"),
                      .campaigns = bench.Scaled(64, 2),
                      .batch = kBatch,
                      .of_message_db = 3});
}

}  // namespace muster::bench
