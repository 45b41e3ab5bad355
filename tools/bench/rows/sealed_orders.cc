// How the cost of a seat's sealed orders grows with their number.
#include <algorithm>

#include "absl/strings/str_format.h"
#include "base/arguments.h"
#include "bench/bench.h"
#include "muster/v1/campaign_service.pb.h"
#include "muster/v1/play_service.pb.h"

namespace muster::bench {
namespace {

constexpr char kMusterField[] = "field";
constexpr int kFieldColumns = 20;
constexpr int kHosts = 99;  // A country may have one more army than this.

// The north holds the odd rows, and has a host in each of those hexes.
std::string HeldHex(int number, int down = 0) {
  return absl::StrFormat("%02d%02d", number % kFieldColumns + 1,
                         number / kFieldColumns * 2 + 1 + down);
}

std::string Named(const char* kind, int number) { return absl::StrFormat("%s %03d", kind, number); }

std::string FieldToml() {
  std::string toml = absl::StrFormat(
      "system = 'conquest'\n[reserves]\nopening_reserve = 1000000\n"
      "[conquest]\ncolumns = %d\nrows = 30\n"
      "[[conquest.countries]]\nid = 'north'\nhome = '0101'\n"
      "[[conquest.countries]]\nid = 'south'\nhome = '0130'\n",
      kFieldColumns);
  for (int i = 0; i < kHosts; ++i) {
    absl::StrAppendFormat(&toml, "[[conquest.hexes]]\nid = '%s'\nterrain = '%s'\nowner = 'north'\n",
                          HeldHex(i), i == 0 ? "city" : "plains");
    absl::StrAppendFormat(
        &toml, "[[conquest.armies]]\nname = '%s'\nseat = 'north'\nat = '%s'\npoints = 2000\n",
        Named("Host", i), HeldHex(i));
  }
  return toml;
}

// Each army that is raised or split off is merged by the next order.
v1::Order NorthOrder(std::string verb, int number) {
  const bool pairs = verb == "raise" || verb == "split";
  if (pairs && number % 2 == 1) verb = "merge";
  const int place = pairs ? 0 : number % kHosts;
  const std::string host = Named("Host", place);
  const std::string levy = Named("Levy", number / 2);
  const std::map<std::string, std::map<std::string, std::string>> arguments = {
      {"cancel", {}},
      {"merge", {{"army", levy}, {"into", host}}},
      {"move", {{"army", host}, {"to", HeldHex(place, /*down=*/1)}}},
      {"raise", {{"name", levy}, {"at", HeldHex(place)}, {"points", "500"}}},
      {"resupply", {{"army", host}, {"points", "100"}}},
      {"split", {{"army", host}, {"name", levy}, {"points", "500"}}},
  };
  v1::Order order;
  order.set_seat("north");
  order.set_verb(verb);
  for (const auto& [key, value] : arguments.at(verb))
    *order.add_arguments() = MakeArgument(key, value);
  return order;
}

EncodedCall SubmitOf(const Musterd& server, const std::string& verb, int first, int end) {
  v1::SubmitRequest request;
  request.set_campaign(kMusterField);
  for (int i = first; i < end; ++i)
    *request.add_submissions()->mutable_order() = NorthOrder(verb, i);
  return server.CallOf("PlayService/Submit", request);
}

// The mean of as many tries as make 1,000 orders at full scale. The draft is empty afterwards.
absl::StatusOr<double> MillisecondsFor(const Musterd& server, const std::string& verb, int orders,
                                       int batch, int tries) {
  CallSequence script;
  for (int i = 0; i < orders; i += batch) script.push_back(SubmitOf(server, verb, i, i + batch));
  double seconds = 0;
  for (int i = 0; i < tries; ++i) {
    ASSIGN_OR_RETURN(const Timing timing, Drive(server.address(), {script}));
    seconds += timing.seconds;
    RETURN_IF_ERROR(Drive(server.address(), {{SubmitOf(server, "cancel", 0, 1)}}).status());
  }
  return 1e3 * seconds / tries;
}

absl::StatusOr<std::unique_ptr<Musterd>> ServerAwaitingOrders(Bench& bench) {
  ASSIGN_OR_RETURN(auto server, bench.NewServer());
  v1::CreateCampaignRequest create;
  create.set_name(kMusterField);
  create.set_toml(FieldToml());
  RETURN_IF_ERROR(
      server->Ask<v1::CreateCampaignResponse>("CampaignService/CreateCampaign", create).status());
  v1::SubmitRequest begin;
  begin.set_campaign(kMusterField);
  begin.add_submissions()->mutable_order()->set_verb("begin-turn");
  RETURN_IF_ERROR(server->Ask<v1::SubmitResponse>("PlayService/Submit", begin).status());
  return server;
}

}  // namespace

absl::Status MeasureSealedOrders(Bench& bench) {
  if (!bench.Wants("sealed")) return absl::OkStatus();
  const int few = bench.Scaled(20, 1);
  const int many = 10 * few;
  BenchReport& report = bench.report();
  report.Heading("sealed", absl::StrCat(many, " sealed orders from one seat, against ", few));
  ASSIGN_OR_RETURN(const auto server, ServerAwaitingOrders(bench));
  for (const bool batched : {true, false}) {
    const std::string how = batched ? "in a batch" : "one by one";
    Figures worst(bench.options().runs);
    for (const std::string verb : {"move", "resupply", "raise", "split"}) {
      Figures of_many;
      for (double& ratio : worst) {
        ASSIGN_OR_RETURN(const double of_few,
                         MillisecondsFor(*server, verb, few, batched ? few : 1, /*tries=*/50));
        ASSIGN_OR_RETURN(of_many.emplace_back(),
                         MillisecondsFor(*server, verb, many, batched ? many : 1, /*tries=*/5));
        ratio = std::max(ratio, of_many.back() / of_few);
      }
      report.Figure(absl::StrCat(many, " ", verb, ", ", how), of_many, "ms");
    }
    report.Verdict("Worst ratio, " + how, worst, {Target::kAtMost, 12});
  }
  return absl::OkStatus();
}

}  // namespace muster::bench
