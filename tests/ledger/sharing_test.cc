// Two ledgers over one store, as two servers over one database.
#include <future>

#include "ledger/fixture.h"

namespace muster {
namespace {

class TwoServers : public testing::Test {
 protected:
  TwoServers() {
    fixture_.store.shared = true;
    fixture_.Restart();
    other_ = std::make_unique<Ledger>(fixture_.store, fixture_.rules,
                                      LedgerOptions{.owner_token = ToyCampaign::kOwnerToken});
  }

  Session Elsewhere(const std::string& who) {
    return Must(other_->Open(fixture_.tokens.at(who), "war"));
  }

  static v1::AdjustRequest Gift(int amount, const std::string& id) {
    return Text("posting { account: 'reserve:red' amount: ", amount,
                " } reason: 'owed' request_id: '", id, "'");
  }

  // The other server gets `request` in between the next decision and its append.
  void Overtake(const v1::AdjustRequest& request) {
    fixture_.store.before_append = [this, request, done = false](const Write&) mutable {
      return std::exchange(done, true) ? absl::OkStatus()
                                       : Elsewhere("owner").Adjust(request).status();
    };
  }

  ToyCampaign fixture_;
  std::unique_ptr<Ledger> other_;
};

TEST_F(TwoServers, EachReadsWhatTheOtherWrote) {
  EXPECT_EQ(fixture_.Balance("reserve:red"), 110);
  Must(Elsewhere("owner").Adjust(Gift(5, "a")));
  EXPECT_EQ(fixture_.Balance("reserve:red"), 115);
  Must(fixture_.As("owner").Revoke(Text("member: 'red' reason: 'left'")));
  EXPECT_EQ(Reason(other_->Open(fixture_.tokens.at("red"), "")), "TOKEN_REVOKED");
}

TEST_F(TwoServers, TheLoserOfARaceDecidesAgain) {
  Overtake(Gift(5, "a"));
  EXPECT_EQ(Must(fixture_.As("owner").Adjust(Gift(1, "b"))).entries(0).number(), 8);
  EXPECT_EQ(fixture_.Balance("reserve:red"), 116);

  Overtake(Gift(-100, "c"));
  EXPECT_EQ(fixture_.As("owner").Adjust(Gift(-100, "d")).status().code(),
            absl::StatusCode::kFailedPrecondition);
  EXPECT_EQ(fixture_.Balance("reserve:red"), 16);

  v1::AdjustRequest guarded = Gift(1, "e");
  guarded.set_expected_head(9);
  Overtake(Gift(5, "f"));
  EXPECT_EQ(Reason(fixture_.As("owner").Adjust(guarded)), "HEAD_MOVED");
  EXPECT_THAT(fixture_.Faults(), testing::IsEmpty());
}

TEST_F(TwoServers, OneRequestSentToBothIsWrittenOnce) {
  Overtake(Gift(5, "a"));
  EXPECT_EQ(Must(fixture_.As("owner").Adjust(Gift(5, "a"))).entries(0).number(), 7);
  EXPECT_EQ(fixture_.Head(), 7);
}

TEST_F(TwoServers, AWriteThatAlwaysLosesGivesUp) {
  fixture_.store.before_append = [](const Write&) { return absl::AbortedError("overtaken"); };
  EXPECT_EQ(fixture_.As("owner").Adjust(Gift(5, "a")).status().code(),
            absl::StatusCode::kUnavailable);
  EXPECT_EQ(fixture_.Head(), 6);
}

TEST_F(TwoServers, AWatcherIsWokenByTheOthersWrite) {
  std::promise<void> woken;
  const auto watcher = Must(fixture_.As("red").Watch({}, [&] { woken.set_value(); }));
  Must(Elsewhere("owner").Adjust(Gift(5, "a")));
  ASSERT_EQ(woken.get_future().wait_for(std::chrono::seconds(20)), std::future_status::ready);
  EXPECT_EQ(Must(watcher->Next()).value_or(v1::ShownEntry()).number(), 7);
}

TEST_F(TwoServers, NeitherGoesOnOverAStoreThatHasLostEntries) {
  const Session here = fixture_.As("owner");
  const Session there = Elsewhere("owner");
  fixture_.store.tamper_tip = [](Tip& tip) { --tip.number; };
  EXPECT_EQ(Reason(here.Adjust(Gift(5, "a"))), "DAMAGED");
  EXPECT_EQ(Reason(here.GetHead({})), "DAMAGED");
  fixture_.store.tamper_tip = [](Tip& tip) { tip.hash[0] ^= 1; };
  EXPECT_EQ(Reason(there.Adjust(Gift(5, "a"))), "DAMAGED");
  EXPECT_EQ(fixture_.store.ReadHead("war").value(), 6);
}

TEST(OneServer, NeverLooksForOthersWrites) {
  ToyCampaign fixture;
  fixture.store.tamper_tip = [](Tip&) { ADD_FAILURE() << "it asked for a tip"; };
  const int log_reads = fixture.store.log_reads;
  fixture.Do("red", "spend amount=5");
  EXPECT_EQ(fixture.Head(), 7);
  EXPECT_EQ(fixture.store.log_reads, log_reads);
}

}  // namespace
}  // namespace muster
