// CP, initiative, rebuilding, the order of goes, and the turn's end.

#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

TEST(StormTurn, EachSideGetsAD3PlusOneAndItsBonuses) {
  StormCampaign war;
  war.Do("empire", "begin-turn", {1, 4, 3, 3, 2, 5});
  EXPECT_EQ(war.Cp("chaos"), 1 + 1 + 1);
  EXPECT_EQ(war.Cp("empire"), 3 + 1);
  EXPECT_EQ(war.Fact("cp:empire", "spectator"), "4");
  EXPECT_EQ(war.Go(), "empire");
}

TEST(StormTurn, DiceComeInTheRulebooksOrder) {
  StormCampaign war("weather");
  war.Give("chaos", {"marienburg", "altdorf"});
  war.Do("referee", "begin-turn", {3, 4, 2, 4, 3, 6, 1, 5, 5, 2, 1});
  EXPECT_THAT(war.Rolls(),
              ElementsAre("turn 1 / weather: 3 4", "turn 1 / cp / chaos: 2",
                          "turn 1 / bonus cp / altdorf: 4", "turn 1 / bonus cp / erengrad: 3",
                          "turn 1 / bonus cp / marienburg: 6", "turn 1 / cp / empire: 1",
                          "turn 1 / initiative / chaos / 1st try: 5",
                          "turn 1 / initiative / empire / 1st try: 5",
                          "turn 1 / initiative / chaos / 2nd try: 2",
                          "turn 1 / initiative / empire / 2nd try: 1"));
  EXPECT_EQ(war.Cp("chaos"), 2 + 1 + 2);
  EXPECT_EQ(war.Go(), "chaos");
}

TEST(StormTurn, WrongDiceAreRefused) {
  StormCampaign war;
  EXPECT_EQ(war.Try("referee", "begin-turn", {4, 1, 1, 1, 6, 1}), "IMPOSSIBLE_DIE");
  EXPECT_EQ(war.Try("referee", "begin-turn", {1, 1, 1, 1, 6, 6}), "TOO_FEW_DICE");
  EXPECT_EQ(war.Try("referee", "begin-turn", {1, 1, 1, 1, 6, 1, 1}), "TOO_MANY_DICE");
}

TEST(StormTurn, EachVerbKeepsToItsPhase) {
  StormCampaign war;
  EXPECT_EQ(war.Try("spectator", "begin-turn"), "SPECTATOR");
  const Answer early = war.Try("chaos", "spy");
  EXPECT_EQ(early, "WRONG_PHASE");
  EXPECT_EQ(early.rule, "Storm rules: The turn");
  EXPECT_EQ(early.hint, "muster do begin-turn");
  war.Begin(1);
  EXPECT_EQ(war.Try("chaos", "begin-turn").sentence, "turn 1 is in its spending phase");
  EXPECT_EQ(war.Try("chaos", "agree-size points=1500"), "WRONG_PHASE");
  EXPECT_EQ(war.Try("chaos", "rebuild army=swords-of-chaos"), "WRONG_PHASE");
}

TEST(StormTurn, ATerritoryServesFromTheTurnAfterItsCapture) {
  StormCampaign war;
  war.Begin(0, 1);
  war.Do("empire", "move army=reikland to=marienburg", {2});
  EXPECT_EQ(war.Territory("marienburg"), "empire DV0");
  war.Do("referee", "begin-turn", {1, 1, 1, 4, 4, 6, 1});
  EXPECT_EQ(war.Cp("empire"), 1 + 1 + 2);
}

TEST(StormTurn, SidesAlternateAndTwoPassesInARowEndTheSpending) {
  StormCampaign war;
  war.Begin(3, 3);
  const Answer early = war.Try("empire", "spy");
  EXPECT_EQ(early, "NOT_YOUR_GO");
  EXPECT_EQ(early.rule, "Storm rules: Spending");
  EXPECT_EQ(war.Try("empire", "pass"), "NOT_YOUR_GO");
  war.Do("chaos", "pass");
  war.Do("empire", "spy");
  war.Do("chaos", "spy");  // Its pass did not bar it.
  war.Do("empire", "pass");
  EXPECT_EQ(war.Phase(), "spending");
  war.Do("chaos", "pass");
  EXPECT_EQ(war.Phase(), "between-turns");
  EXPECT_EQ(war.Statement("cp:chaos").back(), "-2 Unspent CP expire");
  EXPECT_EQ(war.Cp("empire"), 0);
}

