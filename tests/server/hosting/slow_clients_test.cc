// At the gRPC port, connections and calls that do nothing shut no one out.
#include <deque>
#include <map>

#include "absl/strings/str_replace.h"
#include "base/big_endian.h"
#include "crypto/crypto.h"
#include "muster/limits.h"
#include "muster/v1/file_service.pb.h"
#include "server/http_client.h"
#include "server/running_server.h"

namespace muster::server {
namespace {

// Calls in bare HTTP/2, with no limit on what the server may send. A gRPC client always empties its
// socket, and so cannot stand for a caller who does not.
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

class Dawdlers : public RunningServer {
 protected:
  absl::Status Host(const Hosting& hosting, const std::string& host = "127.0.0.1") {
    ASSIGN_OR_RETURN(server_,
                     Server::Start(ledger_, rules::BuiltIn(), {.host = host}, {}, hosting));
    caller_ = Newcomer();
    return absl::OkStatus();
  }

  // By address, since c-ares leaks a little at each lookup and LeakSanitizer would fail the test.
  Caller Newcomer() const {
    return Caller(absl::StrReplaceAll(server_->endpoint().Address(), {{"localhost", "127.0.0.1"}}));
  }

  static absl::Status Ask(const Caller& caller) {
    return caller.Start(kOwner, v1::ListPresetsRequest())->Finish();
  }

