// What a very long campaign costs: to rebuild, to look back in, to play on in, and to store.
#include <algorithm>

#include "absl/time/clock.h"
#include "bench/bench.h"
#include "bench/replay.h"
#include "muster/v1/correction_service.pb.h"
#include "muster/v1/play_service.pb.h"
#include "sim/random.h"
#include "text/english.h"

namespace muster::bench {
namespace {

constexpr int kFillingBatch = 100;

// The first views of several runs.
struct FirstViews {
  Timings timings;
  Figures megabytes;  // What the server held once it had settled, beyond its idle size.
};

class LongCampaign {
 public:
  explicit LongCampaign(Bench& bench) : bench_(bench), random_(bench.options().seed) {}

  absl::Status Measure() {
    BenchReport& report = bench_.report();
    report.Heading("A long campaign",
                   Count(length_, "command") + " of " + bench_.options().presets.front());
    ASSIGN_OR_RETURN(const std::vector<Tape> tapes, bench_.Record(1, Submitter::kReferee, length_));
    report.Mix(tapes);
    for (int run = 0; run < bench_.options().runs; ++run) RETURN_IF_ERROR(RunOnce(tapes.front()));
    PrintResults(report);
    return absl::OkStatus();
  }

 private:
  absl::Status RunOnce(const Tape& tape) {
    ASSIGN_OR_RETURN(const auto server, bench_.NewServer());
    ASSIGN_OR_RETURN(const Replay replay, Replay::Prepare(*server, tape, "The Long War"));
    RETURN_IF_ERROR(Play(*server, replay));

    RETURN_IF_ERROR(server->Restart(Musterd::Snapshots::kDeleted).status());
    RETURN_IF_ERROR(FirstView(*server, replay.campaign(), rebuilds_));
    RETURN_IF_ERROR(server->Restart().status());
    RETURN_IF_ERROR(FirstView(*server, replay.campaign(), restores_));
    ASSIGN_OR_RETURN(const int64_t head, server->HeadOf(replay.campaign()));
    ASSIGN_OR_RETURN(const Stored stored, replay.Check());
    log_megabytes_.push_back(static_cast<double>(stored.log_bytes) / (1 << 20));
    medians_.push_back(stored.median_bytes());
    ASSIGN_OR_RETURN(const int64_t bytes, server->StoredBytes());
    payloads_.push_back(stored.mean_bytes());
    our_bytes_.push_back(static_cast<double>(bytes) / static_cast<double>(head));
    if (bench_.Wants("past")) {
      RETURN_IF_ERROR(LookBack(*server, replay.campaign(), head));
      RETURN_IF_ERROR(RewindAtRandom(*server, replay.campaign(), head));
    }
    if (!bench_.Wants("rebuild") && !bench_.Wants("disk")) return absl::OkStatus();
    return AskMessageDb(static_cast<size_t>(stored.mean_bytes()));
  }

  // Two runs of commands are given one command at a time, and timed. The rest goes in batches.
  absl::Status Play(const Musterd& server, const Replay& replay) {
    const auto give = [&](int first, int end, int batch) {
      return Drive(server.address(), {replay.Calls(first, end, batch)});
    };
    RETURN_IF_ERROR(give(0, timed_ / 2, kFillingBatch).status());
    ASSIGN_OR_RETURN(early_.emplace_back(), give(timed_ / 2, timed_ / 2 + timed_, 1));
    RETURN_IF_ERROR(give(timed_ / 2 + timed_, length_ - timed_, kFillingBatch).status());
    ASSIGN_OR_RETURN(late_.emplace_back(), give(length_ - timed_, length_, 1));
    return absl::OkStatus();
  }

  // From a server that has just started. It counts the commands, as Message DB's read does.
  absl::Status FirstView(const Musterd& server, const std::string& campaign,
                         FirstViews& views) const {
    v1::GetViewRequest request;
    request.set_campaign(campaign);
    ASSIGN_OR_RETURN(const double idle, server.process().Megabytes("VmRSS"));
    ASSIGN_OR_RETURN(Timing timing,
                     Drive(server.address(), {{server.CallOf("PlayService/GetView", request)}}));
    if (bench_.Wants("memory")) absl::SleepFor(absl::Seconds(3) * bench_.options().scale);
    ASSIGN_OR_RETURN(const double loaded, server.process().Megabytes("VmRSS"));
    timing.counted = length_;
    views.timings.push_back(std::move(timing));
    views.megabytes.push_back(loaded - idle);
    return absl::OkStatus();
  }

  absl::Status LookBack(const Musterd& server, const std::string& campaign, int64_t head) {
    CallSequence script;
    v1::GetViewRequest request;
    request.set_campaign(campaign);
    for (int i = 0; i < looks_; ++i) {
      request.mutable_at()->set_entry(random_.Between(1, head));
      script.push_back(server.CallOf("PlayService/GetView", request));
    }
    ASSIGN_OR_RETURN(views_.emplace_back(), Drive(server.address(), {script}));
    ASSIGN_OR_RETURN(const auto last, Ask<v1::GetViewResponse>(server.channel(), script.back()));
    return CheckCount("entries in a past view", last.view().entry(), request.at().entry());
  }

