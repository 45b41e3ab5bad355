// Battle sheets, allies, and what a result does to the map.

#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

// The Swords of Chaos attack Altdorf, where Reikland are left in this state.
void AttackUnfitAltdorf(StormCampaign& war, const std::string& status = "defeated") {
  war.Put("swords-of-chaos", "altdorf");
  war.Begin(1);
  war.Override("set-status army=reikland status=" + status);
  war.PassAll();
}

TEST(StormBattles, TheWinnerTakesTheTerritoryAndTheLoserIsDefeated) {
  StormCampaign war;
  war.AttackAltdorf();
  EXPECT_THAT(war.Waiting(), ElementsAre("chaos: report", "empire: report"));
  war.Fight("altdorf", "chaos");
  EXPECT_EQ(war.Territory("altdorf"), "chaos DV0");
  EXPECT_EQ(war.Army("reikland"), "altdorf defeated");
  EXPECT_THAT(war.Waiting(), ElementsAre("empire: retreat"));
}

TEST(StormBattles, ASuccessfulDefenceKeepsItsDV) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Fight("altdorf", "empire");
  EXPECT_EQ(war.Territory("altdorf"), "empire DV1");
  EXPECT_EQ(war.Army("swords-of-chaos"), "altdorf defeated");
}

TEST(StormBattles, ADefenderThatWinsOnUnclaimedGroundTakesIt) {
  StormCampaign war;
  war.Put("reikland", "praag");
  war.Begin(1);
  war.Do("chaos", "move army=swords-of-chaos to=praag", {3});
  war.Fight("praag", "empire");
  EXPECT_EQ(war.Territory("praag"), "empire DV0");
}

TEST(StormBattles, TwoAgainstOneIsOneBattleAndTheFirstEntryBeganIt) {
  StormCampaign war;
  war.Put("swords-of-chaos", "nuln");
  war.Begin(1, 1);
  war.Do("chaos", "move army=swords-of-chaos to=altdorf", {2});
  war.Do("empire", "move army=middenlanders to=altdorf", {3});
  EXPECT_EQ(war.Rows("battles").size(), 1);
  EXPECT_THAT(war.Sheet("empire"), Contains("middenlanders | 2000 | Defending"));
  war.Fight("altdorf", "draw");
  EXPECT_THAT(war.Waiting(), ElementsAre("chaos: retreat"));
}

TEST(StormBattles, MayBeReportedInAnyOrderButTakeEffectInTheOrderTheyArose) {
  StormCampaign war;
  war.Put("swords-of-chaos", "marienburg");
  war.Put("kurgan-horde", "nuln");
  war.Begin(2);
  war.Do("chaos", "move army=swords-of-chaos to=middenheim", {3});
  war.Do("chaos", "move army=kurgan-horde to=altdorf", {2});
  war.Fight("altdorf", "chaos");
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "status"), "decided");
  EXPECT_EQ(war.Territory("altdorf"), "empire DV1");
  EXPECT_EQ(war.Try("empire", "report battle=altdorf winner=empire"), "BATTLE_DECIDED");

  war.Fight("middenheim", "chaos");
  EXPECT_EQ(war.Territory("altdorf"), "empire DV1");  // The first retreat comes first.
  war.Do("empire", "retreat army=middenlanders to=talabheim", {3});
  EXPECT_EQ(war.Territory("altdorf"), "chaos DV0");
  EXPECT_THAT(war.Choices("empire", "retreat army=reikland", "to"),
              ElementsAre("marienburg, 2+ (5/6)", "nuln, 2+ (5/6)"));
}

