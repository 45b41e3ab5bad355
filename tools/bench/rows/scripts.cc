// What a club's own rules cost, beside those that are built in.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "base/arguments.h"
#include "bench/bench.h"
#include "bench/replay.h"
#include "muster/ledger.h"
#include "muster/v1/campaign_service.pb.h"
#include "muster/v1/play_service.pb.h"
#include "rules/lua/script.h"
#include "rules/rulebook.h"
#include "sim/campaign.h"
#include "sim/players/form_filler.h"
#include "sim/players/verb_picker.h"
#include "store/memory/memory_snapshots.h"
#include "text/english.h"

namespace muster::bench {
namespace {

constexpr char kRaiding[] = R"(system = "club"
seats = [{ id = "ash", name = "Ash" }, { id = "birch", name = "Birch" }]
[club]
currencies = [{ id = "gold", opening = 100000 }]
counters = [{ id = "renown" }]
tables = [{ id = "plunder", dice = "2D6", rows = [{ up_to = 6 }, { up_to = 12, gold = 3 }] }]
[[club.actions]]
id = "raid"
fields = [{ id = "target", names = "seat" }]
require = [{ that = "target ~= me", otherwise = "You cannot raid yourself." }]
cost = { gold = 1 }
does = """
  local row = roll_on("plunder")
  gain(me, "gold", row.gold)
  add(me, "renown", 1)
  say("{me} raids {target} for {gold} gold.", { gold = row.gold })
"""
)";

absl::StatusOr<double> MillisecondsEach(const Musterd& server, const CallSequence& calls,
                                        int64_t each) {
  ASSIGN_OR_RETURN(const Timing timing, Drive(server.address(), {calls}));
  return 1e3 * timing.seconds / static_cast<double>(each);
}

absl::StatusOr<double> TimeRaids(const Musterd& server, int commands, int batch) {
  const std::string name = "raids";
  v1::CreateCampaignRequest create;
  create.set_toml(kRaiding);
  create.set_name(name);
  RETURN_IF_ERROR(
      server.Ask<v1::CreateCampaignResponse>("CampaignService/CreateCampaign", create).status());
  v1::Order raid;
  raid.set_seat("ash");
  raid.set_verb("raid");
  *raid.add_arguments() = MakeArgument("target", "birch");
  CallSequence calls;
  for (int given = 0; given < commands;) {
    v1::SubmitRequest request;
    request.set_campaign(name);
    if (batch > 1) request.set_reply(v1::REPLY_HEAD_ONLY);
    for (; given < commands && request.submissions_size() < batch; ++given)
      *request.add_submissions()->mutable_order() = raid;
    calls.push_back(server.CallOf("PlayService/Submit", request));
  }
  ASSIGN_OR_RETURN(const int64_t before, server.HeadOf(name));
  ASSIGN_OR_RETURN(const double each, MillisecondsEach(server, calls, commands));
  ASSIGN_OR_RETURN(const int64_t after, server.HeadOf(name));
  RETURN_IF_ERROR(CheckCount("raids", after - before, commands));
  return each;
}

absl::StatusOr<double> TimeTape(const Musterd& server, const Tape& tape, int batch) {
  ASSIGN_OR_RETURN(const Replay replay, Replay::Prepare(server, tape, "storm"));
  const CallSequence calls = replay.Calls(0, tape.commands.size(), batch,
                                          batch > 1 ? v1::REPLY_HEAD_ONLY : v1::REPLY_UNSPECIFIED);
  ASSIGN_OR_RETURN(const double each, MillisecondsEach(server, calls, replay.commands()));
  RETURN_IF_ERROR(replay.Check().status());
  return each;
}

absl::Status CompareCommands(Bench& bench) {
  constexpr int kBatch = 400;
  const int commands = bench.Scaled(2'000, 20);
  ASSIGN_OR_RETURN(const Tape storm, bench.TapeOf("storm-of-chaos", Submitter::kReferee, commands,
                                                  bench.options().seed));
  for (const int batch : {1, kBatch}) {
    Figures built_in;
    Figures scripted;
    for (int run = 0; run < bench.options().runs; ++run) {
      ASSIGN_OR_RETURN(const auto server, bench.NewServer());
      ASSIGN_OR_RETURN(built_in.emplace_back(), TimeTape(*server, storm, batch));
      ASSIGN_OR_RETURN(scripted.emplace_back(), TimeRaids(*server, commands, batch));
    }
    const std::string how = batch == 1 ? "one by one" : "in batches";
    bench.report().Figure("A storm command", built_in, "ms " + how);
    bench.report().Figure("A scripted raid", scripted, "ms " + how);
    bench.report().Verdict(Capitalised(how) + ", ratio", Ratios(scripted, built_in),
                           {Target::kAtMost, 3});
  }
  return absl::OkStatus();
}

// Milliseconds to list the forms of a player who is awaited, over the commands of a campaign.
struct FormCosts {
  Figures mean;
  Figures slowest;  // The 95th percentile.
  int64_t interpreters_to_load = 0;
};

absl::StatusOr<int64_t> InterpretersToLoad(sim::SimCampaign& campaign) {
  MemorySnapshots none;
  const int64_t before = rules::lua::InterpretersMade();
  const std::unique_ptr<Ledger> restarted = campaign.Restarted(none);
  ASSIGN_OR_RETURN(const Session session, restarted->Open(campaign.referee().token, ""));
  RETURN_IF_ERROR(session.ListBalances({}).status());
  return rules::lua::InterpretersMade() - before;
}

absl::Status TimeForms(const std::string& preset, int commands, uint64_t seed, FormCosts& costs) {
  ASSIGN_OR_RETURN(
      const auto campaign,
      sim::SimCampaign::Create(rules::BuiltIn(),
                               {.preset = preset, .settings = {"columns=20", "rows=20"}}, seed));
  v1::View view;
  sim::Random random(seed);
  sim::FormFiller filler(view, random);
  sim::VerbPicker picker(*campaign, random, /*quiet_referee=*/true);
  std::vector<double> times;
  for (int given = 0; given < commands; ++given) {
    ASSIGN_OR_RETURN(view, campaign->View());
    if (view.has_ended()) break;
    const auto awaited = std::ranges::find_if(view.waiting(), [&](const v1::Waiting& waiting) {
      return &campaign->PlayerOf(waiting.seat()) != &campaign->referee();
    });
    if (awaited != view.waiting().end()) {
      const absl::Time began = absl::Now();
      RETURN_IF_ERROR(sim::FormsOf(campaign->PlayerOf(awaited->seat())).status());
      times.push_back(absl::ToDoubleMilliseconds(absl::Now() - began));
    }
    view.set_open_play(view.open_play() && view.waiting().empty());  // Those who are awaited act.
    ASSIGN_OR_RETURN(const sim::Intent intent, picker.Choose(view));
    ASSIGN_OR_RETURN(const sim::Filled filled, filler.Fill(*intent.giver, intent.form));
    RETURN_IF_ERROR(sim::Submit(*intent.giver, filled.command, /*override=*/false).status());
  }
  if (times.empty()) return absl::InternalError("no player was awaited in " + preset);
  costs.mean.push_back(std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()));
  costs.slowest.push_back(Percentile(times, 95));
  ASSIGN_OR_RETURN(const int64_t interpreters, InterpretersToLoad(*campaign));
  costs.interpreters_to_load += interpreters;
  return absl::OkStatus();
}

absl::Status CompareForms(Bench& bench) {
  FormCosts built_in;
  FormCosts scripted;
  for (int run = 0; run < bench.options().runs; ++run) {
    const uint64_t seed = bench.options().seed + run;
    RETURN_IF_ERROR(TimeForms("hex-conquest", bench.Scaled(400, 20), seed, built_in));
    RETURN_IF_ERROR(TimeForms("tile-empires", bench.Scaled(400, 20), seed, scripted));
  }
  BenchReport& report = bench.report();
  for (const auto& [name, costs] :
       {std::pair{"Forms in conquest", built_in}, {"Forms in tile-empires", scripted}}) {
    report.Figure(name, costs.mean, "ms on average");
    report.Figure("", costs.slowest, "ms at p95");
  }
  report.Verdict("Forms, on average", Ratios(scripted.mean, built_in.mean), {Target::kAtMost, 3});
  report.Verdict("Forms, at p95", Ratios(scripted.slowest, built_in.slowest), {Target::kAtMost, 3});
  report.Verdict("Scripts run to load", {static_cast<double>(scripted.interpreters_to_load)},
                 {Target::kAtMost, 0});
  return absl::OkStatus();
}

}  // namespace

absl::Status MeasureScripts(Bench& bench) {
  if (!bench.Wants("scripts")) return absl::OkStatus();
  bench.report().Heading("scripts", "a club's own rules, beside built-in ones");
  RETURN_IF_ERROR(CompareCommands(bench));
  return CompareForms(bench);
}

}  // namespace muster::bench
