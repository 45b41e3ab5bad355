// The audit of the books against the game is shown to fail. Each forgery still balances, and its
// hash chain is sound.

#include "muster/casualties/v1/events.pb.h"
#include "muster/reserves/v1/reserves.pb.h"
#include "muster/v1/entry.pb.h"
#include "muster/v1/view.pb.h"
#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

// The first event that posts to `account`.
v1::PlayEvent& EventPostingTo(const std::string& account, v1::Entry& entry) {
  for (v1::PlayEvent& event : *entry.mutable_play()->mutable_events()) {
    if (std::ranges::count(event.postings(), account, &v1::Posting::account) > 0) return event;
  }
  throw std::runtime_error("nothing is posted to " + account);
}

void Overpay(const std::string& account, int64_t extra, v1::Entry& entry) {
  for (v1::Posting& posting : *EventPostingTo(account, entry).mutable_postings()) {
    posting.set_amount(posting.amount() + (posting.account() == account ? extra : -extra));
  }
}

// Expects the audit to blame `account` in the last play entry, once that is forged, and nothing
// else.
void ExpectCaught(const StormCampaign& war, const std::string& account,
                  const std::function<void(v1::Entry&)>& forge) {
  const int64_t entry = war.View().entry();
  const Lines faults = war.FaultsOfForgery(entry, forge);
  EXPECT_THAT(faults, Not(IsEmpty())) << account;
  EXPECT_THAT(faults, testing::Each("game #" + std::to_string(entry) + " " + account));
}

void ExpectOverpaymentCaught(const StormCampaign& war, const std::string& account) {
  ExpectCaught(war, account, [&](v1::Entry& entry) { Overpay(account, 1, entry); });
}

TEST(GameAudit, PassesAnEntryThatIsRewrittenUnchanged) {
  StormCampaign war("reserves");
  war.DoWithServerDice("referee", "begin-turn");
  EXPECT_THAT(war.FaultsOfForgery(war.Head(), [](v1::Entry&) {}), IsEmpty());
}

TEST(GameAudit, FindsAWrongIncomeOrWrongCp) {
  StormCampaign war("reserves");
  war.DoWithServerDice("referee", "begin-turn");
  ExpectOverpaymentCaught(war, "reserve:chaos");
  ExpectOverpaymentCaught(war, "cp:empire");
}

TEST(GameAudit, FindsIncomeItemisedForAPlaceThatIsNotOwned) {
  StormCampaign war("reserves");
  war.DoWithServerDice("referee", "begin-turn");
  ExpectCaught(war, "reserve:chaos", [](v1::Entry& entry) {
    google::protobuf::Any& payload = *EventPostingTo("reserve:chaos", entry).mutable_payload();
    reserves::v1::Event event;
    ASSERT_TRUE(payload.UnpackTo(&event));
    event.mutable_income_paid()->mutable_items(0)->set_place("praag");
    payload.PackFrom(event);
  });
}

TEST(GameAudit, FindsIncomePaidTwiceOrNotAtAll) {
  StormCampaign war("reserves");
  war.DoWithServerDice("referee", "begin-turn");
  ExpectCaught(war, "reserve:chaos", [](v1::Entry& entry) {
    const v1::PlayEvent income = EventPostingTo("reserve:chaos", entry);
    *entry.mutable_play()->add_events() = income;
  });
  ExpectCaught(war, "reserve:chaos", [](v1::Entry& entry) {
    auto& events = *entry.mutable_play()->mutable_events();
    const v1::PlayEvent* income = &EventPostingTo("reserve:chaos", entry);
    events.erase(
        std::ranges::find(events, income, [](const v1::PlayEvent& each) { return &each; }));
  });
}

TEST(GameAudit, FindsARosterAboveItsAccount) {
  StormCampaign war("casualties");
  war.Do("empire", "roster army=reikland units.0.name=Guard units.0.models=9 units.0.points=2000");
  ExpectCaught(war, "army:reikland", [](v1::Entry& entry) {
    google::protobuf::Any& payload = *entry.mutable_play()->mutable_events(0)->mutable_payload();
    casualties::v1::Event event;
    ASSERT_TRUE(payload.UnpackTo(&event));
    event.mutable_roster_filed()->mutable_units(0)->set_points(2001);
    payload.PackFrom(event);
  });
}

TEST(GameAudit, FindsWrongLossesAndWrongReplacements) {
  StormCampaign war("casualties");
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=draw");
  war.Do("empire",
         "confirm battle=altdorf fallen.0.unit=Knights fallen.0.models=1 fallen.0.cost=40",
         {6, 1, 1, 1});
  ExpectOverpaymentCaught(war, "army:reikland");
  war.Do("chaos", "retreat army=swords-of-chaos to=nuln");
  war.IdleThrough(4);
  war.Do("empire", "rejoin army=reikland unit=knights");
  ExpectOverpaymentCaught(war, "army:reikland");
}

}  // namespace
}  // namespace muster::test
