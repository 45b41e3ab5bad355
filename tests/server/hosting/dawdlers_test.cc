// At the gRPC port, connections and calls that do nothing shut no one out.
#include <deque>

#include "muster/limits.h"
#include "server/http_client.h"
#include "server/running_server.h"

namespace muster::server {
namespace {

class Dawdlers : public RunningServer {
 protected:
  absl::Status Host(const std::string& host, int connections) {
    ASSIGN_OR_RETURN(server_, Server::Start(ledger_, rules::BuiltIn(), {.host = host}, {},
                                            {.connections = connections}));
    caller_ = Newcomer();
    return absl::OkStatus();
  }

  Caller Newcomer() const { return Caller(server_->endpoint().Address()); }

  static absl::Status Ask(const Caller& caller) {
    return caller.Start(kOwner, v1::ListPresetsRequest())->Finish();
  }

  std::unique_ptr<Call> Watch(const Caller& caller) {
    auto watch = caller.Start(kOwner, Text<v1::WatchRequest>("campaign: 'war' after: 2"));
    watch->AwaitHeaders();
    return watch;
  }

  // It has been answered once, and is left open.
  static std::unique_ptr<Call> Reflection(const Caller& caller) {
    auto call =
        caller.Start("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", "", {});
    EXPECT_TRUE(Answers(*call));
    return call;
  }

  static bool Answers(Call& reflection) {
    const std::string list_services = "\x3A\x01*";
    return reflection.Write(list_services) && reflection.Read().has_value();
  }

  const std::string war_ = Create("war");
  std::deque<std::unique_ptr<Call>> open_;
};

class DawdlersAt : public Dawdlers, public testing::WithParamInterface<std::string> {};

TEST_P(DawdlersAt, IdleConnectionsGiveWayAndAWatcherDoesNot) {
  const absl::Status hosted = Host(GetParam(), 8);
  if (!hosted.ok() && GetParam() == "[::1]") GTEST_SKIP() << "this machine has no IPv6";
  ASSERT_EQ(hosted, absl::OkStatus());
  const auto watch = Watch(Newcomer());
  for (int i = 0; i < 30; ++i) open_.push_back(Reflection(Newcomer()));

  EXPECT_FALSE(Answers(*open_.front()));
  EXPECT_TRUE(Answers(*open_.back()));
  Gift(war_, "still here");
  EXPECT_THAT(watch->Read().value_or(""), testing::HasSubstr("still here"));
}

INSTANTIATE_TEST_SUITE_P(Loopback, DawdlersAt, testing::Values("127.0.0.1", "localhost", "[::1]"));

TEST_F(Dawdlers, AConnectionThatHasEndedTakesNoRoom) {
  ASSERT_EQ(Host("127.0.0.1", 8), absl::OkStatus());
  const auto oldest = Reflection(Newcomer());
  // gRPC hangs up on HTTP/1.1.
  for (int i = 0; i < 30; ++i) HttpClient(server_->endpoint().port).Get("/").Head();
  EXPECT_TRUE(Answers(*oldest));
}

TEST_F(Dawdlers, APortFullOfWatchersTurnsANewcomerAwayUntilOneEnds) {
  ASSERT_EQ(Host("127.0.0.1", 2), absl::OkStatus());
  open_.push_back(Watch(caller_));
  open_.push_back(Watch(Newcomer()));
  EXPECT_EQ(Ask(Newcomer()).code(), absl::StatusCode::kUnavailable);

  // Its connection stays, but now gives way. The server hears of the end a moment later.
  open_.pop_front();
  for (int tries = 0; tries < 1000 && !Ask(Newcomer()).ok(); ++tries) {
    absl::SleepFor(absl::Milliseconds(10));
  }
  EXPECT_EQ(Ask(Newcomer()), absl::OkStatus());
}

TEST_F(Dawdlers, IdleReflectionLeavesThreadsForOthers) {
  for (int i = 0; i < limits::kCallThreads; ++i) open_.push_back(Reflection(caller_));
  EXPECT_EQ(Ask(Newcomer()), absl::OkStatus());
  EXPECT_EQ(open_.front()->Finish().code(), absl::StatusCode::kResourceExhausted);
  EXPECT_TRUE(Answers(*open_.back()));
}

TEST_F(Dawdlers, UnreadRepliesLeaveThreadsForOthers) {
  // Together they are more than gRPC sends before a reply is read.
  for (int i = 0; i < 6; ++i) Gift(war_, std::string(limits::kNoteBytes, 'x'));
  const auto list = Text<v1::ListEntriesRequest>("campaign: 'war'");
  for (int i = 0; i < limits::kCallThreads; ++i) {
    open_.emplace_back(caller_.Start(kOwner, list))->AwaitHeaders();
  }
  EXPECT_EQ(Ask(Newcomer()), absl::OkStatus());
  EXPECT_NE(open_.front()->Finish(), absl::OkStatus());
  EXPECT_EQ(open_.back()->Finish(), absl::OkStatus());
}

}  // namespace
}  // namespace muster::server