TEST(StormSheets, ListPointsAndTheSpecialsThatApply) {
  StormCampaign war;
  war.Give("chaos", {"drakenhof"});
  war.Give("empire", {"marienburg", "nuln"});
  war.AttackAltdorf();
  EXPECT_THAT(
      war.Sheet("chaos"),
      ElementsAre(
          "swords-of-chaos | 2000 | Attacking",
          "special |  | Drakenhof Castle: May take one more wizard or runesmith, without equipment",
          "special |  | Karak Kadrin: A free magic weapon for one unit, in one of its armies"));
  EXPECT_THAT(war.Sheet("empire"),
              ElementsAre("reikland | 2000 | Defending",
                          "special |  | Altdorf: A free wizard, beyond the limit",
                          "special |  | Marienburg: May buy one Dogs of War unit"));
}

TEST(StormSheets, AltdorfsWizardIsOnlyForAnEmpireThatOwnsIt) {
  StormCampaign war;
  war.Give("chaos", {"altdorf"});
  war.Put("reikland", "nuln");
  war.Put("swords-of-chaos", "altdorf");
  war.Put("reikland", "altdorf");
  war.Begin();
  EXPECT_THAT(war.Sheet("chaos"),
              ElementsAre("swords-of-chaos | 2000 | Defending", HasSubstr("Karak Kadrin")));
  EXPECT_THAT(war.Sheet("empire"), ElementsAre("reikland | 2000 | Attacking"));
}

TEST(StormSheets, NulnsCannonAreForAnyOwnerAttackedThere) {
  for (const bool attacked : {true, false}) {
    StormCampaign war;
    war.Give("chaos", {"nuln"});
    war.Put(attacked ? "swords-of-chaos" : "reikland", "nuln");
    war.Put(attacked ? "reikland" : "swords-of-chaos", "nuln");
    war.Begin();
    EXPECT_EQ(testing::Value(war.Sheet("chaos"), Contains(HasSubstr("cannon"))), attacked);
    EXPECT_THAT(war.Sheet("empire"), Not(Contains(HasSubstr("cannon"))));
  }
}

TEST(StormSheets, ATerritoryTakenThisTurnGivesNothingYet) {
  StormCampaign war;
  war.Give("empire", {"marienburg"});
  war.Put("kurgan-horde", "marienburg");
  war.Put("swords-of-chaos", "altdorf");
  war.Begin();
  war.Do("chaos", "capture army=kurgan-horde");
  EXPECT_THAT(war.Sheet("chaos"), ElementsAre(HasSubstr("Attacking"), HasSubstr("Karak Kadrin")));
  EXPECT_THAT(war.Sheet("empire"), Not(Contains(HasSubstr("Dogs of War"))));
}

TEST(StormAllies, EachSideFieldsOneOfItsOwnOnceATurn) {
  StormCampaign war;
  war.Put("kurgan-horde", "middenheim");
  war.AttackAltdorf();
  EXPECT_THAT(war.Choices("chaos", "field-ally", "ally"),
              ElementsAre("belakors-daemons", "skaven", "dark-elves", "grimgors-ardboyz"));
  EXPECT_THAT(war.Choices("empire", "field-ally", "ally"),
              ElementsAre("dwarf-slayers", "bretonnians", "high-elves", "kislev"));
  EXPECT_EQ(war.Try("chaos", "field-ally battle=altdorf ally=kislev"), "NOT_YOUR_ALLY");
  war.Do("chaos", "field-ally battle=altdorf ally=skaven");
  EXPECT_EQ(war.Told(), "Chaos fields Skaven in the battle at Altdorf.");
  EXPECT_THAT(war.Rows("sheets"), Contains(HasSubstr("Skaven")).Times(1));
  EXPECT_EQ(war.Try("chaos", "field-ally battle=middenheim ally=dark-elves"), "ALLY_USED");
  war.Do("chaos", "report battle=altdorf winner=chaos");
  EXPECT_EQ(war.Try("empire", "field-ally battle=altdorf ally=kislev"), "BATTLE_BEGUN");
  EXPECT_EQ(war.Try("empire", "field-ally battle=middenheim ally=kislev"), "OK");
}