  // Back to any command, and then forward again so that the next starts from the end.
  absl::Status RewindAtRandom(const Musterd& server, const std::string& campaign, int64_t head) {
    CallSequence script;
    v1::RewindRequest request;
    request.set_campaign(campaign);
    request.set_reason("To see how long it takes");
    for (int i = 0; i < looks_ / 2; ++i) {
      for (const int64_t entry : {random_.Between(head - length_ + 1, head - timed_), head}) {
        request.set_to_entry(entry);
        script.push_back(server.CallOf("CorrectionService/Rewind", request));
      }
    }
    ASSIGN_OR_RETURN(rewinds_.emplace_back(), Drive(server.address(), {script}));
    ASSIGN_OR_RETURN(const int64_t after, server.HeadOf(campaign));
    return CheckCount("rewinds", after - head, std::ssize(script));
  }

  absl::Status AskMessageDb(size_t entry_bytes) {
    ASSIGN_OR_RETURN(const MessageDb message_db, bench_.message_db());
    const AppendLoad load{
        .calls = length_ / kFillingBatch, .batch = kFillingBatch, .entry_bytes = entry_bytes};
    RETURN_IF_ERROR(message_db.Append(load).status());
    ASSIGN_OR_RETURN(reads_.emplace_back(), message_db.Read(load.entries()));
    ASSIGN_OR_RETURN(const int64_t bytes, message_db.Bytes());
    their_bytes_.push_back(static_cast<double>(bytes) / static_cast<double>(load.entries()));
    return absl::OkStatus();
  }

  void PrintResults(BenchReport& report) const {
    if (bench_.Wants("rebuild")) {
      report.Heading("rebuild", "the first view after a restart");
      report.Throughput("From a snapshot", restores_.timings);
      report.Throughput("With no snapshot", rebuilds_.timings);
      report.Throughput("Message DB, only reading", reads_);
      report.Verdict("Snapshot / Message DB", Ratios(RatesOf(restores_.timings), RatesOf(reads_)),
                     {Target::kAtLeast, 2});
      report.Verdict("None / Message DB", Ratios(RatesOf(rebuilds_.timings), RatesOf(reads_)),
                     {Target::kAtLeast, 0.8});
    }
    if (bench_.Wants("memory")) {
      report.Heading("memory", "what the campaign takes after its first view");
      report.Figure("Its entries", log_megabytes_, "MB");
      report.Figure("From a snapshot", restores_.megabytes, "MB");
      report.Figure("With no snapshot", rebuilds_.megabytes, "MB");
      Figures most(log_megabytes_.size());
      std::ranges::transform(restores_.megabytes, rebuilds_.megabytes, most.begin(),
                             std::ranges::max);
      report.Verdict("The greater / entries", Ratios(most, log_megabytes_), {Target::kAtMost, 1.5});
    }
    if (bench_.Wants("past")) {
      const Figures rebuild = MeanLatenciesOf(rebuilds_.timings);
      report.Heading("past", absl::StrCat(looks_, " views and as many rewinds, at random"));
      report.Figure("Rebuild", rebuild, "ms");
      report.Latency("View", views_);
      report.Latency("Rewind", rewinds_);
      report.Verdict("View's p99 / rebuild", Ratios(LatenciesOf(views_, 99), rebuild),
                     {Target::kUnder, 0.05});
      report.Verdict("Rewind's p99 / rebuild", Ratios(LatenciesOf(rewinds_, 99), rebuild),
                     {Target::kUnder, 0.05});
    }
    if (bench_.Wants("late")) {
      report.Heading("late", Count(timed_, "command") + " early on, and as many at the end");
      report.Latency("Around entry " + Grouped(timed_), early_);
      report.Latency("Up to entry " + Grouped(length_), late_);
      report.Verdict("Mean, late / early", Ratios(MeanLatenciesOf(late_), MeanLatenciesOf(early_)),
                     {Target::kAtMost, 1.2});
    }
    if (bench_.Wants("disk")) {
      report.Heading("disk", "bytes on disk for an entry");
      report.Figure("Mean entry, and payload", payloads_, "bytes");
      report.Figure("Median entry", medians_, "bytes");
      report.Figure("Muster", our_bytes_, "bytes");
      report.Figure("Message DB", their_bytes_, "bytes");
      report.Verdict("Bytes / Message DB", Ratios(our_bytes_, their_bytes_), {Target::kUnder, 1});
    }
  }

  Bench& bench_;
  sim::Random random_;
  const int length_ = bench_.Scaled(100'000 / kFillingBatch, 1) * kFillingBatch;
  const int timed_ = bench_.Scaled(1'000, 10);
  const int looks_ = 2 * bench_.Scaled(100, 2);

  Timings early_;
  Timings late_;
  FirstViews rebuilds_;
  FirstViews restores_;
  Timings reads_;
  Timings views_;
  Timings rewinds_;
  Figures payloads_;
  Figures medians_;
  Figures log_megabytes_;
  Figures our_bytes_;
  Figures their_bytes_;
};

}  // namespace

absl::Status MeasureLongCampaign(Bench& bench) {
  for (const char* row : {"rebuild", "memory", "past", "late", "disk"}) {
    if (bench.Wants(row)) return LongCampaign(bench).Measure();
  }
  return absl::OkStatus();
}

}  // namespace muster::bench
