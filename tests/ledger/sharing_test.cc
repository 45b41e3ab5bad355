// Two ledgers over one store, as two servers over one database.
#include <future>

#include "ledger/fixture.h"

namespace muster {
namespace {

class TwoServers : public testing::Test {
 protected:
  TwoServers() {
    club_.store.shared = true;
    club_.Restart();
    other_ = std::make_unique<Ledger>(club_.store, club_.rules,
                                      LedgerOptions{.owner_token = ToyCampaign::kOwnerToken});
  }

  Session Elsewhere(const std::string& who) {
    return Must(other_->Open(club_.tokens.at(who), "war"));
  }

  static v1::AdjustRequest Gift(int amount, const std::string& id) {
    return Text("posting { account: 'reserve:red' amount: ", amount,
                " } reason: 'owed' request_id: '", id, "'");
  }

  // The other server gets `request` in between the next decision and its append.
  void Overtake(const v1::AdjustRequest& request) {
    club_.store.before_append = [this, request, done = false](const Write&) mutable {
      return std::exchange(done, true) ? absl::OkStatus()
                                       : Elsewhere("owner").Adjust(request).status();
    };
  }

  ToyCampaign club_;
  std::unique_ptr<Ledger> other_;
};

TEST_F(TwoServers, EachReadsWhatTheOtherWrote) {
  EXPECT_EQ(club_.Balance("reserve:red"), 110);
  Must(Elsewhere("owner").Adjust(Gift(5, "a")));
  EXPECT_EQ(club_.Balance("reserve:red"), 115);
  Must(club_.As("owner").Revoke(Text("member: 'red' reason: 'left'")));
  EXPECT_EQ(Reason(other_->Open(club_.tokens.at("red"), "")), "TOKEN_REVOKED");
}

TEST_F(TwoServers, TheLoserOfARaceDecidesAgain) {
  Overtake(Gift(5, "a"));
  EXPECT_EQ(Must(club_.As("owner").Adjust(Gift(1, "b"))).entries(0).number(), 8);
  EXPECT_EQ(club_.Balance("reserve:red"), 116);

  Overtake(Gift(-100, "c"));
  EXPECT_EQ(club_.As("owner").Adjust(Gift(-100, "d")).status().code(),
            absl::StatusCode::kFailedPrecondition);
  EXPECT_EQ(club_.Balance("reserve:red"), 16);

  v1::AdjustRequest guarded = Gift(1, "e");
  guarded.set_expected_head(9);
  Overtake(Gift(5, "f"));
  EXPECT_EQ(Reason(club_.As("owner").Adjust(guarded)), "HEAD_MOVED");
  EXPECT_THAT(club_.Faults(), testing::IsEmpty());
}

TEST_F(TwoServers, OneRequestSentToBothIsWrittenOnce) {
  Overtake(Gift(5, "a"));
  EXPECT_EQ(Must(club_.As("owner").Adjust(Gift(5, "a"))).entries(0).number(), 7);
  EXPECT_EQ(club_.Head(), 7);
}

TEST_F(TwoServers, AWriteThatAlwaysLosesGivesUp) {
  club_.store.before_append = [](const Write&) { return absl::AbortedError("overtaken"); };
  EXPECT_EQ(club_.As("owner").Adjust(Gift(5, "a")).status().code(), absl::StatusCode::kUnavailable);
  EXPECT_EQ(club_.Head(), 6);
}

TEST_F(TwoServers, AWatcherIsWokenByTheOthersWrite) {
  std::promise<void> woken;
  const auto watcher = Must(club_.As("red").Watch({}, [&] { woken.set_value(); }));
  Must(Elsewhere("owner").Adjust(Gift(5, "a")));
  ASSERT_EQ(woken.get_future().wait_for(std::chrono::seconds(20)), std::future_status::ready);
  EXPECT_EQ(Must(watcher->Next()).value_or(v1::ShownEntry()).number(), 7);
}

TEST_F(TwoServers, NeitherGoesOnOverAStoreThatHasLostEntries) {
  const Session here = club_.As("owner");
  const Session there = Elsewhere("owner");
  club_.store.tamper_tip = [](Tip& tip) { --tip.number; };
  EXPECT_EQ(Reason(here.Adjust(Gift(5, "a"))), "DAMAGED");
  EXPECT_EQ(Reason(here.GetHead({})), "DAMAGED");
  club_.store.tamper_tip = [](Tip& tip) { tip.hash[0] ^= 1; };
  EXPECT_EQ(Reason(there.Adjust(Gift(5, "a"))), "DAMAGED");
  EXPECT_EQ(club_.store.ReadHead("war").value(), 6);
}

TEST(OneServer, NeverLooksForOthersWrites) {
  ToyCampaign club;
  club.store.tamper_tip = [](Tip&) { ADD_FAILURE() << "it asked for a tip"; };
  const int log_reads = club.store.log_reads;
  club.Do("red", "spend amount=5");
  EXPECT_EQ(club.Head(), 7);
  EXPECT_EQ(club.store.log_reads, log_reads);
}

}  // namespace
}  // namespace muster
