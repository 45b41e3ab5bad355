// At the gRPC port, connections and calls that do nothing shut no one out.
#include <deque>
#include <map>

#include "absl/strings/str_replace.h"
#include "base/big_endian.h"
#include "crypto/crypto.h"
#include "muster/limits.h"
#include "muster/v1/file_service.pb.h"
#include "server/http_client.h"
#include "server/limits/traffic_limits.h"
#include "server/running_server.h"

namespace muster::server {
namespace {

// Calls in bare HTTP/2, with no limit on what the server may send. A gRPC client always empties its
// socket, and so cannot imitate a caller who does not.
std::string RawCalls(int calls, const std::string& path, const std::string& token,
                     const google::protobuf::Message& request) {
  const auto word = [](int64_t number) { return ToBigEndian(number).substr(4); };
  const auto frame = [&](char type, char flags, int stream, const std::string& payload) {
    return word(std::ssize(payload)).substr(1) + type + flags + word(stream) + payload;
  };
  constexpr char kData = 0, kHeaders = 1, kSettings = 4, kWindow = 8, kEnd = 1, kEndOfHeaders = 4;
  std::string headers;
  for (const auto& [name, value] :
       std::map<std::string, std::string>{{":authority", "test"},
                                          {":method", "POST"},
                                          {":path", path},
                                          {":scheme", "http"},
                                          {"authorization", "Bearer " + token},
                                          {"content-type", "application/grpc"},
                                          {"te", "trailers"}}) {
    headers += '\0';
    for (const std::string& text : {name, value}) headers += static_cast<char>(text.size()) + text;
  }
  const std::string message = request.SerializeAsString();
  std::string bytes = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(kSettings, 0, 0, "") +
                      frame(kWindow, 0, 0, word(1 << 30));
  for (int stream = 1; stream < 2 * calls; stream += 2) {
    absl::StrAppend(&bytes, frame(kHeaders, kEndOfHeaders, stream, headers),
                    frame(kWindow, 0, stream, word(1 << 30)),
                    frame(kData, kEnd, stream, '\0' + word(std::ssize(message)) + message));
  }
  return bytes;
}

class SlowClients : public RunningServer {
 protected:
  absl::Status StartServer(const ServerOptions& options, const std::string& host = "127.0.0.1") {
    ASSIGN_OR_RETURN(server_,
                     Server::Start(ledger_, rules::BuiltIn(), {.host = host}, {}, options));
    client_ = NewClient();
    return absl::OkStatus();
  }

  // By address, since c-ares leaks a little at each lookup and LeakSanitizer would fail the test.
  GrpcClient NewClient() const {
    return GrpcClient(
        absl::StrReplaceAll(server_->endpoint().Address(), {{"localhost", "127.0.0.1"}}));
  }

  static absl::Status Ask(const GrpcClient& client) {
    return client.Start(kOwner, v1::ListPresetsRequest())->Finish();
  }

  // The server hears of an end a moment after the client makes it.
  template <typename Request = v1::ListPresetsRequest>
  absl::Status AskSoon(const Request& request = {}) const {
    const absl::Time enough = absl::Now() + absl::Seconds(20);
    while (true) {
      const absl::Status status = NewClient().Start(kOwner, request)->Finish();
      if (status.ok() || absl::Now() > enough) return status;
      absl::SleepFor(absl::Milliseconds(10));
    }
  }

  // Its reply is more than gRPC sends before one is read.
  v1::ListEntriesRequest LongList() {
    for (int i = 0; i < 6; ++i) Gift(war_, std::string(limits::kNoteBytes, 'x'));
    return Text<v1::ListEntriesRequest>("campaign: 'war'");
  }

  // It asks for more than its socket holds, and reads nothing.
  std::unique_ptr<HttpClient> ClientThatNeverReads(int calls) {
    auto stalled = std::make_unique<HttpClient>(server_->endpoint().port);
    stalled->Send(RawCalls(calls, "/muster.v1.LedgerService/ListEntries", kOwner, LongList()));
    absl::SleepFor(absl::Seconds(2));
    return stalled;
  }

