// Raising, moving, merging, splitting and resupplying armies, and their special characters.

#include "absl/strings/str_cat.h"
#include "rules/conquest/fixture.h"

namespace muster::test {
namespace {

TEST(ConquestArmies, AreRaisedWithinTwoHexesOfAnOwnedCityOrCastle) {
  ConquestCampaign realm({.hexes = {"0103 plains north", "0104 town north", "0707 castle north",
                                    "0709 plains north", "1203 plains north"}});
  realm.Begin();
  EXPECT_EQ(realm.Try("north", "raise name=A at=0103 points=500"), "OK");
  EXPECT_EQ(realm.Try("north", "raise name=B at=0709 points=500 cavalry=true"), "OK");
  EXPECT_EQ(realm.Try("north", "raise name=C at=0104 points=500"), "TOO_FAR");
  EXPECT_EQ(realm.Try("north", "raise name=D at=1203 points=500"), "TOO_FAR");
  EXPECT_EQ(realm.Try("north", "raise name=E at=0102 points=500"), "NOT_YOUR_HEX");
  const int64_t reserve = realm.Reserve("north");
  realm.Close();
  EXPECT_EQ(realm.Reserve("north"), reserve - 1000);
  EXPECT_EQ(realm.Row("armies", "north-b"), "north-b | north | 0709 | fit | 500 | 500 | yes");
}

TEST(ConquestArmies, BothPartsOfASplitKeep500) {
  ConquestCampaign realm({.hexes = {"0102"}});
  realm.Begin();
  const std::string split = "split army=north-army name=Van points=";
  EXPECT_EQ(realm.Try("north", split + "499"), "ARMY_TOO_SMALL");
  EXPECT_EQ(realm.Try("north", split + "2501"), "ARMY_TOO_SMALL");
  realm.Do("north", split + "2500");
  realm.Move("north-van", "0102");
  realm.Close();
  EXPECT_EQ(realm.Points("north-army"), 500);
  EXPECT_EQ(realm.Row("armies", "north-van"), "north-van | north | 0102 | fit | 2500 | 2500 | no");
}

TEST(ConquestArmies, MergeOnlyInOneHexAndKeepTheirCavalry) {
  ConquestCampaign realm(
      {.armies = {"north a 0505 600 cavalry", "north b 0505 700", "north c 0504 800"}});
  realm.Begin();
  EXPECT_EQ(realm.Try("north", "merge army=north-c into=north-b"), "NOT_TOGETHER");
  realm.Do("north", "merge army=north-a into=north-b");
  realm.Close();
  EXPECT_EQ(realm.At("north-a"), "absent");
  EXPECT_EQ(realm.Row("armies", "north-b"), "north-b | north | 0505 | fit | 1300 | 1300 | yes");
}

TEST(ConquestArmies, OwnWhereTheyEndATurnUntilAnotherDoes) {
  ConquestCampaign realm(
      {.hexes = {"0505"}, .armies = {"north army 0504 1000", "east army 0506 1000"}});
  realm.March({"north-army 0505"});
  realm.March({"north-army 0504"});
  EXPECT_EQ(realm.Owner("0505"), "north");
  realm.March({"east-army 0505"});
  EXPECT_EQ(realm.Owner("0505"), "north");
  realm.Do("north", "remain");
  realm.Do("north", "ready");
  EXPECT_EQ(realm.Owner("0505"), "east");
}

TEST(ConquestArmies, ARemnantSurvivesAndIsRestoredNextTurnInAnOwnedHex) {
  ConquestCampaign realm({.hexes = {"0505", "0604 plains east"},
                          .armies = {"north army 0505 3000", "east army 0505 1500"}});
  realm.March({});
  realm.Rule("winner=north losses.0.army=east-army losses.0.points=1100");
  EXPECT_EQ(realm.Points("east-army"), 400);
  const std::string resupply = "resupply army=east-army points=1100";
  EXPECT_EQ(realm.Try("east", resupply), "WRONG_PHASE");
  realm.Do("north", "hold");
  realm.Override("set-owner hex=0604");
  realm.Begin();
  EXPECT_EQ(realm.Try("east", resupply), "NOT_YOUR_TERRITORY");
  realm.Override("set-owner hex=0604 owner=east");
  realm.Do("east", resupply);
  const int64_t reserve = realm.Reserve("east");
  realm.Close();
  EXPECT_EQ(realm.Points("east-army"), 1500);
  EXPECT_EQ(realm.Reserve("east"), reserve - 1100);
}

TEST(ConquestArmies, ThatSwapHexesMeetInOneByADie) {
  for (const auto& [roll, hex] : {std::pair{3, "0504"}, {4, "0505"}}) {
    ConquestCampaign realm({.armies = {"north army 0504 1000", "east army 0505 1000"}});
    realm.March({"north-army 0505", "east-army 0504"}, {roll});
    EXPECT_EQ(realm.At("north-army"), hex);
    EXPECT_EQ(realm.At("east-army"), hex);
    EXPECT_EQ(realm.Cell("battles", absl::StrCat(hex, "-turn-1"), "status"), "to-play");
  }
}

TEST(ConquestArmies, MoveAtOnceSoAPursuerFindsNoOne) {
  ConquestCampaign realm(
      {.hexes = {"0506"}, .armies = {"north army 0504 1000", "east army 0505 1000"}});
  realm.March({"north-army 0505", "east-army 0506"});
  EXPECT_THAT(realm.Rows("battles"), IsEmpty());
  EXPECT_EQ(realm.Owner("0505"), "north");
}

TEST(ConquestArmies, ALongerMoveStopsAtAnEnemy) {
  ConquestCampaign realm(
      {.armies = {"north army 0504 1000", "east army 0505 1000"}, .settings = "hexes_per_turn=2"});
  realm.March({"north-army 0506"});
  EXPECT_EQ(realm.At("north-army"), "0505");
  EXPECT_EQ(realm.Row("hexes", "0506"), "absent");
}

// Morwen is bought for the North's army, which then meets the East's at 0505.
void BringMorwenToBattle(ConquestCampaign& realm) {
  realm.Begin();
  realm.Do("north", "hire army=north-army name=Morwen points=300");
  realm.Move("east-army", "0505");
  realm.Close();
}

ConquestSetup MorwensWar(const std::string& modules = "") {
  return {.hexes = {"0505 plains north", "0604"},
          .armies = {"north army 0505 1000", "north guard 0101 1000", "east army 0506 1000"},
          .modules = modules};
}

TEST(SpecialCharacters, CostPointsAndAreSecret) {
  ConquestCampaign realm(MorwensWar());
  BringMorwenToBattle(realm);
  EXPECT_EQ(realm.Points("north-army"), 1300);
  EXPECT_EQ(realm.Reserve("north"), 6125 - 300);
  EXPECT_THAT(realm.Rows("characters", "north"),
              ElementsAre("morwen | north | north-army | 300 | fit"));
  EXPECT_THAT(realm.Rows("characters", "east"), IsEmpty());
  EXPECT_THAT(realm.Told("east"), Not(HasSubstr("Morwen")));
}

TEST(SpecialCharacters, DieOnOneOrTwoAndNoOneMayBuyThemAgain) {
  ConquestCampaign realm(MorwensWar());
  BringMorwenToBattle(realm);
  realm.Do("north", "character-fell name=morwen", {2});
  EXPECT_EQ(realm.Try("north", "character-fell name=morwen", {6}), "ALREADY_FELL");
  realm.Rule("winner=north losses.0.army=north-army losses.0.points=300");
  realm.Do("north", "hold");
  realm.Begin();
  EXPECT_EQ(realm.Try("north", "hire army=north-army name=Morwen points=300"), "CHARACTER_DEAD");
  EXPECT_EQ(realm.Try("west", "hire army=west-army name=MORWEN points=300"), "CHARACTER_DEAD");
}

TEST(SpecialCharacters, OtherwiseAreBoughtBackIntoTheSameArmy) {
  ConquestCampaign realm(MorwensWar());
  BringMorwenToBattle(realm);
  realm.Do("north", "character-fell name=morwen", {3});
  realm.Rule("winner=north losses.0.army=north-army losses.0.points=300");
  realm.Do("north", "hold");
  realm.Begin();
  const std::string hire = "hire name=Morwen points=300 army=";
  EXPECT_EQ(realm.Try("north", hire + "north-guard"), "OTHER_ARMY");
  EXPECT_EQ(realm.Try("north", hire + "north-army included=true"), "MUST_PAY");
  realm.Do("north", hire + "north-army");
  realm.Close();
  EXPECT_EQ(realm.Points("north-army"), 1300);
  EXPECT_EQ(realm.Try("north", "character-fell name=morwen", {1}), "NOT_IN_BATTLE");
}

TEST(SpecialCharacters, OneWhoseArmyWasDestroyedCanRollInALaterTurn) {
  ConquestCampaign realm(MorwensWar());
  BringMorwenToBattle(realm);
  realm.Rule("winner=east losses.0.army=north-army losses.0.points=1300");
  realm.Do("east", "hold");
  realm.Begin();
  realm.Do("north", "character-fell name=morwen", {3});
  EXPECT_EQ(realm.Try("north", "hire army=north-guard name=Morwen points=300"), "OK");
}

TEST(SpecialCharacters, OneWhoRolledLateCanFallAgainInThatTurn) {
  ConquestCampaign realm(
      {.armies = {"north army 0707 1000", "north guard 0101 1000", "east army 0102 1000"}});
  realm.Begin();
  realm.Do("north", "hire army=north-army name=Morwen points=300 included=true");
  realm.Close();
  realm.Adjust("army:north-army", -1000);
  realm.Begin();
  realm.Do("north", "character-fell name=morwen", {3});
  realm.Do("north", "hire army=north-guard name=Morwen points=300");
  realm.Move("east-army", "0101");
  realm.Close();
  realm.Do("north", "character-fell name=morwen", {1});
  EXPECT_EQ(realm.Cell("characters", "morwen", "status"), "dead");
}

TEST(SpecialCharacters, OneAlreadyPaidForCostsNothingMore) {
  ConquestCampaign realm;
  realm.Begin();
  realm.Do("north", "hire army=north-army name=Morwen points=300 included=true");
  EXPECT_EQ(realm.Try("north", "hire army=north-army name=Morwen points=300"), "ALREADY_HIRED");
  realm.Close();
  EXPECT_EQ(realm.Points("north-army"), 3000);
  EXPECT_EQ(realm.Reserve("north"), 6100);
}

TEST(SpecialCharacters, TheirRollStandsInForACasualtyRollAndStartsNoTimer) {
  for (const auto& [roll, status] : {std::pair{2, "dead"}, {3, "fallen"}}) {
    ConquestCampaign realm(MorwensWar("casualties"));
    BringMorwenToBattle(realm);
    realm.Close();
    realm.Do("north",
             "report battle=0505 winner=north fallen.0.unit=Morwen fallen.0.models=1 "
             "fallen.0.cost=300");
    realm.Do("referee for east", "confirm battle=0505", {roll});
    EXPECT_THAT(realm.Rows("characters"), ElementsAre(HasSubstr(status)));
    EXPECT_THAT(realm.Rows("replacements"), IsEmpty());
    EXPECT_EQ(realm.Points("north-army"), 1000);
  }
}

}  // namespace
}  // namespace muster::test
