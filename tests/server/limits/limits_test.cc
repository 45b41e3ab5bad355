// No token and no peer can take the server for itself.
#include "muster/limits.h"

#include <array>
#include <deque>

#include "muster/v1/archive_service.grpc.pb.h"
#include "server/limits/connection_limiter.h"
#include "server/limits/rate_limiter.h"
#include "server/limits/traffic_limits.h"
#include "server/running_gateway.h"

namespace muster::server {
namespace {

using std::chrono::milliseconds;

TEST(Rate, AllowsABurstAndThenASteadyPace) {
  RateLimiter rate(10);
  const RateLimiter::Clock::time_point start = RateLimiter::Clock::now();
  const auto admitted = [&](const char* token, int after_ms) {
    int calls = 0;
    while (calls < 1000 && rate.Admit(token, start + milliseconds(after_ms)).ok()) ++calls;
    return calls;
  };
  EXPECT_EQ(admitted("ada", 0), 10 * limits::kBurstSeconds);
  EXPECT_EQ(admitted("ben", 0), 10 * limits::kBurstSeconds);
  EXPECT_EQ(admitted("ada", 99), 0);
  EXPECT_EQ(admitted("ada", 2000), 20);
  EXPECT_EQ(admitted("ada", 3'600'000), 10 * limits::kBurstSeconds);
}

class Quotas : public RunningServer {
 protected:
  void StartServer(const ServerOptions& options) {
    server_ = Server::Start(ledger_, rules::BuiltIn(), {}, {}, options).value();
    client_ = GrpcClient(server_->endpoint().Address());
  }

  std::string Spectator() { return Invite(war_, "role: ROLE_SPECTATOR").token(); }

  // Reads one reply, and keeps the stream open if there is one.
  std::string Open(const std::string& token, const google::protobuf::Message& request) {
    std::unique_ptr<ClientCall> call = client_.Start(token, request);
    if (!call->Read().has_value()) return ReasonOf(call->Finish());
    open_.push_back(std::move(call));
    return "OK";
  }

  // The server hears of a stream's end a moment after the client ends it.
  std::string OpenSoon(const std::string& token, const google::protobuf::Message& request) {
    for (int tries = 0; tries < 1000; ++tries, absl::SleepFor(absl::Milliseconds(10))) {
      if (Open(token, request) == "OK") return "OK";
    }
    return "never";
  }

