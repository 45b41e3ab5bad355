// Spies, forced moves and missing heroes.

#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

// Chaos spends a turn on a spy for each roll.
void SendSpies(StormCampaign& war, const Faces& rolls) {
  war.Begin(3 * static_cast<int>(rolls.size()));
  for (const int roll : rolls) {
    war.Do("chaos", "spy");
    war.Do("chaos", "spy");
    war.Do("chaos", "spy", {roll});
  }
}

// Each side rolls 2 CP, and the Empire has the initiative.
void BeginLeanTurn(StormCampaign& war) { war.Do("referee", "begin-turn", {1, 1, 1, 1, 1, 6}); }

TEST(StormSpying, OneGivesTheEnemyACpAndTwoOrThreeTakeOneForATurn) {
  for (const auto& [roll, cp] : {std::pair{1, 3}, {2, 1}, {3, 1}}) {
    StormCampaign war;
    SendSpies(war, {roll});
    BeginLeanTurn(war);
    EXPECT_EQ(war.Cp("empire"), cp) << roll;
    EXPECT_EQ(war.Cp("chaos"), 2);
    war.PassAll();
    BeginLeanTurn(war);
    EXPECT_EQ(war.Cp("empire"), 2);
  }
}

TEST(StormSpying, NoSideFallsBelowZeroCp) {
  StormCampaign war;
  SendSpies(war, {2, 3, 2});
  BeginLeanTurn(war);
  EXPECT_EQ(war.Cp("empire"), 0);
  EXPECT_EQ(war.Go(), "chaos");
}

TEST(StormSpying, AHeroMissesOnlyTheTurnOfTheLastCp) {
  StormCampaign war;
  war.Begin(2);
  war.Do("chaos", "spy");
  war.Do("chaos", "spy");
  war.Put("swords-of-chaos", "altdorf");
  war.Begin(1);
  EXPECT_EQ(war.Try("chaos", "name-hero hero=Valten"), "NO_HERO_TO_NAME");
  war.Do("chaos", "spy", {6});
  EXPECT_THAT(war.Waiting(), ElementsAre("chaos: name-hero"));
  EXPECT_EQ(war.Try("empire", "name-hero hero=Archaon"), "NO_HERO_TO_NAME");
  EXPECT_EQ(war.Try("chaos", "name-hero hero=..."), "BAD_TEXT");
  war.Do("chaos", "name-hero hero=Valten");
  EXPECT_THAT(war.Sheet("empire"), Contains("assassination |  | Valten misses this battle"));
  war.Fight("altdorf", "draw");
  war.Do("chaos", "retreat army=swords-of-chaos to=nuln");

  war.AttackAltdorf();
  EXPECT_THAT(war.Sheet("empire"), Contains(HasSubstr("reikland")));
  EXPECT_THAT(war.Sheet("empire"), Not(Contains(HasSubstr("Valten"))));
}

TEST(StormSpying, WithNoBattleNoHeroNeedBeNamed) {
  StormCampaign war;
  SendSpies(war, {6});
  EXPECT_THAT(war.Waiting(), ElementsAre("referee: begin-turn"));
}

TEST(StormForcedMove, ComesFirstAndSpendsTheEnemysCp) {
  for (const int roll : {4, 5}) {
    StormCampaign war;
    SendSpies(war, {roll});
    BeginLeanTurn(war);
    EXPECT_THAT(war.Waiting(), ElementsAre("chaos: force-move pass"));
    EXPECT_EQ(war.Try("empire", "spy"), "FORCED_MOVE_FIRST");
    EXPECT_EQ(war.Try("empire", "pass"), "FORCED_MOVE_FIRST");
    war.Do("chaos", "force-move army=reikland to=nuln", {2});
    EXPECT_EQ(war.Army("reikland"), "nuln fit");
    EXPECT_EQ(war.Cp("empire"), 1);
    EXPECT_EQ(war.Cp("chaos"), 2);
    EXPECT_EQ(war.Go(), "empire");
    EXPECT_EQ(war.Try("chaos", "force-move army=reikland to=altdorf"), "NO_FORCED_MOVE");
  }
}

TEST(StormForcedMove, KeepsToTheUsualRules) {
  StormCampaign war;
  SendSpies(war, {4});
  BeginLeanTurn(war);
  EXPECT_EQ(war.Try("chaos", "force-move army=swords-of-chaos to=praag"), "NOT_AN_ENEMY");
  EXPECT_EQ(war.Try("chaos", "force-move army=reikland to=praag"), "NO_ROUTE");
  EXPECT_THAT(war.Choices("chaos", "force-move army=reikland", "to"),
              ElementsAre("marienburg, 1 enemy CP, 2+ (5/6)", "middenheim, NO_ROOM",
                          "nuln, 1 enemy CP, 2+ (5/6)", "talabheim, 1 enemy CP, 2+ (5/6)"));
  war.Do("chaos", "force-move army=reikland to=nuln", {1});
  EXPECT_EQ(war.Army("reikland"), "altdorf fit");
  EXPECT_EQ(war.Cp("empire"), 1);
}

TEST(StormForcedMove, MayBePassedUpWhichIsNoPassOfTheGo) {
  StormCampaign war;
  SendSpies(war, {4});
  BeginLeanTurn(war);
  war.Do("chaos", "pass");
  EXPECT_EQ(war.Cp("empire"), 2);
  war.Do("empire", "pass");
  EXPECT_EQ(war.Go(), "chaos");
}

TEST(StormForcedMove, LapsesWithNoCp) {
  StormCampaign war;
  SendSpies(war, {4, 2, 2});
  BeginLeanTurn(war);
  EXPECT_THAT(war.Kinds(), Contains("forced-move-lapsed"));
  EXPECT_EQ(war.Try("chaos", "spy"), "OK");
}

TEST(StormForcedMove, LapsesWithNoArmyThatCanMove) {
  StormCampaign war("", "rebuild_broken_cp=3");
  SendSpies(war, {4});
  war.Override("set-status army=reikland status=broken");
  war.Override("set-status army=middenlanders status=broken");
  BeginLeanTurn(war);
  EXPECT_THAT(war.Kinds(), Contains("forced-move-lapsed"));
  EXPECT_EQ(war.Cp("empire"), 2);
  EXPECT_EQ(war.Go(), "empire");
}

TEST(StormForcedMove, TheSideWithTheInitiativeMakesItsOwnFirst) {
  StormCampaign war("", "spy_cp=1");
  war.Begin(1, 1);
  war.Do("chaos", "spy", {4});
  war.Do("empire", "spy", {5});
  BeginLeanTurn(war);
  EXPECT_THAT(war.Waiting(), ElementsAre("empire: force-move pass"));
  war.Do("empire", "force-move army=swords-of-chaos to=praag", {3});
  EXPECT_THAT(war.Waiting(), ElementsAre("chaos: force-move pass"));
}

}  // namespace
}  // namespace muster::test