TEST(StormAllies, TheArmyBearsTheLossesAndNextTurnMayHaveAnAllyAgain) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("chaos", "field-ally battle=altdorf ally=skaven");
  war.Do("referee",
         "rule battle=altdorf winner=draw losses.0.army=swords-of-chaos losses.0.points=300");
  EXPECT_EQ(war.Balance("army:swords-of-chaos"), 1700);
  war.Do("chaos", "retreat army=swords-of-chaos to=nuln");
  war.AttackAltdorf();
  EXPECT_EQ(war.Try("chaos", "field-ally battle=altdorf ally=skaven"), "OK");
}

TEST(StormUnfitDefender, ALastArmyThatDrawsIsDestroyedAndTheCampaignEnds) {
  StormCampaign war("", "army_points=2001");
  war.Override("set-status army=middenlanders status=destroyed");
  AttackUnfitAltdorf(war);
  EXPECT_EQ(war.Sheet("empire").at(0),
            "reikland | 1000 | Defeated: breaks only if its general dies, ignores command "
            "penalties for casualties, and is destroyed unless it wins");
  war.Fight("altdorf", "draw");
  EXPECT_EQ(war.Army("reikland"), "destroyed");
  EXPECT_EQ(war.Ending(), "chaos by annihilation");
}

TEST(StormUnfitDefender, UnlessItWinsTheAttackerTakesTheTerritory) {
  for (const std::string winner : {"chaos", "draw"}) {
    StormCampaign war;
    AttackUnfitAltdorf(war, "broken");
    war.Fight("altdorf", winner);
    EXPECT_EQ(war.Army("reikland"), "destroyed");
    EXPECT_EQ(war.Army("swords-of-chaos"), "altdorf fit");
    EXPECT_EQ(war.Territory("altdorf"), "chaos DV0");
    war.Begin(0, 1);
    EXPECT_EQ(war.Try("empire", "move army=reikland to=nuln"), "ARMY_DESTROYED");
  }
}

TEST(StormUnfitDefender, IsRestoredFreeByAWin) {
  StormCampaign war;
  AttackUnfitAltdorf(war, "broken");
  war.Fight("altdorf", "empire");
  EXPECT_EQ(war.Army("reikland"), "altdorf fit");
  EXPECT_EQ(war.Army("swords-of-chaos"), "altdorf defeated");
}

TEST(StormUnfitDefender, BesideAFitArmyOnlyItsOwnShareIsLimited) {
  StormCampaign war;
  war.Put("middenlanders", "altdorf");
  AttackUnfitAltdorf(war);
  EXPECT_THAT(war.Sheet("empire"), Contains(HasSubstr("reikland | 1000 |")));
  EXPECT_THAT(war.Sheet("empire"), Contains("middenlanders | 2000 | Defending"));
  war.Fight("altdorf", "draw");
  EXPECT_EQ(war.Army("reikland"), "destroyed");
  EXPECT_EQ(war.Territory("altdorf"), "empire DV1");
  EXPECT_THAT(war.Waiting(), ElementsAre("chaos: retreat"));
}

TEST(StormUnfitDefender, WithReservesFieldsNoMoreThanItHas) {
  StormCampaign war("reserves");
  war.SetBalance("army:reikland", 700);
  AttackUnfitAltdorf(war);
  EXPECT_THAT(war.Sheet("empire").at(0), HasSubstr("reikland | 700 |"));
  war.Fight("altdorf", "chaos");
  EXPECT_EQ(war.Statement("army:reikland").back(), "-700 Destroyed");
}

TEST(StormBattles, AnAttackerStaysIfADrawLeavesNoDefender) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("referee", "rule battle=altdorf winner=draw losses.0.army=reikland losses.0.points=2000");
  EXPECT_EQ(war.Army("swords-of-chaos"), "altdorf fit");
  EXPECT_EQ(war.Territory("altdorf"), "empire DV1");
}

}  // namespace
}  // namespace muster::test
