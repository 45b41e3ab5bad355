// Whatever one token asks of a real musterd, others are served and it keeps within its memory.
#include <fstream>
#include <future>

#include "muster/limits.h"
#include "server/musterd_process.h"
#include "server/running_server.h"

namespace muster::server {
namespace {

class Fairness : public testing::Test {
 protected:
  static constexpr int kBudgetMegabytes = 256;
  static constexpr int kLogMegabytes = 16;

  Fairness() {
    for (const char* name : {"noisy", "quiet"}) {
      const auto create =
          Text<v1::CreateCampaignRequest>("name: '", name, "' preset: 'storm-of-chaos'");
      EXPECT_EQ(client_.Start(owner_, create)->Finish(), absl::OkStatus());
    }
  }

  static v1::SubmitRequest Proposals(int count, const std::string& note = "") {
    auto request = Text<v1::SubmitRequest>("campaign: 'noisy' reply: REPLY_HEAD_ONLY");
    for (int i = 0; i < count; ++i) {
      *request.add_submissions() = Text<v1::Submission>(
          "order { verb: 'agree-size' seat: 'chaos' arguments { key: 'points' value: '", 1000 + i,
          "' } }");
      request.mutable_submissions(i)->set_note(note);
    }
    return request;
  }

  std::string Invite(const std::string& campaign, const std::string& fields) {
    const auto request = Text<v1::InviteRequest>("campaign: '", campaign, "' ", fields);
    return client_.Ask<v1::InviteResponse>(owner_, request).value().token();
  }

  void Flood(const std::string& token, int count, const google::protobuf::Message& request) {
    for (int i = 0; i < count; ++i) flood_.push_back(flooder_.Start(token, request));
  }

  // The benchmark holds this to a tighter time, which a machine that is running other tests could
  // not keep.
  void ExpectTheQuietCampaignToBeServed() {
    const std::string token = Invite("quiet", "role: ROLE_SPECTATOR");
    for (int i = 0; i < 10; ++i) {
      const absl::Time start = absl::Now();
      EXPECT_EQ(client_.Start(token, v1::GetViewRequest())->Finish(), absl::OkStatus());
      EXPECT_LT(absl::Now() - start, absl::Seconds(5));
    }
  }

  int64_t PeakMegabytes() const {
    std::ifstream status(absl::StrCat("/proc/", musterd_.pid(), "/status"));
    int64_t kilobytes = -1;
    for (std::string word; status >> word;) {
      if (word == "VmHWM:") status >> kilobytes;
    }
    return kilobytes >> 10;
  }

  ScratchFolder folder_;
  MusterdProcess musterd_{{"--data", folder_ / "data", "--listen", "127.0.0.1:0", "--web", "off",
                           "--memory", absl::StrCat(kBudgetMegabytes, "MiB")}};
  const GrpcClient client_{musterd_.Address()};
  const GrpcClient flooder_{musterd_.Address()};
  const std::string owner_{absl::StripAsciiWhitespace(ContentOf(folder_ / "data/owner.token"))};
  std::vector<std::unique_ptr<ClientCall>> flood_;
};

TEST_F(Fairness, PreviewsHoldUpNeitherAnotherCampaignNorTheirOwnRevoke) {
  const std::string player = Invite("noisy", "role: ROLE_PLAYER seat: 'chaos'");
  for (const auto& [calls, commands] : {std::pair(30, limits::kBatchCommands), {600, 1}}) {
    v1::SubmitRequest preview = Proposals(commands);
    preview.set_validate_only(true);
    Flood(player, calls, preview);
  }
  const auto revoke = Text<v1::RevokeRequest>("campaign: 'noisy' member: 'chaos' reason: 'noise'");
  EXPECT_EQ(client_.Start(owner_, revoke)->Finish(), absl::OkStatus());
  ExpectTheQuietCampaignToBeServed();
  for (const auto& call : flood_) {
    EXPECT_THAT(ReasonOf(call->Finish()), testing::AnyOf("OK", "TOKEN_REVOKED"));
  }
}

TEST_F(Fairness, AuditsAndExportsOfALongLogKeepWithinTheBudget) {
  const v1::SubmitRequest megabyte = Proposals(52, std::string(limits::kNoteBytes, 'x'));
  for (int i = 0; i < kLogMegabytes; ++i) {
    ASSERT_EQ(client_.Start(owner_, megabyte)->Finish(), absl::OkStatus());
  }
  const std::string spectator = Invite("noisy", "role: ROLE_SPECTATOR");
  Flood(spectator, 16, Text<v1::ExportRequest>("format: EXPORT_FORMAT_JSONL"));
  Flood(spectator, 100, v1::AuditRequest());
  ExpectTheQuietCampaignToBeServed();
  // All at once, since a download that is not read keeps the token's others waiting.
  std::vector<std::future<absl::Status>> ends(flood_.size());
  std::ranges::transform(flood_, ends.begin(), [](const auto& call) {
    return std::async(std::launch::async, &ClientCall::Finish, call.get());
  });
  for (auto& end : ends) EXPECT_EQ(end.get(), absl::OkStatus());
  EXPECT_GT(PeakMegabytes(), kLogMegabytes);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  EXPECT_LT(PeakMegabytes(), kBudgetMegabytes);
#endif
}

}  // namespace
}  // namespace muster::server
