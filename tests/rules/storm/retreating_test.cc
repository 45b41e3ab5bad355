// Where a beaten army goes, and in what state.

#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

// Reikland stand in a territory and are attacked there by the Swords of Chaos.
void CatchReikland(StormCampaign& war, const std::string& territory) {
  war.Put("reikland", territory);
  war.Put("swords-of-chaos", territory);
  war.Begin();
  war.PassAll();
}

TEST(StormRetreat, TheOwnerBreaksTiesAmongTheNearestRefuges) {
  StormCampaign war;
  war.AttackAltdorf();
  EXPECT_EQ(war.Try("empire", "retreat army=reikland to=nuln"), "NO_RETREAT");
  war.Fight("altdorf", "chaos");
  EXPECT_THAT(war.Choices("empire", "retreat army=reikland", "to"),
              ElementsAre("marienburg, 2+ (5/6)", "nuln, 2+ (5/6)", "talabheim, 2+ (5/6)"));
  EXPECT_EQ(war.Try("chaos", "retreat army=reikland to=nuln"), "NO_RETREAT");
  EXPECT_EQ(war.Try("empire", "retreat army=middenlanders to=nuln"), "NO_RETREAT");
  EXPECT_EQ(war.Try("empire", "retreat army=reikland to=middenheim"), "NOT_A_REFUGE");
  const Answer far = war.Try("empire", "retreat army=reikland to=kislev");
  EXPECT_EQ(far.rule, "Storm rules: Battles");
  EXPECT_EQ(far.hint, "marienburg, nuln or talabheim");
  war.Do("empire", "retreat army=reikland to=nuln", {2});
  EXPECT_EQ(war.Army("reikland"), "nuln defeated");
  EXPECT_EQ(war.Phase(), "between-turns");
}

TEST(StormRetreat, AFailedRollStillMovesTheArmyButBreaksIt) {
  StormCampaign war;
  CatchReikland(war, "praag");
  war.Fight("praag", "chaos", {1});  // Kislev is the only refuge, so no one is asked.
  EXPECT_EQ(war.Army("reikland"), "kislev broken");
}

TEST(StormRetreat, AfterADrawTheAttackerGoesInGoodOrderAndCapturesNothing) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Fight("altdorf", "draw");
  war.Do("chaos", "retreat army=swords-of-chaos to=marienburg");
  EXPECT_EQ(war.Army("swords-of-chaos"), "marienburg fit");
  EXPECT_EQ(war.Territory("altdorf"), "empire DV1");
  EXPECT_EQ(war.Territory("marienburg"), "unclaimed DV0");
  war.IdleThrough(2);
  EXPECT_EQ(war.Territory("marienburg"), "chaos DV0");
}

TEST(StormRetreat, WithEveryNeighbourTheEnemysItEndsBrokenAtTheNearestRefuge) {
  StormCampaign war;
  war.Give("chaos", {"kislev", "middle-mountains"});
  CatchReikland(war, "praag");
  war.Fight("praag", "chaos", {6, 6});
  EXPECT_EQ(war.Army("reikland"), "talabheim broken");
  EXPECT_EQ(war.Territory("kislev"), "chaos DV1");
}

TEST(StormRetreat, AnEnemyArmyInTheWayBreaksItToo) {
  StormCampaign war;
  war.Put("kurgan-horde", "kislev");
  CatchReikland(war, "praag");
  war.Fight("praag", "chaos");
  EXPECT_THAT(war.Choices("empire", "retreat army=reikland", "to"),
              ElementsAre("middle-mountains, Broken", "talabheim, Broken"));
  war.Do("empire", "retreat army=reikland to=talabheim", {6, 6});
  EXPECT_EQ(war.Army("reikland"), "talabheim broken");
  EXPECT_EQ(war.Phase(), "between-turns");  // It began no battle on its way.
}

TEST(StormRetreat, HostileGroundBreaksEvenAnArmyThatDrew) {
  StormCampaign war;
  war.Give("empire", {"marienburg", "nuln", "talabheim"});
  war.AttackAltdorf();
  war.Fight("altdorf", "draw");
  war.Do("chaos", "retreat army=swords-of-chaos to=kislev", {6, 6});
  EXPECT_EQ(war.Army("swords-of-chaos"), "kislev broken");
}

TEST(StormRetreat, ItMayJoinItsSisterArmyInAltdorf) {
  StormCampaign war;
  war.Give("chaos", {"vanhaldenschlosse"});
  war.Put("middenlanders", "altdorf");
  CatchReikland(war, "nuln");
  war.Fight("nuln", "chaos", {2});
  EXPECT_EQ(war.Army("reikland"), "altdorf defeated");
}

TEST(StormRetreat, ItPassesThroughItsSisterArmyInNulnWithARollForEachLeg) {
  for (const auto& [rolls, state] : {std::pair{Faces{3, 2}, "altdorf defeated"},
                                     {Faces{2, 6}, "altdorf broken"},
                                     {Faces{6, 1}, "altdorf broken"}}) {
    StormCampaign war;
    war.Give("chaos", {"hel-fenn", "drakenhof"});
    war.Put("middenlanders", "nuln");
    CatchReikland(war, "vanhaldenschlosse");
    war.Fight("vanhaldenschlosse", "chaos", rolls);
    EXPECT_EQ(war.Army("reikland"), state);
  }
}

TEST(StormRetreat, TwoArmiesGoOneAtATimeInTheOrderTheirOwnerChooses) {
  StormCampaign war;
  war.Put("middenlanders", "altdorf");
  war.AttackAltdorf();
  war.Fight("altdorf", "chaos");
  war.Do("empire", "retreat army=middenlanders to=nuln", {2});
  EXPECT_EQ(war.Try("empire", "retreat army=reikland to=nuln"), "NOT_A_REFUGE");
  war.Do("empire", "retreat army=reikland to=middenheim", {3});
  EXPECT_EQ(war.Army("middenlanders"), "nuln defeated");
  EXPECT_EQ(war.Army("reikland"), "middenheim defeated");
}

TEST(StormRetreat, WithNowhereToGoItIsDestroyed) {
  StormCampaign war;
  war.Give("chaos", {"drakenhof", "hel-fenn", "kislev", "marienburg", "middle-mountains", "nuln",
                     "praag", "talabheim", "vanhaldenschlosse"});
  war.AttackAltdorf();
  war.Fight("altdorf", "chaos");
  EXPECT_EQ(war.Army("reikland"), "destroyed");
  EXPECT_THAT(war.Told(), HasSubstr("nowhere to go"));
}

TEST(StormRetreat, OfTwoWaysAsShortItTakesTheEasier) {
  StormCampaign war;
  war.Give("chaos", {"talabheim", "middle-mountains", "marienburg", "altdorf"});
  war.Put("reikland", "nuln");
  war.Put("swords-of-chaos", "middenheim");
  war.Set("storm.routes.18.to=hel-fenn");
  war.Begin();
  war.Fight("middenheim", "chaos");
  // Hel Fenn is 3+ and 4+ away through Talabheim, and now 3+ and 2+ through Altdorf.
  war.Do("empire", "retreat army=middenlanders to=hel-fenn", {6, 6});
  EXPECT_THAT(war.Told(), HasSubstr("to Altdorf (rolled 6, needed 3), then Hel Fenn"));
}

}  // namespace
}  // namespace muster::test
