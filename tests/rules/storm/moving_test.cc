// Moving, free moves and capturing.

#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

TEST(StormMoving, AD6MustReachTheDifficultyAndAFailureStillCosts) {
  StormCampaign war;
  war.Begin(3);
  war.Do("chaos", "move army=swords-of-chaos to=praag", {2});
  EXPECT_EQ(war.Army("swords-of-chaos"), "erengrad fit");
  EXPECT_EQ(war.Cp("chaos"), 2);
  war.Do("chaos", "move army=swords-of-chaos to=kislev", {3});
  EXPECT_THAT(war.Rolls(), ElementsAre("turn 1 / move / swords-of-chaos / 2nd try: 3"));
  EXPECT_EQ(war.Army("swords-of-chaos"), "kislev fit");
  EXPECT_EQ(war.Cp("chaos"), 1);
}

TEST(StormMoving, AWrongOrderIsRefusedWithWhatToTry) {
  StormCampaign war;
  war.Begin(3);
  const Answer far = war.Try("chaos", "move army=swords-of-chaos to=nuln");
  EXPECT_EQ(far, "NO_ROUTE");
  EXPECT_EQ(far.hint, "kislev, middle-mountains or praag");
  const Answer slip = war.Try("chaos", "move army=swords-of-chaos to=prag");
  EXPECT_EQ(slip, "UNKNOWN_NAME");
  EXPECT_THAT(slip.hint, HasSubstr("praag"));
  EXPECT_EQ(war.Try("chaos", "move army=reikland to=nuln"), "NOT_YOUR_ARMY");
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos"), "MISSING_FIELD");
  EXPECT_EQ(war.Try("chaos", "move army='The Swords of Chaos' to='Middle Mountains'", {4}), "OK");
}

TEST(StormMoving, UnfitArmiesNeitherMoveNorCapture) {
  for (const std::string status : {"defeated", "broken"}) {
    StormCampaign war;
    war.Put("swords-of-chaos", "praag");
    war.Put("kurgan-horde", "hel-fenn");
    war.Begin(3);
    war.Override("set-status army=swords-of-chaos status=" + status);
    war.Override("set-status army=kurgan-horde status=" + status);
    EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=kislev"), "NOT_FIT");
    EXPECT_EQ(war.Try("chaos", "capture army=swords-of-chaos"), "NOT_FIT");
    war.PassAll();
    EXPECT_EQ(war.Territory("hel-fenn"), "unclaimed DV0");
  }
}

TEST(StormMoving, OnlyAltdorfAndErengradHaveRoomForTwo) {
  StormCampaign war;
  war.Put("kurgan-horde", "kislev");
  war.Begin(2, 2);
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=kislev"), "NO_ROOM");
  war.Do("chaos", "move army=kurgan-horde to=erengrad", {3});
  EXPECT_EQ(war.Try("empire", "move army=reikland to=middenheim"), "NO_ROOM");
  war.Do("empire", "move army=middenlanders to=altdorf", {3});
  EXPECT_EQ(war.Army("kurgan-horde"), "erengrad fit");
  EXPECT_EQ(war.Army("middenlanders"), "altdorf fit");
}

TEST(StormMoving, InEnemyTerritoryAnArmyCapturesOrGoesBack) {
  StormCampaign war;
  war.Give("empire", {"kislev"});
  war.Begin(4);
  war.Do("chaos", "move army=swords-of-chaos to=kislev", {3});
  EXPECT_THAT(war.Choices("chaos", "move army=swords-of-chaos", "to"),
              ElementsAre("erengrad, 1 CP, 3+ (4/6)", "karak-kadrin, MUST_CAPTURE",
                          "praag, MUST_CAPTURE", "talabheim, MUST_CAPTURE"));
  war.PassAll();
  war.Begin(4);
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=praag"), "MUST_CAPTURE");
  war.Do("chaos", "capture army=swords-of-chaos");
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=praag", {2}), "OK");
}

TEST(StormMoving, AnArmyThatMeetsTheEnemyStopsButTheOneItFoundMayLeave) {
  StormCampaign war;
  war.Put("reikland", "praag");
  war.Begin(2, 1);
  war.Do("chaos", "move army=swords-of-chaos to=praag", {3});
  war.Do("empire", "move army=reikland to=kislev", {2});
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=erengrad"), "HALTED");
  war.PassAll();
  EXPECT_THAT(war.Rows("battles"), IsEmpty());
  war.Begin(1);
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=erengrad", {3}), "OK");
}