  // The server hears of an end a moment after the client makes it.
  template <typename Request = v1::ListPresetsRequest>
  absl::Status AskSoon(const Request& request = {}) const {
    const absl::Time enough = absl::Now() + absl::Seconds(20);
    while (true) {
      const absl::Status status = Newcomer().Start(kOwner, request)->Finish();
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
  std::unique_ptr<HttpClient> DeafCaller(int calls) {
    auto deaf = std::make_unique<HttpClient>(server_->endpoint().port);
    deaf->Send(RawCalls(calls, "/muster.v1.LedgerService/ListEntries", kOwner, LongList()));
    absl::SleepFor(absl::Seconds(2));
    return deaf;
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
  const absl::Status hosted = Host({.connections = 8}, GetParam());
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
  ASSERT_EQ(Host({.connections = 8}), absl::OkStatus());
  const auto oldest = Reflection(Newcomer());
  // gRPC hangs up on HTTP/1.1.
  for (int i = 0; i < 30; ++i) HttpClient(server_->endpoint().port).Get("/").Head();
  EXPECT_TRUE(Answers(*oldest));
}

TEST_F(Dawdlers, APortFullOfWatchersTurnsANewcomerAwayUntilOneEnds) {
  ASSERT_EQ(Host({.connections = 2}), absl::OkStatus());
  open_.push_back(Watch(caller_));
  open_.push_back(Watch(Newcomer()));
  EXPECT_EQ(Ask(Newcomer()).code(), absl::StatusCode::kUnavailable);

  open_.pop_front();  // Its connection stays, but now gives way.
  EXPECT_EQ(AskSoon(), absl::OkStatus());
}

TEST_F(Dawdlers, IdleReflectionLeavesThreadsForOthers) {
  const auto first = Reflection(Newcomer());
  for (int i = 1; i < limits::kReflections; ++i) open_.push_back(Reflection(caller_));
  const auto last = Reflection(Newcomer());
  EXPECT_EQ(first->Finish().code(), absl::StatusCode::kUnavailable);
  EXPECT_TRUE(Answers(*open_.front()));
}

TEST_F(Dawdlers, UnreadRepliesLeaveThreadsForOthers) {
  const auto list = LongList();
  const Caller first = Newcomer();
  for (int i = 0; i < limits::kCallThreads; ++i) {
    open_.emplace_back((i < limits::kCallThreads - 9 ? first : caller_).Start(kOwner, list))
        ->AwaitHeaders();
  }
  EXPECT_EQ(Ask(Newcomer()), absl::OkStatus());
  EXPECT_EQ(open_.front()->Finish().code(), absl::StatusCode::kUnavailable);
  EXPECT_EQ(open_.back()->Finish(), absl::OkStatus());
}

TEST_F(Dawdlers, RequestsThatNeverComeLeaveThreadsForOthers) {
  const Caller slow = Newcomer();
  for (int i = 0; i < limits::kCallThreads; ++i) {
    open_.push_back(slow.Start("/muster.v1.PlayService/Submit", kOwner, {}));
  }
  EXPECT_EQ(AskSoon(), absl::OkStatus());
  EXPECT_EQ(open_.front()->Finish().code(), absl::StatusCode::kUnavailable);
}

TEST_F(Dawdlers, ARequestThatIsSlowToComeHasNoTimeLimit) {
  ASSERT_EQ(Host({.patience = std::chrono::milliseconds(500)}), absl::OkStatus());
  const auto slow = caller_.Start("/muster.v1.CampaignService/ListPresets", kOwner, {});
  absl::SleepFor(absl::Seconds(1));
  slow->Write("");
  EXPECT_EQ(slow->Finish(), absl::OkStatus());
}

TEST_F(Dawdlers, AFullSocketLeavesThreadsForOthers) {
  const auto deaf = DeafCaller(2 * limits::kCallThreads);
  const absl::Time start = absl::Now();
  EXPECT_EQ(AskSoon(), absl::OkStatus());
  EXPECT_LT(absl::Now() - start, absl::Seconds(limits::kIdleSeconds) / 2);
}

TEST_F(Dawdlers, AFullSocketDoesNotKeepTheServerFromStopping) {
  const auto deaf = DeafCaller(limits::kWaitingCalls - 1);
  const absl::Time start = absl::Now();
  server_.reset();
  EXPECT_LT(absl::Now() - start, absl::Seconds(limits::kIdleSeconds) / 2);
}

class StalledDownload : public Dawdlers {
 protected:
  // It takes the only place.
  void Stall(std::chrono::milliseconds patience) {
    ASSERT_EQ(Host({.store = &store_, .transfers = {1, 1}, .patience = patience}),
              absl::OkStatus());
    const std::string photo(limits::kFileBytes, 'x');
    Gift(war_, "a photograph", photo);
    v1::GetAttachmentRequest request;
    request.set_campaign(war_);
    request.set_sha256(Sha256(photo));
    request.set_entry(3);
    open_.emplace_back(Newcomer().Start(kOwner, request))->AwaitHeaders();
  }

  const v1::ExportRequest csv_ =
      Text<v1::ExportRequest>("campaign: 'war' format: EXPORT_FORMAT_CSV validate_only: true");
};

TEST_F(StalledDownload, DoesNotHoldUpABackup) {
  Stall(std::chrono::seconds(limits::kIdleSeconds));
  EXPECT_EQ(ReasonOf(caller_.Start(kOwner, csv_)->Finish()), "TOO_MANY_STREAMS");
  EXPECT_GT(Download<v1::BackupResponse>(v1::BackupRequest()).size(), 0);
}

TEST_F(StalledDownload, LosesItsPlaceInTime) {
  Stall(std::chrono::seconds(1));
  EXPECT_EQ(AskSoon(csv_), absl::OkStatus());
  EXPECT_EQ(open_.front()->Finish().code(), absl::StatusCode::kUnavailable);
}

TEST_F(Dawdlers, RequestsThatAreArrivingTakeOnlySoMuchMemory) {
  ASSERT_EQ(Host({.buffer_bytes = size_t{4} << 20}), absl::OkStatus());
  v1::ReadRosterRequest large;
  large.mutable_file()->set_content(std::string(limits::kFileBytes, 'x'));
  EXPECT_EQ(caller_.Start(kOwner, large)->Finish().code(), absl::StatusCode::kResourceExhausted);
  EXPECT_EQ(AskSoon(), absl::OkStatus());
}

}  // namespace
}  // namespace muster::server
