// Commands that are decided while earlier ones are still on their way to disk.
#include "ledger/submit_ahead.h"

namespace muster {
namespace {

class Pipeline : public testing::Test {
 protected:
  using enum PendingSubmit::Stage;

  Pipeline() { fixture_.store.holds_appends = true; }
  ~Pipeline() override { ReleaseAll(); }

  void Begin(const std::string& lines, const std::string& more = "") {
    ASSERT_EQ(red_->Begin(lines, more), absl::OkStatus());
  }

  void ReleaseAll() {
    while (!fixture_.store.held_appends.empty()) fixture_.store.ReleaseAppend();
  }

  int64_t NumberOfOldest() { return Must(red_->FinishOldest()).entries(0).number(); }

  ToyCampaign fixture_;
  std::optional<SubmitsAhead> red_{std::in_place, fixture_.ledger(), fixture_.tokens.at("red")};
};

TEST_F(Pipeline, ShowsNothingUntilItIsDurableAndJoinsWhatWaited) {
  int wakes = 0;
  const auto watcher = Must(fixture_.As("blue").Watch({}, [&] { ++wakes; }));
  for (const char* line : {"spend amount=1", "spend amount=2", "spend amount=4"}) Begin(line);
  EXPECT_THAT(red_->Stages(), testing::ElementsAre(kWriting, kWriting, kWriting));
  EXPECT_EQ(fixture_.Balance("reserve:red"), 110);
  EXPECT_EQ(wakes, 0);
  EXPECT_FALSE(Must(watcher->Next()).has_value());

  fixture_.store.ReleaseAppend();
  EXPECT_THAT(red_->Stages(), testing::ElementsAre(kWritten, kWriting, kWriting));
  EXPECT_EQ(NumberOfOldest(), 7);
  EXPECT_EQ(fixture_.Balance("reserve:red"), 109);
  EXPECT_EQ(wakes, 1);

  fixture_.store.ReleaseAppend();
  EXPECT_THAT(red_->Stages(), testing::ElementsAre(kWritten, kWritten));
  EXPECT_EQ(NumberOfOldest(), 8);
  EXPECT_EQ(NumberOfOldest(), 9);
  EXPECT_EQ(fixture_.Balance("reserve:red"), 103);
  EXPECT_THAT(fixture_.Faults(), testing::IsEmpty());
}

TEST_F(Pipeline, WritesTheChainThatOneAtATimeWould) {
  const std::vector<std::string> lines = {
      "raid --as=red",  "raid --as=red", "plot word=north --as=blue",
      "duel --as=blue", "begin-turn",    "raid --as=red",
      "scout --as=blue"};
  ToyCampaign patient;
  SubmitsAhead referee(fixture_.ledger(), ToyCampaign::kOwnerToken);
  for (const std::string& line : lines) ASSERT_EQ(referee.Begin(line), absl::OkStatus());
  EXPECT_THAT(referee.Stages(), testing::Each(kWriting));
  ReleaseAll();
  for (const std::string& line : lines) {
    EXPECT_THAT(Must(referee.FinishOldest()), SameProto(Must(patient.Try("owner", line))));
  }
  EXPECT_THAT(Must(fixture_.As("owner").GetHead({})),
              SameProto(Must(patient.As("owner").GetHead({}))));
}

TEST_F(Pipeline, AFailedAppendFailsAllThatFollowIt) {
  for (const bool written_all_the_same : {false, true}) {
    const int64_t head = fixture_.Head();
    const std::string first = absl::StrCat("request_id: 'first after ", head, "'");
    auto& hook = written_all_the_same ? fixture_.store.after_append : fixture_.store.before_append;
    hook = [](const Write&) { return absl::UnavailableError("the disk failed"); };
    Begin("spend amount=1", first);
    Begin("spend amount=2");
    ReleaseAll();
    hook = nullptr;
    EXPECT_EQ(Reason(red_->FinishOldest()), "STORE_FAILED");
    EXPECT_EQ(Reason(red_->FinishOldest()), "STORE_FAILED");

    EXPECT_EQ(Must(fixture_.Try("red", "spend amount=1", first)).entries(0).number(), head + 1);
    EXPECT_EQ(fixture_.Head(), head + 1);
  }
  EXPECT_EQ(fixture_.Balance("reserve:red"), 108);
  EXPECT_THAT(fixture_.Faults(), testing::IsEmpty());
}

TEST_F(Pipeline, GivesNoRefusalThatRestsOnAWriteThatFails) {
  Begin("spend amount=100");
  Begin("spend amount=50");
  EXPECT_THAT(red_->Stages(), testing::ElementsAre(kWriting, kDeferred));
  fixture_.store.before_append = [](const Write&) { return absl::UnavailableError("it failed"); };
  ReleaseAll();
  fixture_.store.before_append = nullptr;
  EXPECT_EQ(Reason(red_->FinishOldest()), "STORE_FAILED");
  EXPECT_EQ(NumberOfOldest(), 7);
  EXPECT_EQ(fixture_.Balance("reserve:red"), 60);
}

TEST_F(Pipeline, ARetryOfAWriteThatIsOnItsWayIsNotWrittenAgain) {
  Begin("spend amount=1", "request_id: 'a'");
  Begin("spend amount=1", "request_id: 'a'");
  ReleaseAll();
  EXPECT_EQ(NumberOfOldest(), 7);
  EXPECT_EQ(NumberOfOldest(), 7);
  EXPECT_EQ(fixture_.Head(), 7);
}

TEST_F(Pipeline, ExpectsTheHeadThatEarlierWritesWillLeave) {
  Begin("spend amount=1", "expected_head: 6");
  Begin("spend amount=1", "expected_head: 7 reply: REPLY_HEAD_ONLY");
  Begin("spend amount=1", "expected_head: 7");
  ReleaseAll();
  EXPECT_EQ(NumberOfOldest(), 7);
  const v1::SubmitResponse brief = Must(red_->FinishOldest());
  EXPECT_THAT(brief.head(), SameProto(Must(fixture_.As("red").GetHead({})).head()));
  EXPECT_THAT(brief.entries(), testing::IsEmpty());
  EXPECT_EQ(Reason(red_->FinishOldest()), "HEAD_MOVED");
  EXPECT_EQ(fixture_.Entry(8).summary(), fixture_.Entry(7).summary());
}

TEST_F(Pipeline, ATokenThatIsRevokedMeanwhileWritesNoMore) {
  Begin("spend amount=1");
  Begin("spend amount=1 --attach=photo");
  Begin("spend amount=1");
  EXPECT_THAT(red_->Stages(), testing::ElementsAre(kWriting, kWriting, kDeferred));
  ReleaseAll();
  Must(fixture_.As("owner").Revoke(Text("member: 'red' reason: 'left'")));
  EXPECT_EQ(NumberOfOldest(), 7);
  EXPECT_EQ(NumberOfOldest(), 8);
  EXPECT_EQ(Reason(red_->FinishOldest()), "TOKEN_REVOKED");
  Begin("spend amount=1");
  EXPECT_EQ(Reason(red_->FinishOldest()), "TOKEN_REVOKED");
}

TEST_F(Pipeline, HoldsAboutAMegabyteHoweverSlowTheDisk) {
  for (int i = 0; i < 60; ++i) Begin("report amount=1 --note=" + std::string(20'000, 'x'));
  EXPECT_THAT(std::ranges::count(red_->Stages(), kWriting),
              testing::AllOf(testing::Ge(50), testing::Le(53)));
}

TEST_F(Pipeline, CountsTowardsItsSendersQuota) {
  red_.reset();
  fixture_.options.log_quota = size_t{1} << 20;  // A player may write 131,072 bytes of it.
  fixture_.Restart();
  red_.emplace(fixture_.ledger(), fixture_.tokens.at("red"));
  for (int i = 0; i < 8; ++i) Begin("report amount=1 --note=" + std::string(20'000, 'x'));
  ReleaseAll();
  for (int i = 0; i < 7; ++i) EXPECT_EQ(NumberOfOldest(), 7 + i);
  EXPECT_EQ(Reason(red_->FinishOldest()), "QUOTA_FULL");
}

TEST_F(Pipeline, IsDecidedAgainIfAnotherServerWritesFirst) {
  red_.reset();
  fixture_.store.shared = true;
  fixture_.Restart();
  red_.emplace(fixture_.ledger(), fixture_.tokens.at("red"));
  Ledger other(fixture_.store, fixture_.rules, {.owner_token = ToyCampaign::kOwnerToken});
  Begin("spend amount=10");
  Begin("spend amount=60");
  Must(Must(other.Open(fixture_.tokens.at("red"), ""))
           .Submit(ToyCampaign::Batch("spend amount=50")));
  ReleaseAll();
  EXPECT_EQ(NumberOfOldest(), 8);
  EXPECT_EQ(red_->FinishOldest().status().code(), absl::StatusCode::kFailedPrecondition);
  EXPECT_EQ(fixture_.Balance("reserve:red"), 50);
}

}  // namespace
}  // namespace muster
