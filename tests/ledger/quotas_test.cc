// What one member, and one campaign, may store.
#include "ledger/fixture.h"
#include "muster/limits.h"

namespace muster {
namespace {

class Quotas : public testing::Test {
 protected:
  // A player then has an eighth of this, and a spectator a 64th.
  static constexpr size_t kLogQuota = size_t{4} << 20;

  Quotas() {
    fixture_.options.log_quota = kLogQuota;
    fixture_.Restart();
    Must(fixture_.As("red").OpenDispute(Text("subject { entry: 6 } text: 'why?'")));
  }

  absl::StatusOr<v1::CommentOnDisputeResponse> Comment(const std::string& who, size_t bytes,
                                                       const std::string& file = "") {
    v1::CommentOnDisputeRequest request = Text("dispute: '1'");
    request.set_text(std::string(bytes, 'x'));
    if (!file.empty()) {
      request.add_files()->set_name("notes.txt");
      request.mutable_files(0)->set_content(file);
    }
    return fixture_.As(who).CommentOnDispute(request);
  }

  // How many bytes of text it takes.
  size_t Fill(const std::string& who, const std::string& reason) {
    size_t bytes = 0;
    while (bytes < 2 * kLogQuota && Comment(who, limits::kNoteBytes).ok())
      bytes += limits::kNoteBytes;
    EXPECT_EQ(Reason(Comment(who, 1)), reason);
    return bytes;
  }

  static auto About(size_t bytes) {
    return testing::AllOf(testing::Ge(bytes * 9 / 10), testing::Le(bytes + limits::kNoteBytes));
  }

  ToyCampaign fixture_;
  const std::string spectator_ = fixture_.Invite(Text("role: ROLE_SPECTATOR")).member().id();
};

TEST_F(Quotas, AMemberWhoFillsTheirShareStopsNoOneElse) {
  EXPECT_THAT(Fill("red", "QUOTA_FULL"), About(kLogQuota / 8));
  EXPECT_THAT(Fill(spectator_, "QUOTA_FULL"), About(kLogQuota / 64));
  fixture_.Restart();
  EXPECT_EQ(Reason(fixture_.Try("red", "raid")), "QUOTA_FULL");
  EXPECT_EQ(Reason(fixture_.Try("blue", "raid")), "OK");
  EXPECT_EQ(Reason(fixture_.Try("owner", "raid --as=red")), "OK");
}

TEST_F(Quotas, AFullCampaignCanStillRevokeExportAndGrowWithAHigherQuota) {
  EXPECT_THAT(Fill("owner", "LOG_FULL"), About(kLogQuota));
  EXPECT_EQ(Reason(fixture_.Try("blue", "raid")), "LOG_FULL");
  EXPECT_EQ(Reason(fixture_.As("owner").Revoke(Text("member: 'red' reason: 'left'"))), "OK");
  EXPECT_EQ(Reason(fixture_.As("owner").ExportArchive({})), "OK");
  fixture_.options.log_quota = 2 * kLogQuota;
  fixture_.Restart();
  EXPECT_EQ(Reason(fixture_.Try("blue", "raid")), "OK");
}

TEST_F(Quotas, ASpectatorCannotUseUpTheCampaignsFiles) {
  for (int64_t sent = 0; sent < limits::kSpectatorFileBytes; sent += limits::kFileBytes) {
    Must(Comment(spectator_, 1, std::string(limits::kFileBytes, sent == 0 ? 'a' : 'b')));
  }
  EXPECT_EQ(Reason(Comment(spectator_, 1, "one more")), "QUOTA_FULL");
  EXPECT_EQ(Reason(Comment("red", 1, "one more")), "OK");
}

TEST_F(Quotas, ARefereeMayMakeOnlySoManyCopiesAndCopiesOfThem) {
  const std::string referee = fixture_.Invite(Text("role: ROLE_REFEREE")).member().id();
  const auto fork = [&](const Session& session, int number) {
    return session.Fork(Text("name: 'What if ", number, "'"));
  };
  const std::string of_copy = Must(fork(fixture_.As(referee), 0)).token();
  for (int i = 1; i < limits::kForks; ++i) Must(fork(Must(fixture_.ledger().Open(of_copy, "")), i));
  EXPECT_EQ(Reason(fork(fixture_.As(referee), 100)), "QUOTA_FULL");
  EXPECT_EQ(Reason(fork(fixture_.As("owner"), 101)), "OK");
  Must(fixture_.ledger().DeleteCampaign(ToyCampaign::kOwnerToken, Text("campaign: 'what-if-1'")));
  EXPECT_EQ(Reason(fork(fixture_.As(referee), 100)), "OK");
}

TEST_F(Quotas, ABatchIsRefusedWholeIfItsEntriesAreTooLarge) {
  fixture_.options.write_bytes = 50'000;
  fixture_.Restart();
  const int64_t head = fixture_.Head();
  const std::string line = "spend amount=1 --note=" + std::string(limits::kNoteBytes, 'x');
  EXPECT_EQ(Reason(fixture_.Try("red", absl::StrCat(line, ";", line, ";", line, ";", line))),
            "WRITE_TOO_LARGE");
  EXPECT_EQ(fixture_.Head(), head);
}

}  // namespace
}  // namespace muster
