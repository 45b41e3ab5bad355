// No reply grows with the number of disputes, or with the length of a thread.
#include "ledger/fixture.h"
#include "muster/limits.h"

namespace muster {
namespace {

TEST(DisputePages, ACampaignShowsItsOldestOpenDisputesAndCountsTheRest) {
  ToyCampaign fixture;
  for (int i = 1; i <= 120; ++i) {
    Must(fixture.As("red").OpenDispute(Text("subject { entry: 6 } text: '", i, "'")));
  }
  Must(fixture.As("owner").RuleOnDispute(Text("dispute: '1' text: 'no'")));
  const v1::GetCampaignResponse campaign = Must(fixture.As("blue").GetCampaign({}));
  EXPECT_EQ(campaign.open_dispute_count(), 119);
  ASSERT_EQ(campaign.open_disputes_size(), limits::kRemarksShown);
  EXPECT_EQ(campaign.open_disputes(0).id(), "dispute-2");
}

TEST(DisputePages, ACommentComesBackWithTheLatestOnlyAndTheRestArePaged) {
  ToyCampaign fixture;
  const Session red = fixture.As("red");
  Must(red.OpenDispute(Text("subject { entry: 6 } text: 'why?'")));
  v1::Dispute latest;
  for (int i = 1; i <= 120; ++i) {
    latest = Must(red.CommentOnDispute(Text("dispute: '1' text: '", i, "'"))).dispute();
  }
  EXPECT_EQ(latest.comment_count(), 120);
  ASSERT_EQ(latest.comments_size(), limits::kRemarksShown);
  EXPECT_EQ(latest.comments(0).text(), "71");
  EXPECT_THAT(Must(red.ListDisputes({})).disputes(0), SameProto(latest));

  const auto first = Must(red.ListComments(Text("dispute: '1' page_size: 100")));
  const auto rest =
      Must(red.ListComments(Text("dispute: '1' page_token: '", first.next_page_token(), "'")));
  ASSERT_EQ(first.comments_size(), 100);
  ASSERT_EQ(rest.comments_size(), 20);
  EXPECT_EQ(first.comments(0).text(), "1");
  EXPECT_EQ(rest.comments(0).text(), "101");
  EXPECT_EQ(rest.next_page_token(), "");
  EXPECT_EQ(red.ListComments(Text("dispute: '2'")).status().code(), absl::StatusCode::kNotFound);
}

TEST(DisputePages, LongCommentsEndAReplyEarly) {
  ToyCampaign fixture;
  const Session red = fixture.As("red");
  Must(red.OpenDispute(Text("subject { entry: 6 } text: 'why?'")));
  const v1::CommentOnDisputeRequest comment =
      Text("dispute: '1' text: '", std::string(limits::kNoteBytes, 'x'), "'");
  for (int i = 0; i < 100; ++i)
    ASSERT_LT(Must(red.CommentOnDispute(comment)).ByteSizeLong(), 200'000);
  EXPECT_LT(Must(red.ListComments(Text("dispute: '1'"))).ByteSizeLong(),
            limits::kPageBytes + 2 * limits::kNoteBytes);
}

}  // namespace
}  // namespace muster
