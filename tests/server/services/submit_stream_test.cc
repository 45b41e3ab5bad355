// Commands that are sent down one stream.
#include <future>
#include <set>

#include "server/flaky_store.h"
#include "server/limits/traffic_limits.h"
#include "server/running_server.h"

namespace muster::server {
namespace {

class SubmitStreams : public RunningServer {
 protected:
  // A command that Chaos can give again and again. Its note and its request id are `name`.
  static std::string Proposal(const std::string& name, int points = 2500) {
    return Text<v1::SubmitRequest>(
               "campaign: 'war' request_id: '", name, "' submissions { note: '", name,
               "' order { verb: 'agree-size' seat: 'chaos' arguments { key: 'points' value: '",
               points, "' } } }")
        .SerializeAsString();
  }

  static std::vector<std::string> Proposals(const std::string& prefix, int first, int end) {
    std::vector<std::string> requests;
    for (int i = first; i < end; ++i)
      requests.push_back(Proposal(absl::StrCat(prefix, i), 1000 + i));
    return requests;
  }

  static std::optional<v1::SubmitResponse> Next(ClientCall& call) {
    v1::SubmitResponse reply;
    const std::optional<std::string> bytes = call.Read();
    return bytes && reply.ParseFromString(*bytes) ? std::optional(reply) : std::nullopt;
  }

  // Opens a stream again after each failure. Gives the entry of each command.
  static std::vector<v1::ShownEntry> SendUntilAllAnswered(const GrpcClient& client,
                                                          const std::string& prefix, int count) {
    std::vector<v1::ShownEntry> entries;
    for (int tries = 0; std::ssize(entries) < count && tries < 10 * count; ++tries) {
      const int first = static_cast<int>(entries.size());
      const auto call = client.Start(kSubmitStreamPath, kOwner,
                                     Proposals(prefix, first, std::min(count, first + 20)));
      while (const auto reply = Next(*call)) {
        EXPECT_EQ(reply->refusal().sentence(), "");
        entries.push_back(reply->entries().empty() ? v1::ShownEntry() : reply->entries(0));
      }
      const absl::Status end = call->Finish();
      EXPECT_TRUE(end.ok() || absl::IsUnavailable(end)) << end;
    }
    return entries;
  }

  const std::string war_ = Create("war");
};

TEST_F(SubmitStreams, AnswerInOrderAndGoOnAfterARefusal) {
  const auto call =
      client_.Start(kSubmitStreamPath, kOwner,
                    {Proposal("a"), Proposal("b", -1), "\xFF", Proposal("c", 2000), Proposal("a")});
  EXPECT_EQ(Next(*call).value().entries(0).number(), 3);
  EXPECT_EQ(Next(*call).value().refusal().field(), "points");
  EXPECT_EQ(Next(*call).value().refusal().reason(), "BAD_REQUEST");
  EXPECT_EQ(Next(*call).value().entries(0).number(), 4);
  EXPECT_EQ(Next(*call).value().entries(0).number(), 3);
  EXPECT_EQ(call->Finish(), absl::OkStatus());
  EXPECT_EQ(HeadOf(war_).number(), 4);
}

TEST_F(SubmitStreams, EndWhenTheirTokenIsRevoked) {
  const auto call =
      client_.Start(kSubmitStreamPath, Invite(war_, "role: ROLE_PLAYER seat: 'chaos'").token(), {});
  call->Write(Proposal("a"));
  EXPECT_EQ(Next(*call).value().entries(0).number(), 4);
  Revoke(war_, "chaos");
  call->Write(Proposal("b", 2000));
  EXPECT_EQ(ReasonOf(call->Finish()), "TOKEN_REVOKED");
  EXPECT_EQ(HeadOf(war_).number(), 5);
}

TEST_F(SubmitStreams, AreSlowedAndNotRefusedPastTheirTokensRate) {
  server_ = Server::Start(ledger_, rules::BuiltIn(), {}, {}, {.calls_a_second = 5}).value();
  const int count = 5 * limits::kBurstSeconds + 4;
  const absl::Time start = absl::Now();
  const auto call = GrpcClient(server_->endpoint().Address())
                        .Start(kSubmitStreamPath, kOwner, Proposals("", 0, count));
  for (int i = 0; i < count; ++i) ASSERT_EQ(Next(*call).value().entries(0).number(), 3 + i);
  EXPECT_GT(absl::Now() - start, absl::Milliseconds(700));
}

TEST_F(SubmitStreams, ThatAreLeftOpenDoNotKeepTheServerFromStopping) {
  const auto call = client_.Start(kSubmitStreamPath, kOwner, {});
  call->Write(Proposal("a"));
  ASSERT_TRUE(Next(*call).has_value());
  server_.reset();
  EXPECT_EQ(ReasonOf(call->Finish()), "SERVER_STOPPING");
}

TEST_F(SubmitStreams, ThatRaceOverAFailingStoreWriteEachCommandOnceAndInOrder) {
  constexpr int kStreams = 4;
  constexpr int kCommands = 80;
  FlakyStore store;
  Ledger ledger(store, rules::BuiltIn(), {.owner_token = kOwner});
  const auto server = Server::Start(ledger, rules::BuiltIn(), {}).value();
  client_ = GrpcClient(server->endpoint().Address());
  Create("war");
  // Nothing is decided ahead before the first turn.
  for (const char* command :
       {"order { verb: 'begin-turn' } dice: [3, 4, 1, 1, 6, 1]",
        "order { verb: 'pass' seat: 'chaos' }", "order { verb: 'pass' seat: 'empire' }"}) {
    const auto give = Text<v1::SubmitRequest>("campaign: 'war' submissions { ", command, " }");
    ASSERT_EQ(client_.Start(kOwner, give)->Finish(), absl::OkStatus());
  }
  const int64_t start = HeadOf(war_).number();

  store.flaky = true;
  std::vector<std::future<std::vector<v1::ShownEntry>>> streams(kStreams);
  for (int i = 0; i < kStreams; ++i) {
    streams[i] = std::async(std::launch::async, SendUntilAllAnswered, client_, absl::StrCat(i, "/"),
                            kCommands);
  }
  std::map<int64_t, std::string> acknowledged;
  for (auto& stream : streams) {
    const std::vector<v1::ShownEntry> entries = stream.get();
    EXPECT_TRUE(std::ranges::is_sorted(entries, {}, &v1::ShownEntry::number));
    for (const v1::ShownEntry& entry : entries) acknowledged[entry.number()] = entry.hash();
  }
  const Session owner = ledger.Open(kOwner, war_).value();
  const auto log =
      owner.ListEntries(Text<v1::ListEntriesRequest>("page_size: 1000 after: ", start));
  std::map<int64_t, std::string> stored;
  for (const v1::ShownEntry& entry : log.value().entries()) stored[entry.number()] = entry.hash();
  EXPECT_EQ(stored.size(), kStreams * kCommands);
  EXPECT_EQ(stored, acknowledged);
  EXPECT_EQ(owner.Audit({}).value().report().faults_size(), 0);
}

}  // namespace
}  // namespace muster::server