TEST(StormTurn, ASideThatCanOnlyPassDoesSoByItself) {
  StormCampaign war;
  war.Begin(2, 0);
  war.Do("chaos", "spy");
  EXPECT_THAT(war.Told(), HasSubstr("The Empire can only pass."));
  EXPECT_EQ(war.Go(), "chaos");
  war.Do("chaos", "spy");
  EXPECT_EQ(war.Phase(), "between-turns");
}

TEST(StormTurn, BothSidesMustAgreeANewSize) {
  StormCampaign war;
  war.Do("chaos", "agree-size points=1500");
  war.Do("chaos", "agree-size points=1500");
  war.Do("empire", "agree-size points=2500");
  EXPECT_EQ(war.Fact("army-size"), "2000");
  war.Do("chaos", "agree-size points=2500");
  EXPECT_EQ(war.Cell("armies", "reikland", "points"), "2500");
  war.Set("spy_cp=2");
  EXPECT_EQ(war.Fact("army-size"), "2500");
  war.Set("army_points=1000");
  EXPECT_EQ(war.Fact("army-size"), "1000");
}

TEST(StormRebuilding, IsCompulsoryAtOneCpIfDefeatedAndTwoIfBroken) {
  StormCampaign war;
  war.Override("set-status army=swords-of-chaos status=defeated");
  war.Override("set-status army=reikland status=broken");
  war.Override("set-status army=middenlanders status=defeated");
  war.Do("referee", "begin-turn", {3, 1, 2, 1, 6, 1});
  EXPECT_EQ(war.Cp("chaos"), 4 - 1);
  EXPECT_EQ(war.Cp("empire"), 3 - 2 - 1);
  EXPECT_EQ(war.Army("swords-of-chaos"), "erengrad fit");
  EXPECT_EQ(war.Army("reikland"), "altdorf fit");
  EXPECT_EQ(war.Army("middenlanders"), "middenheim fit");
  EXPECT_EQ(war.Go(), "chaos");
}

TEST(StormRebuilding, IsPaidInFullOrNotAtAll) {
  StormCampaign war("", "cp_plus=0");
  war.Override("set-status army=swords-of-chaos status=broken");
  war.Do("referee", "begin-turn", {1, 1, 1, 1, 6, 1});
  EXPECT_EQ(war.Army("swords-of-chaos"), "erengrad broken");
  EXPECT_EQ(war.Cp("chaos"), 1);
}

TEST(StormRebuilding, ASideThatCanAffordEitherButNotBothChooses) {
  StormCampaign war;
  war.Override("set-status army=swords-of-chaos status=broken");
  war.Override("set-status army=kurgan-horde status=defeated");
  war.Do("referee", "begin-turn", {1, 1, 1, 1, 6, 1});
  EXPECT_THAT(war.Waiting(), ElementsAre("chaos: rebuild"));
  EXPECT_THAT(war.Choices("chaos", "rebuild", "army"),
              ElementsAre("swords-of-chaos, 2 CP", "kurgan-horde, 1 CP"));
  EXPECT_EQ(war.Try("chaos", "spy"), "WRONG_PHASE");
  EXPECT_EQ(war.Try("chaos", "rebuild army=reikland"), "NOT_YOUR_ARMY");
  EXPECT_EQ(war.Try("empire", "rebuild army=reikland"), "NOTHING_TO_CHOOSE");

  const int64_t choosing = war.Head();
  war.Do("chaos", "rebuild army=kurgan-horde");
  EXPECT_EQ(war.Cp("chaos"), 1);
  EXPECT_EQ(war.Army("swords-of-chaos"), "erengrad broken");
  EXPECT_EQ(war.Go(), "chaos");

  war.RewindTo(choosing);
  war.Do("chaos", "rebuild army=swords-of-chaos");
  EXPECT_EQ(war.Cp("chaos"), 0);
  EXPECT_EQ(war.Army("kurgan-horde"), "karak-kadrin defeated");
}

