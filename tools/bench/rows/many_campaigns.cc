// A server with many campaigns: its memory, and how long it takes to start.
#include <algorithm>

#include "bench/bench.h"
#include "bench/replay.h"
#include "bench/rig/watchers.h"
#include "muster/limits.h"
#include "muster/v1/campaign_service.pb.h"
#include "muster/v1/ledger_service.pb.h"
#include "text/english.h"

namespace muster::bench {
namespace {

constexpr int kFewCampaigns = 10;
constexpr int kImporters = 8;

std::string CampaignName(int number) { return absl::StrCat("club-", number); }

absl::StatusOr<int64_t> CountCampaigns(const Musterd& server) {
  int64_t count = 0;
  v1::ListCampaignsRequest request;
  request.set_page_size(limits::kPageSize);
  do {
    ASSIGN_OR_RETURN(const auto page, server.Ask<v1::ListCampaignsResponse>(
                                          "CampaignService/ListCampaigns", request));
    count += page.campaigns_size();
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return count;
}

absl::StatusOr<std::unique_ptr<Musterd>> ServerWith(Bench& bench, int campaigns,
                                                    const std::vector<Tape>& tapes) {
  constexpr int kAtOnce = 500;  // Each call holds a whole archive.
  ASSIGN_OR_RETURN(auto server, bench.NewServer());
  for (int first = 0; first < campaigns; first += kAtOnce) {
    std::vector<CallSequence> scripts(kImporters);
    for (int i = first; i < std::min(first + kAtOnce, campaigns); ++i) {
      scripts[i % kImporters].push_back(
          ImportOf(*server, tapes[i % tapes.size()].end_archive, CampaignName(i)));
    }
    RETURN_IF_ERROR(Drive(server->address(), scripts).status());
  }
  // The first start after so much writing has a log to recover, whatever else is stored.
  RETURN_IF_ERROR(server->Restart().status());
  ASSIGN_OR_RETURN(const int64_t stored, CountCampaigns(*server));
  RETURN_IF_ERROR(CheckCount("campaigns", stored, campaigns));
  return server;
}

// Each watcher has a campaign of its own, and is sent an entry. Gives the server's peak memory.
absl::StatusOr<double> MegabytesWatched(const Musterd& server, int count) {
  Watchers watchers;
  CallSequence writes;
  for (int i = 0; i < count; ++i) {
    v1::WatchRequest watch;
    watch.set_campaign(CampaignName(i));
    RETURN_IF_ERROR(watchers.Add(server.address(), server.CallOf("LedgerService/Watch", watch)));
    v1::RotateSeedsRequest write;
    write.set_campaign(CampaignName(i));
    writes.push_back(server.CallOf("LedgerService/RotateSeeds", write));
  }
  RETURN_IF_ERROR(Drive(server.address(), {writes}).status());
  ASSIGN_OR_RETURN(const int told, watchers.AwaitEntries());
  RETURN_IF_ERROR(CheckCount("watchers that were sent an entry", told, count));
  return server.process().Megabytes("VmHWM");
}

}  // namespace

absl::Status MeasureManyCampaigns(Bench& bench) {
  if (!bench.Wants("crowd")) return absl::OkStatus();
  const int campaigns = bench.Scaled(10'000, 2 * kFewCampaigns);
  const int watchers = bench.Scaled(1'000, 3);
  const int commands = bench.Scaled(100, 10);
  BenchReport& report = bench.report();
  report.Heading(
      "crowd", absl::StrCat(Count(campaigns, "campaign"), " of ", Count(commands, "command"), ", ",
                            Count(watchers, "watcher")));
  ASSIGN_OR_RETURN(const auto tapes,
                   bench.Record(bench.Scaled(16, 2), Submitter::kMembers, commands));
  ASSIGN_OR_RETURN(const auto few, ServerWith(bench, kFewCampaigns, tapes));
  ASSIGN_OR_RETURN(const auto many, ServerWith(bench, campaigns, tapes));

  Figures with_few;
  Figures with_many;
  Figures megabytes;
  for (int run = 0; run < bench.options().runs; ++run) {
    ASSIGN_OR_RETURN(const double seconds_with_few, few->Restart());
    ASSIGN_OR_RETURN(const double seconds_with_many, many->Restart());
    with_few.push_back(1e3 * seconds_with_few);
    with_many.push_back(1e3 * seconds_with_many);
  }
  for (int run = 0; run < bench.options().runs; ++run) {
    RETURN_IF_ERROR(many->Restart().status());
    ASSIGN_OR_RETURN(megabytes.emplace_back(), MegabytesWatched(*many, watchers));
  }
  report.Figure("Start-up with " + Grouped(kFewCampaigns), with_few, "ms");
  report.Figure("Start-up with " + Grouped(campaigns), with_many, "ms");
  report.Verdict("Start-up, many / few", Ratios(with_many, with_few), {Target::kAtMost, 1.2});
  report.Verdict("Peak memory, MB", megabytes, {Target::kUnder, 512});
  return absl::OkStatus();
}

}  // namespace muster::bench
