// How soon a watcher hears of an entry that another server wrote.
#include "absl/time/clock.h"
#include "bench/bench.h"
#include "bench/rig/watchers.h"
#include "muster/v1/campaign_service.pb.h"
#include "muster/v1/ledger_service.pb.h"
#include "sim/random.h"
#include "text/english.h"

namespace muster::bench {
namespace {

// Each is timed from the sending of its write.
absl::StatusOr<Timing> HearWrites(Bench& bench, int writes) {
  ASSIGN_OR_RETURN(const auto writer, bench.NewServerOnPostgres());
  ASSIGN_OR_RETURN(const auto other, writer->StartAnother());
  v1::CreateCampaignRequest create;
  create.set_name("watched");
  create.set_preset(bench.options().presets.front());
  RETURN_IF_ERROR(
      writer->Ask<v1::CreateCampaignResponse>("CampaignService/CreateCampaign", create).status());
  v1::WatchRequest watch;
  watch.set_campaign(create.name());
  Watchers watchers;
  RETURN_IF_ERROR(watchers.Add(other->address(), other->CallOf("LedgerService/Watch", watch)));

  sim::Random random(bench.options().seed);
  v1::RotateSeedsRequest write;
  write.set_campaign(create.name());
  Timing timing;
  for (int i = 0; i < writes; ++i) {
    // Otherwise the writes would fall in step with the other server's polling.
    absl::SleepFor(absl::Microseconds(random.Between(0, 50'000)));
    const Stopwatch stopwatch;
    RETURN_IF_ERROR(
        writer->Ask<v1::RotateSeedsResponse>("LedgerService/RotateSeeds", write).status());
    ASSIGN_OR_RETURN(const int told, watchers.AwaitEntries());
    timing.latencies.push_back(stopwatch.Seconds());
    timing.counted += told;
  }
  RETURN_IF_ERROR(CheckCount("entries that were heard of", timing.counted, writes));
  return timing;
}

}  // namespace

absl::Status MeasureRemoteWatcher(Bench& bench) {
  if (!bench.Wants("watch")) return absl::OkStatus();
  const int writes = bench.Scaled(100, 3);
  BenchReport& report = bench.report();
  report.Heading("watch", Count(writes, "write") + " to PostgreSQL, heard on another server");
  Timings runs(bench.options().runs);
  for (Timing& run : runs) {
    ASSIGN_OR_RETURN(run, HearWrites(bench, writes));
  }
  report.Latency("From write to watcher", runs);
  report.Verdict("Median, ms", LatenciesOf(runs, 50), {Target::kUnder, 20});
  return absl::OkStatus();
}

}  // namespace muster::bench
