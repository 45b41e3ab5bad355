#include <filesystem>
#include <thread>

#include "server/running_server.h"

namespace muster::server {
namespace {

class WatchTest : public RunningServer {
 protected:
  std::unique_ptr<ClientCall> Watch(const std::string& token, const std::string& fields = "") {
    auto call = watching_.Start(token, Text<v1::WatchRequest>("campaign: 'war' ", fields));
    call->AwaitHeaders();
    return call;
  }

  // Its number is 0 if the stream has ended.
  static v1::ShownEntry Next(ClientCall& call) {
    v1::WatchResponse response;
    EXPECT_TRUE(response.ParseFromString(call.Read().value_or("")));
    return response.entry();
  }

  static void ExpectEntries(ClientCall& call, int64_t first, int64_t last) {
    for (int64_t number = first; number <= last; ++number) ASSERT_EQ(Next(call).number(), number);
  }

  static int64_t Threads() {
    return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task"));
  }

  const std::string war_ = Create("war");
  GrpcClient watching_{server_->endpoint().Address()};
};

TEST_F(WatchTest, StartsAtTheHeadAndAgreesWithTheLog) {
  const std::string token = Invite(war_, "role: ROLE_SPECTATOR").token();
  const auto watch = Watch(token);
  const auto request = Text<v1::GetEntryRequest>("number: ", Gift(war_));
  EXPECT_EQ(Next(*watch).DebugString(),
            client_.Ask<v1::GetEntryResponse>(token, request).value().entry().DebugString());
}

TEST_F(WatchTest, SendsAHeartbeatAtOnceAndThenWheneverItHasBeenSilent) {
  const absl::Time start = absl::Now();
  const auto watch = Watch(kOwner, "after: 1 heartbeat_seconds: 1");
  EXPECT_EQ(watch->Read(), "");
  EXPECT_EQ(Next(*watch).number(), 2);
  EXPECT_EQ(watch->Read(), "");
  EXPECT_EQ(watch->Read(), "");
  EXPECT_GE(absl::Now() - start, absl::Seconds(2));
}

TEST_F(WatchTest, EndsIfItsRequestNeverParses) {
  const auto call = watching_.Start("/muster.v1.LedgerService/Watch", kOwner, {"\xff"});
  EXPECT_EQ(ReasonOf(call->Finish()), "BAD_REQUEST");
}

TEST_F(WatchTest, RefusesAHeartbeatThatIsOutOfRange) {
  for (const char* fields : {"heartbeat_seconds: -1", "heartbeat_seconds: 61"}) {
    EXPECT_EQ(ReasonOf(Watch(kOwner, fields)->Finish()), "OUT_OF_RANGE") << fields;
  }
}

TEST_F(WatchTest, HasNoGapOrRepeatWheneverItJoinsAWriter) {
  constexpr int kGifts = 150;
  const int64_t last = HeadOf(war_).number() + kGifts;
  const std::jthread writer([&] {
    for (int i = 0; i < kGifts; ++i) Gift(war_);
  });
  std::vector<std::jthread> readers(6);
  for (std::jthread& reader : readers) {
    reader = std::jthread([&] { ExpectEntries(*Watch(kOwner, "after: 0"), 1, last); });
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

TEST_F(WatchTest, AStalledWatcherHoldsUpNoOneAndCatchesUp) {
  const int64_t first = HeadOf(war_).number() + 1;
  const auto stalled = Watch(kOwner);
  const auto brisk = Watch(kOwner);
  int64_t last = 0;
  for (int i = 0; i < 200; ++i) {  // Megabytes more than the connection's window.
    last = Gift(war_, std::string(15'000, 'x'));
    ASSERT_EQ(Next(*brisk).number(), last);
  }
  ExpectEntries(*stalled, first, last);
}

TEST_F(WatchTest, AStreamHoldsNoThread) {
  const int64_t before = Threads();
  std::vector<std::unique_ptr<ClientCall>> watches(200);
  for (auto& watch : watches) watch = Watch(kOwner);
  EXPECT_LT(Threads(), before + 50);
  const int64_t gift = Gift(war_);
  for (auto& watch : watches) EXPECT_EQ(Next(*watch).number(), gift);
}

TEST_F(WatchTest, EndsWhenItsTokenIsRevoked) {
  const v1::InviteResponse chaos = Invite(war_, "role: ROLE_PLAYER seat: 'chaos'");
  const auto watch = Watch(chaos.token());
  Revoke(war_, chaos.member().id());
  EXPECT_EQ(watch->Finish().code(), absl::StatusCode::kUnauthenticated);
}

TEST_F(WatchTest, IsToldWhenTheServerStops) {
  const auto watch = Watch(kOwner);
  const std::jthread stopper([&] { server_.reset(); });
  const absl::Status end = watch->Finish();
  EXPECT_EQ(end.code(), absl::StatusCode::kUnavailable);
  EXPECT_EQ(ReasonOf(end), "SERVER_STOPPING");
}

TEST_F(WatchTest, AStalledWatcherCannotKeepTheServerFromStopping) {
  const auto stalled = Watch(kOwner);
  for (int i = 0; i < 100; ++i) Gift(war_, std::string(15'000, 'x'));
  const absl::Time start = absl::Now();
  server_.reset();
  EXPECT_LT(absl::Now() - start, absl::Seconds(30));
  EXPECT_EQ(stalled->Finish().code(), absl::StatusCode::kUnavailable);
}

}  // namespace
}  // namespace muster::server
