// The owner deletes a campaign.
#include "ledger/fixture.h"
#include "support/changed_bytes.h"

namespace muster {
namespace {

class Deletion : public testing::Test {
 protected:
  absl::StatusOr<v1::DeleteCampaignResponse> Delete(const std::string& more = "",
                                                    const std::string& campaign = "war") {
    return fixture_.ledger().DeleteCampaign(ToyCampaign::kOwnerToken,
                                            Text("campaign: '", campaign, "' ", more));
  }

  int Campaigns() {
    return Must(fixture_.ledger().ListCampaigns(ToyCampaign::kOwnerToken, {})).campaigns_size();
  }

  ToyCampaign fixture_;
};

TEST_F(Deletion, IsPreviewedAndGuardedByTheHead) {
  fixture_.Do("red", "raid --attach=photo");
  const v1::DeleteCampaignResponse preview = Must(Delete("validate_only: true"));
  EXPECT_EQ(preview.entries(), 7);
  EXPECT_EQ(preview.file_bytes(), 5);
  fixture_.Do("blue", "raid");
  EXPECT_EQ(Reason(Delete("expected_head: 7")), "HEAD_MOVED");
  EXPECT_EQ(Campaigns(), 1);
}

TEST_F(Deletion, EndsEverySessionTokenAndWatcher) {
  {
    const Session red = fixture_.As("red");
    bool woken = false;
    const auto watcher = Must(red.Watch({}, [&] { woken = true; }));
    Must(Delete());
    EXPECT_TRUE(woken);
    EXPECT_FALSE(watcher->Next().ok());
    EXPECT_EQ(Reason(red.GetView({})), "CAMPAIGN_DELETED");
    EXPECT_EQ(Reason(red.Submit(ToyCampaign::Batch("raid"))), "CAMPAIGN_DELETED");
  }
  fixture_.Restart();
  EXPECT_EQ(Campaigns(), 0);
  EXPECT_EQ(DetailOf(fixture_.ledger().CheckToken(fixture_.tokens.at("red"))).reason(),
            "CAMPAIGN_DELETED");
}

TEST_F(Deletion, FreesTheNameButNoOldTokenOpensTheNewCampaign) {
  Must(Delete("request_id: 'a'"));
  EXPECT_EQ(Must(fixture_.Create(Text("name: 'War'"))).campaign().id(), "war-2");
  EXPECT_FALSE(fixture_.ledger().Open(fixture_.tokens.at("red"), "war-2").ok());
  EXPECT_EQ(Must(Delete("request_id: 'a'")).campaign().id(), "war");
  EXPECT_EQ(Campaigns(), 1);
}

TEST_F(Deletion, IsUndoneByImportingAnArchive) {
  fixture_.Do("red", "spend amount=5");
  const Archive archive = Must(fixture_.As("owner").ExportArchive({}));
  const std::string digest = fixture_.Digest();
  Must(Delete());
  const std::string id =
      Must(fixture_.ledger().Import(ToyCampaign::kOwnerToken, {}, archive)).campaign().id();
  EXPECT_EQ(Must(fixture_.As("owner", id).GetDigest({})).digest(), digest);
}

TEST_F(Deletion, TakesACampaignThatCannotBeLoaded) {
  fixture_.Restart();
  fixture_.store.tamper = [](StoredEntry& entry) {
    FlipLastBit(entry.bytes);
    return true;
  };
  EXPECT_THAT(Must(Delete("validate_only: true")).damage(), testing::HasSubstr("#1"));
  Must(Delete());
  EXPECT_EQ(Campaigns(), 0);
}

TEST_F(Deletion, LeavesAFileWithdrawableFromEveryCopy) {
  Must(fixture_.As("owner").Fork(Text("name: 'Child'")));
  Must(fixture_.As("owner", "child").Fork(Text("name: 'Grandchild'")));
  EXPECT_EQ(Reason(Delete("", "child")), "HAS_FORKS");
  Must(Delete("", "grandchild"));
  Must(Delete("", "child"));
  const v1::ShownEntry sent = fixture_.Do("red", "raid --attach=photo");
  v1::WithdrawAttachmentRequest request = Text("entry: ", sent.number());
  request.set_sha256(sent.attachments(0).sha256());
  EXPECT_EQ(Reason(fixture_.As("red").WithdrawAttachment(request)), "OK");
}

TEST_F(Deletion, IsSeenByAnotherServer) {
  fixture_.store.shared = true;
  fixture_.Restart();
  Ledger other(fixture_.store, fixture_.rules, {.owner_token = ToyCampaign::kOwnerToken});
  const Session there = Must(other.Open(fixture_.tokens.at("red"), ""));
  Must(Delete());
  EXPECT_EQ(Reason(there.Submit(ToyCampaign::Batch("raid"))), "CAMPAIGN_DELETED");
  EXPECT_EQ(Reason(other.Open(fixture_.tokens.at("blue"), "")), "CAMPAIGN_DELETED");
}

}  // namespace
}  // namespace muster