TEST(StormRebuilding, AnArmyThatRetreatedToMiddenheimRebuildsFreeOnAThree) {
  for (const auto& [roll, cp_left] : {std::pair{3, 4}, {2, 2}}) {
    StormCampaign war;
    war.Put("middenlanders", "talabheim");
    war.AttackAltdorf();
    war.Fight("altdorf", "chaos");
    war.Do("empire", "retreat army=reikland to=middenheim", {1});
    ASSERT_EQ(war.Army("reikland"), "middenheim broken");
    war.Do("referee", "begin-turn", {1, 1, 1, 3, roll, 6, 1});
    EXPECT_EQ(war.Rolls().at(4), "turn 2 / free rebuild / middenheim: " + std::to_string(roll));
    EXPECT_EQ(war.Army("reikland"), "middenheim fit");
    EXPECT_EQ(war.Cp("empire"), cp_left);
  }
}

TEST(StormWinning, TenOfThirteenTerritoriesWinAtTheTurnsEnd) {
  StormCampaign war;
  war.Give("chaos",
           {"praag", "kislev", "talabheim", "hel-fenn", "drakenhof", "nuln", "marienburg"});
  war.Begin();
  EXPECT_EQ(war.Fact("territories:chaos"), "9");
  EXPECT_EQ(war.Ending(), "");

  war.Put("kurgan-horde", "vanhaldenschlosse");
  war.Begin(1);
  EXPECT_EQ(war.Ending(), "");
  war.Do("chaos", "pass");
  war.PassAll();
  EXPECT_EQ(war.Ending(), "chaos by territories");
  EXPECT_THAT(war.Told(), HasSubstr("Chaos wins the campaign, holding 10 of 13 territories."));
  EXPECT_THAT(war.Waiting(), IsEmpty());
  EXPECT_EQ(war.Try("empire", "begin-turn"), "ENDED");
}

TEST(StormWinning, TenTerritoriesInMidTurnAreNotEnough) {
  StormCampaign war;
  war.Begin(1);
  war.Give("chaos", {"praag", "kislev", "talabheim", "hel-fenn", "drakenhof", "nuln", "marienburg",
                     "middle-mountains"});
  EXPECT_EQ(war.Fact("territories:chaos"), "10");
  war.Give("empire", {"nuln"});
  war.PassAll();
  EXPECT_EQ(war.Ending(), "");
}

TEST(StormWinning, DestroyingBothEnemyArmiesWinsAtOnce) {
  StormCampaign war;
  war.Begin(2, 2);
  war.Override("set-status army=swords-of-chaos status=destroyed");
  EXPECT_EQ(war.Ending(), "");
  war.Override("set-status army=kurgan-horde status=destroyed");
  EXPECT_EQ(war.Ending(), "empire by annihilation");
}

TEST(StormWinning, LosingTheLastArmiesTogetherIsADraw) {
  StormCampaign war("reserves");
  war.Override("set-status army=kurgan-horde status=destroyed");
  war.Override("set-status army=middenlanders status=destroyed");
  war.AttackAltdorf();
  war.Do("chaos",
         "report battle=altdorf winner=chaos losses.0.army=reikland losses.0.points=2000 "
         "losses.1.army=swords-of-chaos losses.1.points=2000");
  war.Do("empire", "confirm battle=altdorf");
  EXPECT_EQ(war.Ending(), "draw by annihilation");
}

TEST(StormRebuilding, MiddenheimDoesNothingForAnArmyThatDidNotRetreatThere) {
  StormCampaign war;
  war.Override("set-status army=middenlanders status=broken");
  war.Do("referee", "begin-turn", {1, 1, 3, 1, 6, 1});
  EXPECT_EQ(war.Cp("empire"), 4 - 2);
}

}  // namespace
}  // namespace muster::test
