// Disputes and their corrections, through amendments and rewinds.

#include "rules/storm/fixture.h"
#include "support/amending.h"

namespace muster::test {
namespace {

class DisputedFine : public ::testing::Test {
 protected:
  DisputedFine() {
    war_.Do("chaos", "note text=Frist");
    slip_ = TipOf(war_);
    war_.Adjust("reserve:chaos", -175);
    fine_ = TipOf(war_);
    v1::OpenDisputeRequest complaint;
    complaint.mutable_subject()->set_entry(fine_);
    complaint.set_text("That was not me");
    Required(war_.As("chaos").OpenDispute(complaint));
    war_.Adjust("reserve:chaos", 175);
    refund_ = TipOf(war_);
  }

  Answer TryToRule(int64_t correction) {
    v1::RuleOnDisputeRequest ruling;
    ruling.set_dispute("1");
    ruling.set_text("Upheld");
    ruling.set_correction(correction);
    return AnswerOf(war_.As("referee").RuleOnDispute(ruling).status());
  }

  v1::Dispute Dispute() const { return Required(war_.As("chaos").ListDisputes({})).disputes(0); }

  std::vector<int64_t> Corrections() const {
    v1::ListEntriesRequest request;
    request.set_only_corrections(true);
    const v1::ListEntriesResponse listed = Required(war_.As("referee").ListEntries(request));
    std::vector<int64_t> numbers;
    for (const v1::ShownEntry& entry : listed.entries()) numbers.push_back(entry.number());
    return numbers;
  }

  StormCampaign war_{"reserves"};
  int64_t slip_ = 0;
  int64_t fine_ = 0;
  int64_t refund_ = 0;
};

TEST_F(DisputedFine, OnlyARealCorrectionCanBeNamed) {
  ASSERT_TRUE(EntryAt(war_, 3).record().has_invited());
  for (const int64_t entry : {int64_t{1}, int64_t{3}, slip_})
    EXPECT_EQ(TryToRule(entry), "NOT_A_CORRECTION") << entry;
  EXPECT_THAT(Corrections(), ElementsAre(fine_, refund_));
  EXPECT_EQ(TryToRule(refund_), "OK");
}

TEST_F(DisputedFine, DroppingWhatTheCorrectionInsertedReopensIt) {
  const int64_t record =
      Amend(war_, {Insert(slip_, "chaos", "note text=Sorry")}).entries(0).number();
  ASSERT_EQ(TryToRule(record), "OK");
  Amend(war_, {Drop(record + 1)});
  EXPECT_FALSE(Dispute().has_ruling());
}

TEST_F(DisputedFine, ACarriedAdjustmentStandsAndItsDisputeFollowsIt) {
  ASSERT_EQ(TryToRule(refund_), "OK");
  const int64_t record = Amend(war_, {Change(slip_, "text=First")}).entries(0).number();
  EXPECT_EQ(EntryAt(war_, refund_).voided().stands_as(), record + 3);
  EXPECT_EQ(Dispute().correction(), record + 3);
  EXPECT_EQ(Dispute().subject_stands_as(), record + 2);
  EXPECT_THAT(Corrections(), ElementsAre(record, record + 2, record + 3));

  Required(Undo(war_));
  EXPECT_EQ(Dispute().correction(), refund_);
  EXPECT_EQ(Dispute().subject_stands_as(), 0);
  EXPECT_EQ(EntryAt(war_, record + 3).voided().stands_as(), 0);
}

TEST_F(DisputedFine, ARewindThatVoidsTheCorrectionReopensIt) {
  ASSERT_EQ(TryToRule(refund_), "OK");
  EXPECT_THAT(Required(Undo(war_)).entries(1).summary(), HasSubstr("the dispute is open again"));
  EXPECT_FALSE(Dispute().has_ruling());
  EXPECT_EQ(Dispute().comments(0).text(), "Upheld");
  EXPECT_EQ(EntryAt(war_, refund_).voided().stands_as(), 0);
  war_.Restart();
  EXPECT_EQ(TryToRule(refund_), "VOID_ENTRY");
  EXPECT_EQ(TryToRule(0), "OK");
}

TEST_F(DisputedFine, SoDoesAnAmendmentThatDropsIt) {
  ASSERT_EQ(TryToRule(refund_), "OK");
  Amend(war_, {Drop(refund_)});
  EXPECT_FALSE(Dispute().has_ruling());
}

TEST_F(DisputedFine, SoDoesUndoingTheAmendmentThatCorrectedItButNotALaterOne) {
  const int64_t record = Amend(war_, {Change(fine_, "amount=-17")}).entries(0).number();
  ASSERT_EQ(TryToRule(record), "OK");
  Amend(war_, {Change(slip_, "text=First")});
  Required(Undo(war_));
  EXPECT_EQ(Dispute().correction(), record);
  Required(Undo(war_));
  EXPECT_FALSE(Dispute().has_ruling());
}

}  // namespace
}  // namespace muster::test