  std::unique_ptr<ClientCall> Watch(const GrpcClient& client) {
    auto watch = client.Start(kOwner, Text<v1::WatchRequest>("campaign: 'war' after: 2"));
    watch->AwaitHeaders();
    return watch;
  }

  // It has been answered once, and is left open.
  static std::unique_ptr<ClientCall> Reflection(const GrpcClient& client) {
    auto call =
        client.Start("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", "", {});
    EXPECT_TRUE(Answers(*call));
    return call;
  }

  static bool Answers(ClientCall& reflection) {
    const std::string list_services = "\x3A\x01*";
    return reflection.Write(list_services) && reflection.Read().has_value();
  }

  const std::string war_ = Create("war");
  std::deque<std::unique_ptr<ClientCall>> open_;
};

class SlowClientsAt : public SlowClients, public testing::WithParamInterface<std::string> {};

TEST_P(SlowClientsAt, IdleConnectionsAreEvictedAndAWatcherIsNot) {
  const absl::Status hosted = StartServer({.connections = 8}, GetParam());
  if (!hosted.ok() && GetParam() == "[::1]") GTEST_SKIP() << "this machine has no IPv6";
  ASSERT_EQ(hosted, absl::OkStatus());
  const auto watch = Watch(NewClient());
  for (int i = 0; i < 30; ++i) open_.push_back(Reflection(NewClient()));

  EXPECT_FALSE(Answers(*open_.front()));
  EXPECT_TRUE(Answers(*open_.back()));
  Gift(war_, "still here");
  EXPECT_THAT(watch->Read().value_or(""), testing::HasSubstr("still here"));
}

INSTANTIATE_TEST_SUITE_P(Loopback, SlowClientsAt,
                         testing::Values("127.0.0.1", "localhost", "[::1]"));

TEST_F(SlowClients, AConnectionThatHasEndedTakesNoRoom) {
  ASSERT_EQ(StartServer({.connections = 8}), absl::OkStatus());
  const auto oldest = Reflection(NewClient());
  // gRPC hangs up on HTTP/1.1.
  for (int i = 0; i < 30; ++i) HttpClient(server_->endpoint().port).Get("/").Head();
  EXPECT_TRUE(Answers(*oldest));
}

TEST_F(SlowClients, APortFullOfWatchersTurnsANewcomerAwayUntilOneEnds) {
  ASSERT_EQ(StartServer({.connections = 2}), absl::OkStatus());
  open_.push_back(Watch(client_));
  open_.push_back(Watch(NewClient()));
  EXPECT_EQ(Ask(NewClient()).code(), absl::StatusCode::kUnavailable);

  open_.pop_front();  // Its connection stays, but may now be evicted.
  EXPECT_EQ(AskSoon(), absl::OkStatus());
}

TEST_F(SlowClients, IdleReflectionLeavesRoomForOthers) {
  const auto first = Reflection(NewClient());
  for (int i = 1; i < limits::kPublicStreams; ++i) open_.push_back(Reflection(client_));
  const auto last = Reflection(NewClient());
  EXPECT_EQ(first->Finish().code(), absl::StatusCode::kUnavailable);
  EXPECT_TRUE(Answers(*open_.front()));
}

TEST_F(SlowClients, UnreadRepliesHoldNoThread) {
  const auto list = LongList();
  for (int i = 0; i < 10 * limits::kThreads; ++i) {
    open_.emplace_back(client_.Start(kOwner, list))->AwaitHeaders();
  }
  EXPECT_EQ(Ask(NewClient()), absl::OkStatus());
  EXPECT_EQ(open_.front()->Finish(), absl::OkStatus());
}

TEST_F(SlowClients, RequestsThatNeverComeShutOutOnlyTheirOwnToken) {
  ASSERT_EQ(StartServer({.calls = {.in_all = 1'000, .for_a_token = 100}}), absl::OkStatus());
  const std::string token = Invite(war_, "role: ROLE_SPECTATOR").token();
  ASSERT_EQ(client_.Start(token, v1::GetHeadRequest())->Finish(), absl::OkStatus());
  const GrpcClient slow = NewClient();
  for (int i = 0; i < 110; ++i)
    open_.push_back(slow.Start("/muster.v1.PlayService/Submit", token, {}));
  EXPECT_EQ(ReasonOf(open_.back()->Finish()), "TOO_MANY_STREAMS");
  EXPECT_EQ(Ask(NewClient()), absl::OkStatus());
}

TEST_F(SlowClients, ARequestThatIsSlowToComeHasNoTimeLimit) {
  ASSERT_EQ(StartServer({.send_timeout = std::chrono::milliseconds(500)}), absl::OkStatus());
  const auto slow = client_.Start("/muster.v1.CampaignService/ListPresets", kOwner, {});
  absl::SleepFor(absl::Seconds(1));
  slow->Write("");
  EXPECT_EQ(slow->Finish(), absl::OkStatus());
}

TEST_F(SlowClients, AFullSocketLeavesThreadsForOthers) {
  const auto stalled = ClientThatNeverReads(10 * limits::kThreads);
  const absl::Time start = absl::Now();
  EXPECT_EQ(AskSoon(), absl::OkStatus());
  EXPECT_LT(absl::Now() - start, absl::Seconds(limits::kIdleSeconds) / 2);
}

TEST_F(SlowClients, AFullSocketDoesNotKeepTheServerFromStopping) {
  const auto stalled = ClientThatNeverReads(10 * limits::kThreads);
  const absl::Time start = absl::Now();
  server_.reset();
  EXPECT_LT(absl::Now() - start, absl::Seconds(limits::kIdleSeconds) / 2);
}

class StalledDownload : public SlowClients {
 protected:
  // It takes the only permit.
  void Stall(std::chrono::milliseconds send_timeout) {
    ASSERT_EQ(StartServer({.transfers = {1, 1}, .send_timeout = send_timeout}), absl::OkStatus());
    const std::string photo(limits::kFileBytes, 'x');
    Gift(war_, "a photograph", photo);
    v1::GetAttachmentRequest request;
    request.set_campaign(war_);
    request.set_sha256(Sha256(photo));
    request.set_entry(3);
    open_.emplace_back(NewClient().Start(kOwner, request))->AwaitHeaders();
  }

  const v1::ExportRequest csv_ =
      Text<v1::ExportRequest>("campaign: 'war' format: EXPORT_FORMAT_CSV validate_only: true");
};

TEST_F(StalledDownload, DoesNotHoldUpABackup) {
  Stall(std::chrono::seconds(limits::kIdleSeconds));
  EXPECT_EQ(ReasonOf(client_.Start(kOwner, csv_)->Finish()), "TOO_MANY_STREAMS");
  EXPECT_GT(Download<v1::BackupResponse>(v1::BackupRequest()).size(), 0);
}

TEST_F(StalledDownload, LosesItsPermitInTime) {
  Stall(std::chrono::seconds(1));
  EXPECT_EQ(AskSoon(csv_), absl::OkStatus());
  EXPECT_EQ(open_.front()->Finish().code(), absl::StatusCode::kUnavailable);
}

TEST_F(SlowClients, RequestsThatAreArrivingTakeOnlySoMuchMemory) {
  ASSERT_EQ(StartServer({.buffer_bytes = size_t{4} << 20}), absl::OkStatus());
  v1::ReadRosterRequest large;
  large.mutable_file()->set_content(std::string(limits::kFileBytes, 'x'));
  EXPECT_EQ(client_.Start(kOwner, large)->Finish().code(), absl::StatusCode::kResourceExhausted);
  EXPECT_EQ(AskSoon(), absl::OkStatus());
}

}  // namespace
}  // namespace muster::server
