// After a battle: retreats, shelter, advances, and the slips of a draw.

#include "absl/strings/str_cat.h"
#include "muster/v1/log.pb.h"
#include "rules/conquest/fixture.h"

namespace muster::test {
namespace {

// The North comes from 0504 and beats the East at 0505. From the East's home, 0604 is 6 hexes away,
// 0605 is 7, 0504 is 7, and the rest are further.
ConquestSetup Defeat(const Lines& hexes, int east = 1000) {
  return {.hexes = hexes,
          .armies = {"north army 0504 3000", absl::StrCat("east army 0505 ", east)}};
}

void BeatTheEast(ConquestCampaign& realm, const std::string& more = "", const Faces& dice = {}) {
  realm.March({"north-army 0505"});
  realm.Rule("winner=north " + more, dice);
}

TEST(ConquestRetreats, OneHexHomewardAfterAMarginalLossAndTwoAfterAMajor) {
  ConquestCampaign marginal(Defeat({"0604"}));
  BeatTheEast(marginal);
  EXPECT_EQ(marginal.At("east-army"), "0604");
  ConquestCampaign major(Defeat({"0604", "0704"}));
  BeatTheEast(major, "major.0.side=east");
  EXPECT_EQ(major.At("east-army"), "0704");
}

TEST(ConquestRetreats, NotByTheSideThatTheEnemyCameThrough) {
  ConquestCampaign realm(
      {.hexes = {"0504", "0605"}, .armies = {"north army 0604 3000", "east army 0505 900"}});
  BeatTheEast(realm);
  EXPECT_THAT(realm.Choices("east", "retreat army=east-army", "to"), ElementsAre("0504", "0605"));
  EXPECT_EQ(realm.Try("east", "retreat army=east-army to=0604"), "NOT_A_REFUGE");
  EXPECT_EQ(realm.Try("east", "retreat army=east-army to=0506"), "NOT_A_REFUGE");
  EXPECT_EQ(realm.Try("north", "hold"), "RETREATS_FIRST");
  realm.Wait(49);
  EXPECT_THAT(realm.Waiting(), ElementsAre("east: retreat shelter (overdue)"));
  realm.Do("east", "retreat army=east-army to=0605");
  EXPECT_EQ(realm.At("east-army"), "0605");
}

TEST(ConquestRetreats, NotIntoAnEnemyArmy) {
  ConquestSetup start = Defeat({"0605"});
  start.armies.emplace_back("west army 0604 500");
  ConquestCampaign realm(start);
  BeatTheEast(realm);
  EXPECT_EQ(realm.At("east-army"), "0605");
}

TEST(ConquestRetreats, ExploreAndGoRoundALakeThatTheyFind) {
  ConquestCampaign realm(Defeat({}));
  BeatTheEast(realm, "", {76, 16});
  EXPECT_EQ(realm.Cell("hexes", "0604", "terrain"), "lake");
  EXPECT_EQ(realm.At("east-army"), "0605");
  realm.Do("north", "hold");
  EXPECT_EQ(realm.Row("hexes", "0605"), "0605 | farmland | east | 50 |  | ");
}

TEST(ConquestRetreats, StopShortWhenBlocked) {
  ConquestCampaign realm(Defeat({"0604", "0603 lake", "0704 lake", "0705 lake"}));
  BeatTheEast(realm, "major.0.side=east");
  EXPECT_EQ(realm.At("east-army"), "0604");
  EXPECT_EQ(realm.Points("east-army"), 1000);
}

TEST(ConquestRetreats, WithNoStepAtAllTheArmyIsDestroyed) {
  ConquestCampaign realm(Defeat({"0404 lake", "0405 lake", "0506 lake", "0604 lake", "0605 lake"}));
  BeatTheEast(realm);
  EXPECT_EQ(realm.At("east-army"), "absent");
  EXPECT_EQ(realm.Statement("army:east-army").back(), "-1000 Destroyed");
}

TEST(ConquestRetreats, ARefereeClosesThemForTheSilent) {
  ConquestCampaign realm(Defeat({"0505 town east", "0604"}));
  BeatTheEast(realm);
  realm.Close();
  EXPECT_EQ(realm.At("east-army"), "0604");
  realm.Close();
  EXPECT_EQ(realm.Owner("0505"), "north");
}

TEST(Shelter, IsOnlyInTheLosersOwnTownCityOrCastle) {
  for (const auto& [hex, open] : {std::pair{"0505 town east", true},
                                  {"0505 city east", true},
                                  {"0505 castle east", true},
                                  {"0505 village east", false},
                                  {"0505 town west", false}}) {
    ConquestSetup start = Defeat({hex, "0604"});
    start.settings = "opening_reserve=0";
    ConquestCampaign realm(start);
    BeatTheEast(realm);
    EXPECT_EQ(realm.Try("east", "shelter army=east-army"), open ? "OK" : "NO_RETREAT") << hex;
    EXPECT_EQ(realm.At("east-army"), open ? "0505" : "0604") << hex;
  }
}

TEST(Shelter, Holds2000AndTheRestIsLostUnder500OrRetreats) {
  for (const int points : {2499, 2500}) {
    ConquestCampaign realm(Defeat({"0505 city east", "0604"}, points));
    BeatTheEast(realm);
    EXPECT_EQ(realm.Try("east", "shelter army=east-army points=2001"), "OUT_OF_RANGE");
    realm.Do("east", "shelter army=east-army");
    EXPECT_EQ(realm.Points("east-army"), 2000);
    EXPECT_EQ(realm.Row("armies", "east-remnant"),
              points == 2499 ? "absent" : "east-remnant | east | 0604 | fit | 500 | 500 | no");
  }
}

TEST(Shelter, KeepsTheHexContestedAndServesOnlyOnce) {
  ConquestCampaign realm(Defeat({"0505 city east", "0604"}));
  BeatTheEast(realm);
  realm.Do("east", "shelter army=east-army");
  realm.Do("north", "hold");
  EXPECT_EQ(realm.Row("hexes", "0505"), "0505 | city | east | 0 | plains | ");
  realm.Begin();
  EXPECT_EQ(realm.Reserve("east"), 6000 + 200 + 100);
  EXPECT_EQ(realm.Try("east", "raise name=Relief at=0505 points=500"), "CONTESTED");
  EXPECT_EQ(realm.Try("east", "resupply army=east-army points=1"), "IN_BATTLE");
  realm.Close();
  EXPECT_EQ(realm.Cell("battles", "0505-turn-2", "status"), "to-play");
  realm.Rule("winner=north");
  EXPECT_EQ(realm.At("east-army"), "0604");
}

TEST(Shelter, TheWallsHold2000BetweenAllOfASidesArmies) {
  ConquestSetup start = Defeat({"0505 city east", "0604"}, 1500);
  start.armies.emplace_back("east guard 0505 1200");
  ConquestCampaign realm(start);
  BeatTheEast(realm);
  realm.Do("east", "shelter army=east-army");
  realm.Do("east", "shelter army=east-guard");
  EXPECT_EQ(realm.Points("east-guard"), 500);
  EXPECT_EQ(realm.Points("east-remnant"), 700);
}

TEST(Shelter, SavesAnArmyThatHasNoStepToTake) {
  ConquestCampaign realm(
      Defeat({"0505 town east", "0404 lake", "0405 lake", "0506 lake", "0604 lake", "0605 lake"}));
  BeatTheEast(realm);
  EXPECT_EQ(realm.Cell("armies", "east-army", "status"), "sheltering");
}

TEST(Advances, GoOneHexButNotIntoAnEnemyArmyAndExplore) {
  ConquestCampaign realm(Defeat({"0604"}));
  BeatTheEast(realm);
  EXPECT_EQ(realm.Try("east", "advance army=east-army to=0704"), "NO_ADVANCE");
  EXPECT_EQ(realm.Try("north", "advance army=north-army to=0604"), "ENEMY_ARMY");
  EXPECT_EQ(realm.Try("north", "advance army=north-army to=0507"), "TOO_FAR");
  realm.Do("north", "advance army=north-army to=0506", {21});
  EXPECT_EQ(realm.Phase(), "between-turns");
  EXPECT_EQ(realm.Row("hexes", "0506"), "0506 | hills | north | 35 |  | ");
  EXPECT_EQ(realm.Owner("0505"), "");
}

void DrawAt0505(ConquestCampaign& realm) {
  realm.March({"north-army 0505"});
  realm.Rule("winner=draw");
}

TEST(Slips, AreSecretAndOpenTogether) {
  ConquestCampaign realm(Defeat({"0604"}));
  DrawAt0505(realm);
  EXPECT_THAT(realm.Waiting(),
              ElementsAre("north: withdraw remain ready", "east: withdraw remain ready"));
  realm.Do("east", "withdraw army=east-army");
  realm.Do("east", "ready");
  EXPECT_THAT(realm.Kinds("north"), ElementsAre("readied"));
  EXPECT_EQ(realm.At("east-army"), "0505");
  realm.Do("north", "remain");
  realm.Do("north", "ready");
  EXPECT_EQ(realm.At("east-army"), "0604");
  EXPECT_EQ(realm.Owner("0505"), "north");
}

TEST(Slips, ToRemainReplacesAWithdrawal) {
  ConquestCampaign realm(Defeat({"0604"}));
  DrawAt0505(realm);
  realm.Do("north", "withdraw army=north-army");
  realm.Do("north", "remain");
  realm.Do("east", "withdraw army=east-army");
  realm.Close();
  EXPECT_EQ(realm.At("north-army"), "0505");
  EXPECT_EQ(realm.At("east-army"), "0604");
}

TEST(Slips, OneWithdrawsAWholeSide) {
  ConquestSetup start = Defeat({"0604"});
  start.armies.emplace_back("east guard 0505 500");
  ConquestCampaign realm(start);
  DrawAt0505(realm);
  realm.Do("east", "withdraw army=east-guard");
  realm.Close();
  EXPECT_EQ(realm.At("east-army"), "0604");
  EXPECT_EQ(realm.At("east-guard"), "0604");
}

TEST(Slips, IfBothWithdrawNeitherTakesTheHex) {
  ConquestCampaign realm(Defeat({"0604", "0404"}));
  DrawAt0505(realm);
  realm.Do("east", "withdraw army=east-army");
  realm.Do("north", "withdraw army=north-army");
  realm.Close();
  realm.Do("north", "retreat army=north-army to=0404");
  EXPECT_EQ(realm.At("east-army"), "0604");
  EXPECT_EQ(realm.Phase(), "between-turns");
  EXPECT_EQ(realm.Owner("0505"), "");
}

TEST(Slips, IfBothRemainTheyFightAgainNextTurn) {
  ConquestCampaign realm(Defeat({}));
  DrawAt0505(realm);
  realm.Close();
  EXPECT_EQ(realm.Phase(), "between-turns");
  realm.March({});
  EXPECT_EQ(realm.Cell("battles", "0505-turn-2", "status"), "to-play");
}

}  // namespace
}  // namespace muster::test