TEST(StormMoving, OnlyItsOwnerEntersAndLeavesMiddenheimInOneTurn) {
  StormCampaign war;
  war.Put("middenlanders", "nuln");
  war.Put("swords-of-chaos", "marienburg");
  war.Begin(2, 2);
  war.Do("chaos", "pass");
  war.Do("empire", "move army=reikland to=middenheim", {3});
  war.Do("chaos", "pass");
  war.Do("empire", "move army=reikland to=altdorf", {3});
  war.Do("chaos", "move army=swords-of-chaos to=middenheim", {3});
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=marienburg"), "WAY_BARRED");
  war.PassAll();
  war.Begin(1);
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=marienburg", {3}), "OK");
}

TEST(StormFreeMove, CostsNeitherACpNorTheGo) {
  for (const auto& [from, needs] : {std::pair{"talabheim", 2}, {"middle-mountains", 4}}) {
    StormCampaign war;
    war.Put("swords-of-chaos", from);
    war.Begin(1, 1);
    const int64_t before = war.Head();
    war.Do("chaos", "move army=swords-of-chaos to=middenheim free=true", {needs, 4});
    EXPECT_EQ(war.Army("swords-of-chaos"), "middenheim fit");
    EXPECT_EQ(war.Cp("chaos"), 1);
    EXPECT_EQ(war.Go(), "chaos");

    war.RewindTo(before);
    war.Do("referee for chaos", "move army=swords-of-chaos to=middenheim free=true", {needs - 1});
    EXPECT_EQ(war.Cell("armies", "swords-of-chaos", "at"), from);
    EXPECT_EQ(war.Cp("chaos"), 1);
    EXPECT_EQ(war.Go(), "chaos");
  }
}

TEST(StormFreeMove, StillNeedsTheRouteRollAndIsTriedOnceATurn) {
  StormCampaign war;
  war.Put("swords-of-chaos", "talabheim");
  war.Begin(2);
  war.Do("chaos", "move army=swords-of-chaos to=kislev free=true", {2, 2});
  EXPECT_EQ(war.Army("swords-of-chaos"), "talabheim fit");
  EXPECT_EQ(war.Cp("chaos"), 2);
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=kislev free=true"), "NO_FREE_MOVE");
  war.Do("chaos", "move army=swords-of-chaos to=kislev", {1});
  EXPECT_EQ(war.Cp("chaos"), 1);
  war.PassAll();

  war.Begin(0);  // A side with no CP is still asked, since it can do more than pass.
  EXPECT_THAT(war.Choices("chaos", "move army=swords-of-chaos", "to"),
              Contains("kislev, free on 2+, 3+ (4/6)"));
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=kislev"), "NO_CP");
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=kislev free=true", {2, 3}), "OK");
}

TEST(StormFreeMove, OneMayFollowAnother) {
  StormCampaign war;
  war.Put("swords-of-chaos", "middle-mountains");
  war.Begin(1, 1);
  war.Do("chaos", "move army=swords-of-chaos to=talabheim free=true", {4, 4});
  war.Do("chaos", "move army=swords-of-chaos to=kislev free=true", {2, 3});
  EXPECT_EQ(war.Army("swords-of-chaos"), "kislev fit");
  EXPECT_EQ(war.Cp("chaos"), 1);
}

TEST(StormFreeMove, IsNotForTheEnemyNorInTheTurnOfACapture) {
  constexpr char kFree[] = "move army=swords-of-chaos to=kislev free=true";
  StormCampaign war;
  war.Give("empire", {"talabheim"});
  war.Put("swords-of-chaos", "talabheim");
  war.Begin(2);
  EXPECT_EQ(war.Try("chaos", "move army=kurgan-horde to=kislev free=true"), "NO_FREE_MOVE");
  EXPECT_EQ(war.Try("chaos", kFree), "NO_FREE_MOVE");
  war.Do("chaos", "capture army=swords-of-chaos");
  EXPECT_EQ(war.Try("chaos", kFree), "NO_FREE_MOVE");
  war.PassAll();
  war.Begin(1);
  EXPECT_EQ(war.Try("chaos", kFree, {2, 3}), "OK");
}

TEST(StormCapturing, ThreeCpMoveCaptureAndMoveOn) {
  StormCampaign war;
  war.Begin(3, 1);
  war.Do("chaos", "move army=swords-of-chaos to=praag", {3});
  war.Do("empire", "pass");
  war.Do("chaos", "capture army=swords-of-chaos");
  war.Do("empire", "pass");
  war.Do("chaos", "move army=swords-of-chaos to=kislev", {2});
  EXPECT_EQ(war.Cp("chaos"), 0);
  EXPECT_EQ(war.Territory("praag"), "chaos DV0");
  EXPECT_EQ(war.Army("swords-of-chaos"), "kislev fit");
}

