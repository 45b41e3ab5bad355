// How a conquest turn grows with its map and its armies.
#include <array>

#include "absl/strings/str_format.h"
#include "base/arguments.h"
#include "bench/bench.h"
#include "muster/v1/campaign_service.pb.h"
#include "muster/v1/play_service.pb.h"

namespace muster::bench {
namespace {

constexpr std::array kCountries = {"north", "east", "south", "west"};
constexpr char kTurnCampaign[] = "theatre";

// Each country has a band of columns. The odd rows are known and held, and the armies start there.
// Every army marches one hex down, and explores it.
struct MapSize {
  int band = 0;
  int rows = 0;
  int armies = 0;  // For each country.

  int columns() const { return band * static_cast<int>(kCountries.size()); }
  std::string Size() const {
    return absl::StrCat(columns() * rows, " hexes, ", armies * kCountries.size(), " armies");
  }

  // The held hexes of a country are numbered along its rows.
  std::string Hex(int country, int number, int down = 0) const {
    return absl::StrFormat("%02d%02d", country * band + number % band + 1,
                           number / band * 2 + 1 + down);
  }

  static std::string Army(int country, int number) {
    return absl::StrFormat("Host %d%03d", country + 1, number);
  }

  std::string Toml() const {
    std::string toml = absl::StrFormat("system = 'conquest'\n[conquest]\ncolumns = %d\nrows = %d\n",
                                       columns(), rows);
    for (int country = 0; country < std::ssize(kCountries); ++country) {
      const char* seat = kCountries[country];
      absl::StrAppendFormat(&toml, "[[conquest.countries]]\nid = '%s'\nhome = '%s'\n", seat,
                            Hex(country, 0));
      for (int i = 0; i < band * rows / 2; ++i) {
        absl::StrAppendFormat(&toml,
                              "[[conquest.hexes]]\nid = '%s'\nterrain = 'plains'\nowner = '%s'\n",
                              Hex(country, i), seat);
        if (i >= armies) continue;
        absl::StrAppendFormat(
            &toml, "[[conquest.armies]]\nname = '%s'\nseat = '%s'\nat = '%s'\npoints = 1000\n",
            Army(country, i), seat, Hex(country, i));
      }
    }
    return toml;
  }

  // The whole turn is one batch, so that its time is the rules' work and not a count of syncs.
  v1::SubmitRequest Turn() const {
    v1::SubmitRequest request;
    request.set_campaign(kTurnCampaign);
    const auto give = [&](const char* seat, const char* verb) {
      v1::Order* command = request.add_submissions()->mutable_order();
      command->set_seat(seat);
      command->set_verb(verb);
      return command;
    };
    give("", "begin-turn");
    for (int country = 0; country < std::ssize(kCountries); ++country) {
      for (int i = 0; i < armies; ++i) {
        v1::Order* move = give(kCountries[country], "move");
        *move->add_arguments() = MakeArgument("army", Army(country, i));
        *move->add_arguments() = MakeArgument("to", Hex(country, i, /*down=*/1));
      }
      give(kCountries[country], "ready");
    }
    return request;
  }
};

struct TurnCosts {
  Figures milliseconds;
  Figures megabytes;
};

absl::Status PlayTurn(Bench& bench, const MapSize& size, TurnCosts& costs) {
  ASSIGN_OR_RETURN(const auto server, bench.NewServer());
  v1::CreateCampaignRequest create;
  create.set_name(kTurnCampaign);
  create.set_toml(size.Toml());
  RETURN_IF_ERROR(
      server->Ask<v1::CreateCampaignResponse>("CampaignService/CreateCampaign", create).status());

  RETURN_IF_ERROR(server->Restart().status());  // Reading the settings is no part of a turn.
  ASSIGN_OR_RETURN(const double idle, server->process().Megabytes("VmRSS"));
  ASSIGN_OR_RETURN(const int64_t before, server->HeadOf(kTurnCampaign));
  const v1::SubmitRequest turn = size.Turn();
  ASSIGN_OR_RETURN(const Timing timing,
                   Drive(server->address(), {{server->CallOf("PlayService/Submit", turn)}}));
  ASSIGN_OR_RETURN(const double peak, server->process().Megabytes("VmHWM"));
  costs.milliseconds.push_back(1e3 * timing.seconds);
  costs.megabytes.push_back(peak - idle);

  ASSIGN_OR_RETURN(const int64_t after, server->HeadOf(kTurnCampaign));
  // Its beginning, its new seeds, and each country's `ready` with the orders that it sends.
  RETURN_IF_ERROR(CheckCount("entries in the turn", after - before, 2 + std::ssize(kCountries)));
  // The next can begin only if this one is over.
  v1::SubmitRequest next;
  next.set_campaign(kTurnCampaign);
  *next.add_submissions() = turn.submissions(0);
  return server->Ask<v1::SubmitResponse>("PlayService/Submit", next).status();
}

}  // namespace

absl::Status MeasureBigTurn(Bench& bench) {
  if (!bench.Wants("turn")) return absl::OkStatus();
  const int armies = bench.Scaled(8, 1);
  const MapSize small{.band = 3, .rows = 12, .armies = armies};
  const MapSize large{.band = 10, .rows = 36, .armies = 10 * armies};
  BenchReport& report = bench.report();
  report.Heading("turn", "a conquest turn with ten times the hexes and armies");
  TurnCosts of_small;
  TurnCosts of_large;
  for (int run = 0; run < bench.options().runs; ++run) {
    RETURN_IF_ERROR(PlayTurn(bench, small, of_small));
    RETURN_IF_ERROR(PlayTurn(bench, large, of_large));
  }
  report.Figure(small.Size(), of_small.milliseconds, "ms");
  report.Figure("", of_small.megabytes, "MB");
  report.Figure(large.Size(), of_large.milliseconds, "ms");
  report.Figure("", of_large.megabytes, "MB");
  report.Verdict("Time, large / small", Ratios(of_large.milliseconds, of_small.milliseconds),
                 {Target::kAtMost, 12});
  report.Verdict("Memory, large / small", Ratios(of_large.megabytes, of_small.megabytes),
                 {Target::kAtMost, 12});
  return absl::OkStatus();
}

}  // namespace muster::bench