  const std::string war_ = Create("war");
  std::deque<std::unique_ptr<ClientCall>> open_;
};

TEST_F(Quotas, EveryRpcThatTakesATokenCountsTowardsItsRate) {
  StartServer({.calls_a_second = 1});
  for (const google::protobuf::MethodDescriptor* method : AllMethods()) {
    if (method->name() == "GetServer") continue;
    const std::string path = absl::StrCat("/", method->service()->full_name(), "/", method->name());
    std::string reason;
    for (int calls = 0; calls < 10 * limits::kBurstSeconds && reason != "TOO_FAST"; ++calls) {
      reason = ReasonOf(client_.Start(path, "a-guess", {""})->Finish());
    }
    EXPECT_EQ(reason, "TOO_FAST") << path;
  }
  EXPECT_EQ(HeadOf(war_).number(), 2);
}

TEST_F(Quotas, WatchersAreLimitedForATokenAndInAll) {
  const std::string ada = Spectator();
  const std::string ben = Spectator();
  StartServer({.watches = {.in_all = 3, .for_a_token = 2}});
  const auto watch = Text<v1::WatchRequest>("after: 0");
  EXPECT_EQ(Open(ada, watch), "OK");
  EXPECT_EQ(Open(ada, watch), "OK");
  EXPECT_EQ(Open(ada, watch), "TOO_MANY_STREAMS");
  EXPECT_EQ(Open(ben, watch), "OK");
  EXPECT_EQ(Open(ben, watch), "TOO_MANY_STREAMS");
  open_.pop_front();
  EXPECT_EQ(OpenSoon(ben, watch), "OK");
}

TEST_F(Quotas, AStalledUploadHoldsOnlyItsOwnPermit) {
  const std::string ada = Spectator();
  StartServer({.transfers = {.in_all = 2, .for_a_token = 1}});
  const auto csv = Text<v1::ExportRequest>("campaign: 'war' format: EXPORT_FORMAT_CSV");
  grpc::ChannelArguments direct;
  direct.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto stub = v1::ArchiveService::NewStub(grpc::CreateCustomChannel(
      server_->endpoint().Address(), grpc::InsecureChannelCredentials(), direct));
  grpc::ClientContext context;
  context.AddMetadata("authorization", absl::StrCat("Bearer ", kOwner));
  v1::ImportResponse response;
  const auto upload = stub->Import(&context, &response);
  // It is more than gRPC buffers, so the server has begun to read it.
  v1::ImportRequest part;
  part.set_chunk("muster-archive\r\n" + std::string(limits::kPageBytes, 'x'));
  for (int i = 0; i < 32; ++i) ASSERT_TRUE(upload->Write(part));

  EXPECT_EQ(Open(kOwner, csv), "TOO_MANY_STREAMS");
  EXPECT_EQ(Open(ada, csv), "OK");
  EXPECT_EQ(Gift(war_), 4);
  context.TryCancel();
  EXPECT_FALSE(upload->Finish().ok());
  EXPECT_EQ(OpenSoon(kOwner, csv), "OK");
}

TEST(ConnectionLimits, EvictsTheLongestIdleOfThePeerWithMostIdle) {
  ConnectionLimiter limiter(/*in_all=*/4, /*for_a_peer=*/3);
  std::string evicted;
  const auto join = [&](const std::string& name) {
    return limiter.Acquire(name.substr(0, 1), [&evicted, name] { evicted += name; });
  };
  const auto a1 = join("a1");
  const auto b1 = join("b1");
  join("b2");
  join("b3");
  limiter.SetBusy(*b1, true);
  const auto b4 = join("b4");
  EXPECT_EQ(evicted, "b2");
  const auto c1 = join("c1");
  EXPECT_EQ(evicted, "b2b3");
  for (const auto& slot : {a1, b4, c1}) limiter.SetBusy(*slot, true);
  EXPECT_FALSE(join("d1").has_value());
  limiter.Release(*a1);
  EXPECT_TRUE(join("d1").has_value());
  EXPECT_EQ(evicted, "b2b3");
}

TEST(ConnectionLimits, WatchersDoNotCountAgainstTheirPeer) {
  ConnectionLimiter limiter(/*in_all=*/4, /*for_a_peer=*/4);
  std::string evicted;
  limiter.Acquire("stranger", [&] { evicted += "stranger"; });
  for (int i = 0; i < 2; ++i) limiter.SetBusy(*limiter.Acquire("club", {}), true);
  limiter.Acquire("club", [&] { evicted += "club"; });
  limiter.Acquire("newcomer", {});
  EXPECT_EQ(evicted, "stranger");
}

using FullGateway = RunningGateway;

TEST_F(FullGateway, IdleAndSlowConnectionsShutNoOneOut) {
  Open({.connections = 8});
  const auto watch = Watch();
  std::deque<HttpClient> idlers;
  for (int i = 0; i < 30; ++i) {
    ASSERT_EQ(idlers.emplace_back(port_).Get("/").Whole().status, 200);
    if (i % 2 == 0) idlers.back().Send("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\nslow");
  }
  EXPECT_EQ(Post("CampaignService/ListPresets", "json", "{}").status, 200);
  EXPECT_EQ(idlers[0].Head().status, 0);
  EXPECT_EQ(idlers[1].Head().status, 0);
  Gift(war_, "still here");
  EXPECT_THAT(watch->Chunk(), testing::HasSubstr("still here"));
}

// Behind a proxy, everyone has one address.
TEST_F(FullGateway, OneTokensWatchersShutOutNoOneElseAtItsAddress) {
  Open({.connections_for_a_peer = 2, .calls_for_a_token = 3});
  const std::array watches = {Watch(), Watch(), Watch()};
  const std::string other = Invite(war_, "role: ROLE_SPECTATOR").token();
  const auto head_for = [&](const std::string& token) {
    HttpClient client(port_);
    client.Post("LedgerService/GetHead", "json", R"({"campaign":"war"})",
                "Authorization: Bearer " + token + "\r\n");
    return client.Whole().status;
  };
  EXPECT_EQ(HttpClient(port_).Get("/").Head().status, 200);
  EXPECT_EQ(head_for(other), 200);
  EXPECT_EQ(head_for(kOwner), 429);
}

TEST_F(FullGateway, StalledUploadsSpoilNoOneElses) {
  constexpr size_t kUploadBytes = 400'000;
  Open({.held_bytes = 2 * kUploadBytes + 100});
  const std::string staller = Invite(war_, "role: ROLE_SPECTATOR").token();
  std::deque<HttpClient> stalled;
  for (const std::string& token : {std::string("nobody"), staller}) {
    for (int i = 0; i < 4; ++i) {
      stalled.emplace_back(port_).Send(absl::StrCat(
          "POST /muster.v1.FileService/ReadRoster HTTP/1.1\r\nAuthorization: Bearer ", token,
          "\r\nContent-Type: application/json\r\nContent-Length: ", kUploadBytes, "\r\n\r\n{"));
    }
  }
  EXPECT_EQ(stalled.front().Head().status, 401);
  EXPECT_EQ(
      Post("FileService/ReadRoster", "json", "{}" + std::string(kUploadBytes - 2, ' ')).status,
      200);
}

}  // namespace
}  // namespace muster::server
