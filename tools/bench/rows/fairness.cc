// What one token can cost the members of another campaign, on a server with its default limits.
#include <algorithm>

#include "absl/time/clock.h"
#include "bench/bench.h"
#include "bench/replay.h"
#include "bench/rig/flood.h"
#include "muster/limits.h"
#include "muster/v1/archive_service.pb.h"
#include "muster/v1/dispute_service.pb.h"
#include "muster/v1/ledger_service.pb.h"
#include "text/english.h"

namespace muster::bench {
namespace {

// What one token of the noisy campaign keeps under way.
struct Abuse {
  std::string name;
  v1::Role role;
  // With how many of each at once.
  std::vector<std::tuple<int, std::string, const google::protobuf::Message*>> calls;
};

// The requests that the abuses point to.
struct AbusiveRequests {
  AbusiveRequests(const Replay& noisy, int played)
      : long_preview(noisy.Request(played, noisy.commands())),
        short_preview(noisy.Request(played, played + 1)) {
    long_preview.set_validate_only(true);
    short_preview.set_validate_only(true);
    archive.set_format(v1::EXPORT_FORMAT_ARCHIVE);
    log.set_format(v1::EXPORT_FORMAT_JSONL);
    complaint.mutable_subject()->set_entry(1);
    complaint.set_text(std::string(limits::kNoteBytes, 'x'));
  }

  v1::SubmitRequest long_preview;
  v1::SubmitRequest short_preview;
  v1::AuditRequest audit;
  v1::ExportRequest archive;
  v1::ExportRequest log;
  v1::OpenDisputeRequest complaint;
  v1::GetViewRequest view;
};

std::vector<Abuse> AbusesOf(const AbusiveRequests& requests) {
  const std::string submit = "PlayService/Submit";
  return {
      {"Previews",
       v1::ROLE_REFEREE,
       {{1, submit, &requests.long_preview}, {600, submit, &requests.short_preview}}},
      {"Audits", v1::ROLE_SPECTATOR, {{100, "LedgerService/Audit", &requests.audit}}},
      {"Exports", v1::ROLE_SPECTATOR, {{16, "ArchiveService/Export", &requests.log}}},
      {"Views", v1::ROLE_SPECTATOR, {{600, "PlayService/GetView", &requests.view}}},
      {"Archives", v1::ROLE_REFEREE, {{16, "ArchiveService/Export", &requests.archive}}},
      {"Disputes", v1::ROLE_REFEREE, {{600, "DisputeService/OpenDispute", &requests.complaint}}},
  };
}

class Fairness {
 public:
  explicit Fairness(Bench& bench) : bench_(bench) {}

  absl::Status Measure() {
    BenchReport& report = bench_.report();
    report.Heading("fairness", absl::StrCat(Count(views_, "view"),
                                            " of a campaign, while a token floods one of ",
                                            Count(played_, "command")));
    ASSIGN_OR_RETURN(const auto noisy,
                     bench_.Record(1, Submitter::kReferee, played_ + played_ / 10));
    ASSIGN_OR_RETURN(const auto quiet,
                     bench_.Record(1, Submitter::kMembers, bench_.Scaled(500, 5)));
    for (int run = 0; run < bench_.options().runs; ++run) {
      RETURN_IF_ERROR(RunOnce(noisy.front(), quiet.front()));
    }
    report.Latency("Idle", idle_);
    Figures worst(idle_.size());
    for (const auto& [name, runs] : flooded_) {
      report.Latency(name, runs);
      std::ranges::transform(worst, LatenciesOf(runs, 99), worst.begin(), std::ranges::max);
    }
    Figures allowed = LatenciesOf(idle_, 99);
    for (double& milliseconds : allowed) milliseconds = std::max(5 * milliseconds, 100.0);
    report.Figure("Allowed p99", allowed, "ms");
    report.Verdict("Worst p99 / allowed", Ratios(worst, allowed), {Target::kAtMost, 1});
    report.Verdict("Peak memory, MB", megabytes_, {Target::kUnder, limits::kMemoryBytes >> 20});
    return absl::OkStatus();
  }

 private:
  absl::Status RunOnce(const Tape& noisy_tape, const Tape& quiet_tape) {
    ASSIGN_OR_RETURN(const auto server, bench_.NewServer(Musterd::Limits::kDefault));
    ASSIGN_OR_RETURN(const Replay noisy, Replay::Prepare(*server, noisy_tape, "Noisy"));
    ASSIGN_OR_RETURN(const Replay quiet, Replay::Prepare(*server, quiet_tape, "Quiet"));
    RETURN_IF_ERROR(Drive(server->address(),
                          {noisy.Calls(0, played_, 100), quiet.Calls(0, quiet.commands(), 1)})
                        .status());
    ASSIGN_OR_RETURN(idle_.emplace_back(), TimeViews(*server, quiet));

    const AbusiveRequests requests(noisy, played_);
    for (const Abuse& abuse : AbusesOf(requests)) {
      ASSIGN_OR_RETURN(const std::string token, noisy.Invite(abuse.role));
      CallSequence calls;
      for (const auto& [count, method, request] : abuse.calls) {
        calls.insert(calls.end(), count, server->CallOf(method, *request, token));
      }
      ASSIGN_OR_RETURN(const auto channel, Connect(server->address()));
      const Flood flood(channel, std::move(calls));
      ASSIGN_OR_RETURN(flooded_[abuse.name].emplace_back(), TimeViews(*server, quiet));
      RETURN_IF_ERROR(AwaitSuccess(flood, abuse.name));
    }
    ASSIGN_OR_RETURN(megabytes_.emplace_back(), server->process().Megabytes("VmHWM"));
    return absl::OkStatus();
  }

  // They are spaced out, to stay within the rate that a token may call at.
  absl::StatusOr<Timing> TimeViews(const Musterd& server, const Replay& quiet) const {
    ASSIGN_OR_RETURN(const std::string token, quiet.Invite(v1::ROLE_SPECTATOR));
    const EncodedCall view = server.CallOf("PlayService/GetView", v1::GetViewRequest(), token);
    Timing timing;
    for (; timing.counted < views_; ++timing.counted) {
      absl::SleepFor(absl::Milliseconds(10));
      const Stopwatch stopwatch;
      RETURN_IF_ERROR(Ask<v1::GetViewResponse>(server.channel(), view).status());
      timing.latencies.push_back(stopwatch.Seconds());
    }
    return timing;
  }

  // A flood that the server refused out of hand would prove little.
  static absl::Status AwaitSuccess(const Flood& flood, const std::string& name) {
    for (const Stopwatch waited; flood.succeeded() == 0; absl::SleepFor(absl::Milliseconds(10))) {
      RETURN_IF_ERROR(CheckInterrupt());
      if (waited.Seconds() > 60) return absl::InternalError(name + ": none of them succeeded");
    }
    return absl::OkStatus();
  }

  Bench& bench_;
  const int played_ = bench_.Scaled(10'000, 20);
  const int views_ = bench_.Scaled(200, 3);
  Timings idle_;
  std::map<std::string, Timings> flooded_;
  Figures megabytes_;
};

}  // namespace

absl::Status MeasureFairness(Bench& bench) {
  return bench.Wants("fairness") ? Fairness(bench).Measure() : absl::OkStatus();
}

}  // namespace muster::bench
