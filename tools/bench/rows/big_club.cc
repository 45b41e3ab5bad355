// How the cost of a command in a club's campaign grows with its players and their things.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/arguments.h"
#include "bench/bench.h"
#include "muster/v1/campaign_service.pb.h"
#include "muster/v1/play_service.pb.h"

namespace muster::bench {
namespace {

constexpr char kClubCampaign[] = "league";

// Each player has a hundred things, two currencies and a paired game that is still to be played.
struct ClubSize {
  int players = 0;
  int things_each = 0;

  std::string Size() const {
    return absl::StrCat(players, " players, ", players * things_each, " things");
  }

  std::string Seat(int number) const { return absl::StrFormat("p%03d", number % players); }

  std::string Toml() const {
    std::string toml = "system = 'club'\n";
    for (int i = 0; i < players; ++i)
      absl::StrAppendFormat(&toml, "[[seats]]\nid = '%s'\nname = 'Player %d'\n", Seat(i), i);
    return toml +
           "[club]\ncurrencies = [{ id = 'gold', opening = 1000 }, { id = 'glory', opening = 5 }]\n"
           "counters = [{ id = 'xp', of = 'unit' }]\n";
  }
};

v1::Submission ClubCommand(const std::string& seat, const char* verb,
                           const std::vector<std::pair<std::string, std::string>>& fields) {
  v1::Submission submission;
  submission.mutable_order()->set_seat(seat);
  submission.mutable_order()->set_verb(verb);
  for (const auto& [key, value] : fields)
    *submission.mutable_order()->add_arguments() = MakeArgument(key, value);
  return submission;
}

absl::Status FillClub(const Musterd& server, const ClubSize& size) {
  v1::CreateCampaignRequest create;
  create.set_name(kClubCampaign);
  create.set_toml(size.Toml());
  RETURN_IF_ERROR(
      server.Ask<v1::CreateCampaignResponse>("CampaignService/CreateCampaign", create).status());
  for (int player = 0; player < size.players; ++player) {
    v1::SubmitRequest request;
    request.set_campaign(kClubCampaign);
    request.set_reply(v1::REPLY_HEAD_ONLY);
    for (int i = 0; i < size.things_each; ++i) {
      *request.add_submissions() = ClubCommand(
          size.Seat(player), "make", {{"kind", "unit"}, {"name", absl::StrCat("Unit ", i)}});
    }
    if (player == 0) *request.add_submissions() = ClubCommand("", "pair", {{"method", "swiss"}});
    RETURN_IF_ERROR(server.Ask<v1::SubmitResponse>("PlayService/Submit", request).status());
  }
  return absl::OkStatus();
}

// What a player does after a game. It leaves the campaign the size that it was.
std::vector<v1::Submission> Evening(const ClubSize& size, int number) {
  const std::string seat = size.Seat(number);
  const std::string rival =
      size.Seat(number + size.players / 2);  // Not the one that they are paired with.
  return {
      ClubCommand(seat, "report", {{"opponent", rival}, {"winner", seat}}),
      ClubCommand(rival, "confirm", {}),
      ClubCommand(seat, "gain", {{"currency", "gold"}, {"amount", "10"}, {"why", "Loot"}}),
      ClubCommand(seat, "give", {{"to", rival}, {"currency", "gold"}, {"amount", "2"}}),
      ClubCommand(seat, "roll", {{"dice", "2D6"}, {"why", "Injury"}}),
      ClubCommand(seat, "add", {{"thing", seat + "-unit-0"}, {"counter", "xp"}, {"amount", "1"}}),
      ClubCommand(seat, "make", {{"kind", "unit"}, {"name", absl::StrCat("Recruits ", number)}}),
      ClubCommand(seat, "remove", {{"thing", absl::StrCat("Recruits ", number)}})};
}

// Milliseconds for each command.
struct ClubCosts {
  Figures one_by_one;
  Figures in_batches;
};

// A batch has one sync and a short reply, so its time is the rules' and the ledger's own work.
absl::StatusOr<double> TimeEvenings(const Musterd& server, const ClubSize& size, int evenings,
                                    bool batched) {
  constexpr int kBatch = 400;
  std::vector<v1::SubmitRequest> requests;
  int64_t commands = 0;
  for (int number = 0; number < evenings; ++number) {
    for (v1::Submission& command : Evening(size, number)) {
      if (!batched || commands % kBatch == 0) requests.emplace_back().set_campaign(kClubCampaign);
      if (batched) requests.back().set_reply(v1::REPLY_HEAD_ONLY);
      *requests.back().add_submissions() = std::move(command);
      ++commands;
    }
  }
  CallSequence calls;
  for (const v1::SubmitRequest& request : requests)
    calls.push_back(server.CallOf("PlayService/Submit", request));
  ASSIGN_OR_RETURN(const int64_t before, server.HeadOf(kClubCampaign));
  ASSIGN_OR_RETURN(const Timing timing, Drive(server.address(), {calls}));
  ASSIGN_OR_RETURN(const int64_t after, server.HeadOf(kClubCampaign));
  RETURN_IF_ERROR(CheckCount("commands", after - before, commands));
  return 1e3 * timing.seconds / static_cast<double>(commands);
}

absl::Status PlayClub(Bench& bench, const ClubSize& size, ClubCosts& costs) {
  ASSIGN_OR_RETURN(const auto server, bench.NewServer());
  RETURN_IF_ERROR(FillClub(*server, size));
  const int evenings = bench.Scaled(200, 2);
  ASSIGN_OR_RETURN(costs.one_by_one.emplace_back(),
                   TimeEvenings(*server, size, evenings, /*batched=*/false));
  ASSIGN_OR_RETURN(costs.in_batches.emplace_back(),
                   TimeEvenings(*server, size, evenings, /*batched=*/true));
  return absl::OkStatus();
}

}  // namespace

absl::Status MeasureBigClub(Bench& bench) {
  if (!bench.Wants("club")) return absl::OkStatus();
  const int things_each = bench.Scaled(100, 1);
  const ClubSize small{20, things_each};
  const ClubSize large{200, things_each};
  BenchReport& report = bench.report();
  report.Heading("club", "a command in a club with ten times the players and things");
  ClubCosts of_small;
  ClubCosts of_large;
  for (int run = 0; run < bench.options().runs; ++run) {
    RETURN_IF_ERROR(PlayClub(bench, small, of_small));
    RETURN_IF_ERROR(PlayClub(bench, large, of_large));
  }
  for (const auto& [size, costs] : {std::pair{small, of_small}, {large, of_large}}) {
    report.Figure(size.Size(), costs.one_by_one, "ms one by one");
    report.Figure("", costs.in_batches, "ms in batches");
  }
  report.Verdict("One by one, large / small", Ratios(of_large.one_by_one, of_small.one_by_one),
                 {Target::kAtMost, 2});
  report.Verdict("In batches, large / small", Ratios(of_large.in_batches, of_small.in_batches),
                 {Target::kAtMost, 2});
  return absl::OkStatus();
}

}  // namespace muster::bench
