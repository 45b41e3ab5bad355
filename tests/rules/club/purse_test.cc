// Currencies and counters.
#include "rules/club/fixture.h"

namespace muster::test {
namespace {

TEST(ClubPurse, EveryMovementIsInTheStatement) {
  ClubCampaign club("currencies = [{id='gold', opening=10}]");
  club.Do("ash", "gain currency=gold amount=5 why=Loot");
  club.Do("ash", "spend amount=3 why=Swords");
  club.Do("ash", "give to=birch currency=gold amount=4");
  EXPECT_THAT(club.Statement("gold:ash"),
              ElementsAre("+10 Opening balance", "+5 Loot", "-3 Swords", "-4 From Ash to Birch"));
  EXPECT_EQ(club.Balance("gold:birch"), 14);
  EXPECT_EQ(club.Balance("spent:gold"), 3);
  EXPECT_EQ(club.Cell("seats", "ash", "gold", "spectator"), "8");
}

TEST(ClubPurse, NothingTakesABalanceBelowItsFloor) {
  ClubCampaign club(
      "currencies = [{id='gold', opening=10}, {id='cp', floor=-5}, {id='favour', debt=true}]");
  EXPECT_EQ(club.Try("ash", "spend currency=gold amount=11 why=x"), "BELOW_FLOOR");
  EXPECT_EQ(club.Try("ash", "give to=birch currency=gold amount=11"), "BELOW_FLOOR");
  EXPECT_EQ(club.TryAdjust("gold:ash", -11), "BELOW_FLOOR");
  EXPECT_EQ(club.Try("ash", "spend currency=cp amount=6 why=x"), "BELOW_FLOOR");
  club.Do("ash", "spend currency=cp amount=5 why=x");
  club.Do("ash", "spend currency=favour amount=900 why=x");
  club.Adjust("favour:ash", -100);
  EXPECT_EQ(club.Balance("cp:ash"), -5);
  EXPECT_EQ(club.Balance("favour:ash"), -1000);
  EXPECT_EQ(club.Balance("referee:favour"), 100);
}

TEST(ClubPurse, RefusesSumsThatAreNoPayment) {
  ClubCampaign club("currencies = [{id='gold', opening=10}]");
  for (const char* amount : {"0", "-3", "1000000000"}) {
    EXPECT_EQ(club.Try("ash", absl::StrCat("gain why=x amount=", amount)), "OUT_OF_RANGE")
        << amount;
  }
  EXPECT_EQ(club.Try("ash", "give to=birch amount=-3"), "OUT_OF_RANGE");
  EXPECT_EQ(club.Try("ash", "give to=ash amount=1"), "SAME_PLAYER");
  EXPECT_EQ(club.Try("ash", "spend side=birch currency=gold amount=1 why=x"), "NOT_YOURS");
}

TEST(ClubPurse, AnAllowanceExpiresButADebtDoesNot) {
  ClubCampaign club("currencies = [{id='actions', each_round=3, expires=true, floor=-2}]");
  club.Do("ash", "spend amount=1 why=x");
  club.Do("birch", "spend amount=5 why=x");
  const int64_t before = club.Head();
  club.Do("referee", "next-round");
  club.RewindTo(before);
  club.Do("referee", "next-round");
  EXPECT_EQ(club.Balance("actions:ash"), 3);
  EXPECT_EQ(club.Balance("actions:birch"), 1);
  EXPECT_EQ(club.Balance("expired:actions"), 2 + 3 + 3);
}

TEST(ClubPurse, ALatePlayerAndALateCurrencyAreEachOpenedOnce) {
  ClubCampaign club("currencies = [{id='gold', opening=10}]");
  club.Do("referee", "add-player name=Elm");
  club.Set("currencies.1.id=glory currencies.1.opening=2");
  club.Set("currencies.gold.opening=50");
  club.Do("referee", "add-player name=Fir");
  EXPECT_EQ(club.Balance("gold:elm"), 10);
  EXPECT_EQ(club.Balance("gold:fir"), 50);
  EXPECT_EQ(club.Balance("opening:glory"), -12);
  EXPECT_EQ(club.TrySet("currencies.gold="), "FIXED_SETTING");
}

TEST(ClubPurse, TheSettingsCanKeepAVerbForTheReferee) {
  ClubCampaign club("currencies = [{id='gold'}]\nreferee_only = ['gain']");
  EXPECT_EQ(club.Try("ash", "gain amount=5 why=Loot"), "REFEREE_ONLY");
  EXPECT_THAT(club.Verbs("ash"), Not(Contains("gain")));
  club.Do("referee", "gain side=ash amount=5 why=Loot");
  EXPECT_EQ(club.Balance("gold:ash"), 5);
}

TEST(ClubPurse, TheAuditFindsAPostingThatItsEventDoesNotGive) {
  ClubCampaign club("currencies = [{id='gold'}]");
  club.Do("ash", "gain amount=5 why=Loot");
  const int64_t entry = club.Head();
  const auto forge = [](v1::Entry& forged) {
    for (v1::Posting& posting : *forged.mutable_play()->mutable_events(0)->mutable_postings())
      posting.set_amount(2 * posting.amount());
  };
  EXPECT_THAT(club.FaultsOfForgery(entry, forge),
              ElementsAre(absl::StrCat("game #", entry, " gold:ash")));
}

TEST(ClubCounters, StayWithinTheirLimits) {
  ClubCampaign club(
      "counters = [{id='renown', of='seat', opening=2, most=10}, {id='xp', of='unit'}]");
  EXPECT_EQ(club.Try("ash", "add counter=renown amount=9"), "OUT_OF_RANGE");
  EXPECT_EQ(club.Try("ash", "add counter=renown amount=-3"), "OUT_OF_RANGE");
  club.Do("ash", "add counter=renown amount=8");
  EXPECT_EQ(club.Cell("seats", "ash", "renown"), "10");
  EXPECT_EQ(club.Cell("seats", "birch", "renown"), "2");
  EXPECT_EQ(club.TrySet("counters.renown.opening=5"), "FIXED_SETTING");
  club.Do("ash", "make name=Guard");
  club.Do("ash", "add thing=Guard counter=xp amount=3");
  EXPECT_EQ(club.Cell("unit", "ash-guard", "xp"), "3");
  EXPECT_EQ(club.Try("ash", "add thing=Guard counter=renown amount=1"), "NO_SUCH_FIELD");
}

TEST(ClubCounters, AChangedOpeningMovesNobodysCounter) {
  ClubCampaign club("counters = [{id='renown', opening=2}]");
  EXPECT_EQ(club.TrySet("counters.renown.opening=5"), "FIXED_SETTING");
}

}  // namespace
}  // namespace muster::test
