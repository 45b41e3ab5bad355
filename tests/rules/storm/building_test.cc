// Fortifying and roads.

#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

TEST(StormFortifying, ACastleTakesTwoCpAndStopsAtThree) {
  StormCampaign war;
  war.Begin(4);
  war.Do("chaos", "fortify territory=karak-kadrin");
  EXPECT_EQ(war.Territory("karak-kadrin"), "chaos DV2");
  war.Do("chaos", "fortify territory=karak-kadrin");
  EXPECT_EQ(war.Territory("karak-kadrin"), "chaos DV3");
  EXPECT_EQ(war.Try("chaos", "fortify territory=karak-kadrin"), "CANNOT_FORTIFY");
  EXPECT_EQ(war.Cp("chaos"), 2);
}

TEST(StormFortifying, ASettlementTakesOneCpAndStopsAtTwo) {
  StormCampaign war;
  war.Begin(3);
  war.Do("chaos", "fortify territory=erengrad");
  war.Do("chaos", "fortify territory=erengrad");
  EXPECT_EQ(war.Territory("erengrad"), "chaos DV2");
  EXPECT_EQ(war.Try("chaos", "fortify territory=erengrad").sentence,
            "Erengrad cannot be fortified beyond DV2");
}

TEST(StormFortifying, IsForOnesOwnTerritoryAndNotTheWild) {
  StormCampaign war;
  war.Give("chaos", {"hel-fenn"});
  war.Begin(3);
  EXPECT_EQ(war.Try("chaos", "fortify territory=altdorf"), "NOT_YOUR_TERRITORY");
  EXPECT_EQ(war.Try("chaos", "fortify territory=praag"), "NOT_YOUR_TERRITORY");
  EXPECT_THAT(war.Choices("chaos", "fortify", "territory"),
              ElementsAre("erengrad, 1 CP", "hel-fenn, CANNOT_FORTIFY", "karak-kadrin, 1 CP of 2"));
}

TEST(StormFortifying, MiddenheimFallsForFourCpAndIsRebuiltToFour) {
  StormCampaign war;
  war.Put("middenlanders", "nuln");
  war.Put("swords-of-chaos", "middenheim");
  war.Begin(7);
  for (int paid = 0; paid < 4; ++paid) {
    EXPECT_EQ(war.Territory("middenheim"), "empire DV4");
    war.Do("chaos", "capture army=swords-of-chaos");
  }
  EXPECT_EQ(war.Territory("middenheim"), "chaos DV3");
  war.Do("chaos", "fortify territory=middenheim");
  war.Do("chaos", "fortify territory=middenheim");
  EXPECT_EQ(war.Territory("middenheim"), "chaos DV4");
  EXPECT_EQ(war.Try("chaos", "fortify territory=middenheim"), "CANNOT_FORTIFY");
}

TEST(StormFortifying, ProgressGoesWithTheCastle) {
  StormCampaign war;
  war.Put("kurgan-horde", "kislev");
  war.Put("reikland", "karak-kadrin");
  war.Begin(1, 3);
  war.Do("chaos", "fortify territory=karak-kadrin");
  war.Do("empire", "capture army=reikland");
  war.Do("empire", "capture army=reikland");
  EXPECT_EQ(war.Territory("karak-kadrin"), "empire DV1");
  EXPECT_THAT(war.Rows("works"), IsEmpty());
  EXPECT_EQ(war.Cp("chaos"), 0);
}

TEST(StormRoads, TwoCpMakeARouteEasierForBothSides) {
  StormCampaign war;
  war.Put("reikland", "praag");
  war.Begin(2, 1);
  war.Do("chaos", "build-road from=erengrad to=praag");
  EXPECT_EQ(war.Cell("routes", "erengrad/praag", "difficulty"), "3");
  war.Do("empire", "pass");
  war.Do("chaos", "build-road from=erengrad to=praag");
  war.Do("empire", "move army=reikland to=erengrad", {2});
  EXPECT_EQ(war.Army("reikland"), "erengrad fit");
}

TEST(StormRoads, StopAtDifficultyTwoBeforeAnyCpIsTaken) {
  StormCampaign war;
  war.Begin(0, 3);
  EXPECT_EQ(war.Try("empire", "build-road from=altdorf to=nuln"), "CANNOT_BUILD");
  war.Do("empire", "build-road from=altdorf to=middenheim");
  war.Do("empire", "build-road from=middenheim to=altdorf");  // The same road, from its other end.
  EXPECT_EQ(war.Cell("routes", "altdorf/middenheim", "difficulty"), "2");
  EXPECT_EQ(war.Try("empire", "build-road from=altdorf to=middenheim"), "CANNOT_BUILD");
  EXPECT_EQ(war.Cp("empire"), 1);
}

TEST(StormRoads, RunAlongARouteFromOnesOwnTerritory) {
  StormCampaign war;
  war.Begin(2);
  EXPECT_EQ(war.Try("chaos", "build-road from=praag to=erengrad"), "NOT_YOUR_TERRITORY");
  EXPECT_EQ(war.Try("chaos", "build-road from=erengrad to=nuln"), "NO_ROUTE");
  war.Do("chaos", "build-road from=erengrad to=kislev");
  EXPECT_THAT(war.Choices("chaos", "build-road from=erengrad", "to"),
              ElementsAre("kislev, 1 CP", "middle-mountains, 1 CP of 2", "praag, 1 CP of 2"));
  war.Give("empire", {"erengrad"});
  EXPECT_THAT(war.Rows("works"), IsEmpty());
}

}  // namespace
}  // namespace muster::test