TEST(StormCapturing, DV0FallsToAnArmyThatEndsTheTurnThereAndNotToOneThatPasses) {
  StormCampaign war;
  war.Put("swords-of-chaos", "praag");
  war.Begin(3);
  war.Do("chaos", "move army=kurgan-horde to=hel-fenn", {4});
  EXPECT_EQ(war.Try("chaos", "capture army=kurgan-horde"), "CANNOT_CAPTURE");
  war.Do("chaos", "move army=kurgan-horde to=vanhaldenschlosse", {5});
  EXPECT_EQ(war.Territory("vanhaldenschlosse"), "unclaimed DV0");
  war.PassAll();
  EXPECT_EQ(war.Territory("vanhaldenschlosse"), "chaos DV0");
  EXPECT_EQ(war.Territory("hel-fenn"), "unclaimed DV0");
  EXPECT_EQ(war.Territory("praag"), "unclaimed DV1");
}

TEST(StormCapturing, AnEnemysDV0CostsNoCpButUsesTheGo) {
  StormCampaign war;
  war.Give("empire", {"hel-fenn"});
  war.Put("kurgan-horde", "hel-fenn");
  war.Begin(0, 1);
  EXPECT_THAT(war.Choices("chaos", "capture", "army"),
              ElementsAre("swords-of-chaos, CANNOT_CAPTURE", "kurgan-horde, 0 CP"));
  war.Do("chaos", "capture army=kurgan-horde");
  EXPECT_EQ(war.Territory("hel-fenn"), "chaos DV0");
  EXPECT_EQ(war.Go(), "empire");
}

TEST(StormCapturing, IsRefusedWhileAnEnemyArmyIsThere) {
  StormCampaign war;
  war.Put("swords-of-chaos", "altdorf");
  war.Begin(2);
  EXPECT_EQ(war.Try("chaos", "capture army=swords-of-chaos").sentence,
            "Altdorf holds an enemy army");
}

TEST(StormCapturing, SpansTurnsAndMustReachTheDVAtThatTime) {
  StormCampaign war;
  war.Give("empire", {"praag"});
  war.Override("set-defence territory=praag defence=2");
  war.Put("swords-of-chaos", "praag");
  war.Set("storm.kinds.settlement.fortified_to=3");
  war.Begin(1, 1);
  war.Do("chaos", "capture army=swords-of-chaos");
  war.Do("empire", "fortify territory=praag");
  war.Begin(2);
  war.Do("chaos", "capture army=swords-of-chaos");
  EXPECT_EQ(war.Territory("praag"), "empire DV3");
  war.Do("chaos", "capture army=swords-of-chaos");
  EXPECT_EQ(war.Territory("praag"), "chaos DV2");
}

TEST(StormCapturing, ProgressIsLostWhenTheArmyLeaves) {
  StormCampaign war;
  war.Put("kurgan-horde", "drakenhof");
  war.Begin(6);
  war.Do("chaos", "capture army=kurgan-horde");
  war.Do("chaos", "move army=kurgan-horde to=hel-fenn", {1});
  EXPECT_THAT(war.Rows("works"), ElementsAre("chaos | capture | drakenhof |  | kurgan-horde | 1"));
  war.Do("chaos", "move army=kurgan-horde to=hel-fenn", {4});
  war.Do("chaos", "move army=kurgan-horde to=drakenhof", {4});
  war.Do("chaos", "capture army=kurgan-horde");
  EXPECT_EQ(war.Territory("drakenhof"), "unclaimed DV2");
}

TEST(StormCapturing, ProgressIsLostWhenTheArmyIsBeaten) {
  StormCampaign war;
  war.Put("kurgan-horde", "drakenhof");
  war.Put("reikland", "vanhaldenschlosse");
  war.Begin(1, 1);
  war.Do("chaos", "capture army=kurgan-horde");
  war.Do("empire", "move army=reikland to=drakenhof", {3});
  EXPECT_EQ(war.Rows("works").size(), 1);
  war.Fight("drakenhof-turn-1", "empire");
  EXPECT_THAT(war.Rows("works"), IsEmpty());
}

TEST(StormFreeMove, BreaksARunOfPasses) {
  StormCampaign war;
  war.Put("reikland", "talabheim");
  war.Begin(1, 1);
  war.Do("chaos", "pass");
  war.Do("empire", "move army=reikland to=kislev free=true", {2, 3});
  war.Do("empire", "pass");
  EXPECT_THAT(war.Waiting(), ElementsAre(HasSubstr("chaos: move")));
}

}  // namespace
}  // namespace muster::test
