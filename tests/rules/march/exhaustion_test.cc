// Forced marches, battle fatigue, resting and eating.

#include "muster/v1/view.pb.h"
#include "rules/march/fixture.h"

namespace muster::test {
namespace {

TEST(MarchExhaustion, EightMpCostFourEpAndNineEliminate) {
  MarchCampaign war({.formations = {"red eight 0301 500", "red nine 0201 500",
                                    "red horse 0401 500 light_cavalry=true"}});
  war.March(
      {"red-eight to=0309 forced=4", "red-nine to=0210 forced=5", "red-horse to=0413 forced=4"});
  EXPECT_EQ(war.At("red-eight"), "0309");
  EXPECT_EQ(war.Ep("red-eight"), 4);
  EXPECT_EQ(war.At("red-nine"), "absent");
  EXPECT_EQ(war.Points("red-nine"), 0);
  EXPECT_EQ(war.At("red-horse"), "0413");
  EXPECT_EQ(war.Ep("red-horse"), 4);
}

TEST(MarchExhaustion, APlanWarnsOfAMarchThatKills) {
  MarchCampaign war({.formations = {"red host 0301 500"}});
  war.Override("set-exhaustion army=red-host ep=2");
  war.Begin();
  war.Order("plan", "red-host to=0308 forced=3");
  EXPECT_THAT(war.Told("red"), HasSubstr("for 3 EP, which eliminates the formation"));
}

TEST(MarchExhaustion, AFormationDiesInThePhaseOfItsFifthEp) {
  MarchCampaign war({.formations = {"red host 0301 500", "blue host 0311 500"}});
  war.Override("set-exhaustion army=red-host ep=4");
  war.March({"red-host to=0309 forced=4", "blue-host to=0304 forced=3"});
  EXPECT_EQ(war.At("red-host"), "absent");
  EXPECT_EQ(war.At("blue-host"), "0304");
}

TEST(MarchExhaustion, PartOfAnMpCostsAWholeEpAndUnusedForcingNone) {
  MarchCampaign war({.formations = {"red host 0301 500"}, .sides = {"0305 0306 road"}});
  war.March({"red-host to=0306 forced=3"});
  EXPECT_EQ(war.Ep("red-host"), 1);
}

TEST(MarchExhaustion, ForcingOneMpAndTwoBattlesEqualsThreeBattles) {
  MarchCampaign war(
      {.formations = {"red orcs 0305 2000", "blue dwarfs 0305 500", "green empire 0310 2000"},
       .seats = 3,
       .settings = "break_through.on=false last_stand.on=false"});
  war.Begin();
  war.Do("blue", "ally with=green");
  war.Do("green", "ally with=blue");
  war.Order("plan", "green-empire to=0305 forced=1");
  war.Open();
  war.Rule("winner=draw");
  war.Close();
  EXPECT_THAT(war.Sheet("green-empire"), ElementsAre("Grand army. 1 EP: WS and BS -1"));
  war.Rule("winner=draw");
  war.Order("withdraw", "green-empire to=0306");
  war.Close();
  EXPECT_THAT(war.Sheet("day"), ElementsAre("The 3rd day of battle"));
  war.Rule("winner=draw");
  EXPECT_EQ(war.Ep("green-empire"), 2);
  EXPECT_EQ(war.Ep("red-orcs"), 2);
  EXPECT_EQ(war.Ep("blue-dwarfs"), 2);
}

TEST(MarchExhaustion, EffectsAddUpOnTheSheetAndTheFifthEpKills) {
  MarchCampaign war({.formations = {"red host 0305 500", "blue host 0305 500"},
                     .settings = "break_through.on=false"});
  war.Override("set-exhaustion army=red-host ep=4");
  war.March();
  EXPECT_THAT(war.Sheet("red-host"), ElementsAre("Corps. 4 EP: WS and BS -1, Ld -1, S -1, T -1"));
  war.Rule("winner=red");
  war.Close();
  war.Rule("winner=red");
  EXPECT_EQ(war.At("red-host"), "absent");
}

TEST(MarchExhaustion, EachWholeIdleMpRemovesOneEp) {
  MarchCampaign war(
      {.formations = {"red idle 0302 500", "red leaderless 0302 600 leader='champion'",
                      "red half 0303 500", "red busy 0302 500", "red cut 0316 500"},
       .sides = {"0304 0305 road"}});
  for (const std::string army : {"idle", "leaderless", "half", "busy", "cut"}) {
    war.Override("set-exhaustion ep=4 army=red-" + army);
  }
  war.March({"red-half to=0305", "red-busy then=ambush"});
  EXPECT_EQ(war.Ep("red-idle"), 0);
  EXPECT_EQ(war.Ep("red-leaderless"), 0);
  EXPECT_EQ(war.Ep("red-half"), 2);  // 2½ MP were left.
  EXPECT_EQ(war.Ep("red-busy"), 4);
  EXPECT_EQ(war.Ep("red-cut"), 4);
}

TEST(MarchExhaustion, AmongEnemiesOnlyAFriendlyCastleOrCityGivesRest) {
  MarchCampaign war(
      {.formations = {"red host 0305 500", "blue host 0305 500"}, .hexes = {"0305 city red"}});
  war.Override("set-exhaustion army=red-host ep=3");
  war.Override("set-exhaustion army=blue-host ep=3");
  war.March();
  EXPECT_EQ(war.Ep("red-host"), 0);
  EXPECT_EQ(war.Ep("blue-host"), 3);
}

TEST(MarchExhaustion, MergedFormationsTakeTheHighest) {
  MarchCampaign war({.formations = {"red a 0302 200", "red b 0302 200"}});
  war.Override("set-exhaustion army=red-a ep=3");
  war.Begin();
  war.Order("merge", "red-a into=red-b");
  war.Order("plan", "red-b then=ambush");
  war.Open();
  EXPECT_EQ(war.Ep("red-b"), 3);
}

TEST(MarchExhaustion, SwitchedOffThereIsNoForcing) {
  MarchCampaign war({.formations = {"red host 0301 500"}, .settings = "exhaustion.on=false"});
  war.Begin();
  EXPECT_EQ(war.TryOrder("plan", "red-host to=0306 forced=1"), "SECTION_OFF");
  EXPECT_EQ(war.CostTo("red-host", "0306"), "5 MP, more than a turn");
}

TEST(MarchEating, EachTenthOfThePointsGivesOneMp) {
  for (const auto& [points, reached] : {std::pair{299, "0307"}, {300, "0308"}}) {
    MarchCampaign war({.formations = {"red mob 0301 1000 race='goblins'"}});
    war.Begin();
    war.Order("eat", "red-mob points=" + std::to_string(points));
    war.Order("plan", "red-mob to=0316");
    war.Open();
    EXPECT_EQ(war.At("red-mob"), reached);
    EXPECT_EQ(war.Ep("red-mob"), 0);
    EXPECT_EQ(war.Points("red-mob"), 1000 - points);
  }
}

TEST(MarchEating, WarMachinesAreNotFoodAndMenAreNotGoblins) {
  MarchCampaign war(
      {.formations = {"red mob 0301 1000 race='goblins', inedible=400", "red men 0301 500"}});
  war.Begin();
  EXPECT_EQ(war.TryOrder("eat", "red-mob points=700"), "NOT_FOOD");
  EXPECT_EQ(war.TryOrder("eat", "red-men points=100"), "NOT_GOBLINOID");
  war.Order("eat", "red-mob points=600");
  EXPECT_EQ(war.TryOrder("eat", "red-mob points=1"), "NOT_FOOD");
}

TEST(MarchEating, WhatIsNotFoodGoesWithASplitInProportion) {
  MarchCampaign war({.formations = {"red mob 0301 1000 race='goblins', inedible=400"}});
  war.Begin();
  war.Order("split", "red-mob name=Big points=900 leader=hero");
  EXPECT_EQ(war.TryOrder("eat", "red-big points=541"), "NOT_FOOD");
  EXPECT_EQ(war.TryOrder("eat", "red-big points=540"), "OK");
}

TEST(MarchEating, APlanIsJudgedAsTheMealWillLeaveTheFormation) {
  MarchCampaign war({.formations = {"red mob 0301 600 race='goblins', leader='champion'",
                                    "red band 0201 500 race='goblins'"},
                     .modules = "casualties"});
  war.Order("roster",
            "red-band units.0.name=Boss units.0.models=1 units.0.points=50 units.0.rank=hero");
  war.Begin();
  war.Order("eat", "red-mob points=120");
  EXPECT_EQ(war.TryOrder("plan", "red-mob to=0302"), "OK");
  war.Order("eat", "red-band unit=boss");
  EXPECT_EQ(war.TryOrder("plan", "red-band to=0202"), "NO_LEADER");
}

TEST(MarchEating, EatenModelsRollFourDiceForTheirReplacements) {
  MarchCampaign war({.formations = {"red mob 0301 1000 race='goblins'"}, .modules = "casualties"});
  war.Order("roster",
            "red-mob units.0.name=Boss units.0.models=1 units.0.points=100 units.0.rank=hero "
            "units.1.name=Goblins units.1.models=10 units.1.points=500 "
            "units.2.name=Lobber units.2.models=1 units.2.points=400 units.2.war_machine=true");
  war.Begin();
  EXPECT_EQ(war.TryOrder("eat", "red-mob unit=lobber"), "NOT_FOOD");
  war.Order("eat", "red-mob unit=goblins models=1");
  war.Order("eat", "red-mob unit=goblins models=1");
  war.Order("plan", "red-mob to=0316");
  war.Open({}, {6, 6, 6, 6, 1, 1, 1, 1});
  EXPECT_EQ(war.At("red-mob"), "0306");
  EXPECT_EQ(war.Points("red-mob"), 900);
  EXPECT_THAT(war.Rolls(), Contains(HasSubstr("6 6 6 6")));
}

TEST(MarchSecrets, AnOpponentCannotTellRestingFromPreparingAnAmbush) {
  const auto seen = [](const std::string& then) {
    MarchCampaign war({.formations = {"red host 0305 500", "blue host 0601 500"}});
    war.Override("set-exhaustion army=red-host ep=3");
    war.March({"red-host then=" + then});
    return std::pair(war.View("blue").DebugString() + war.Told("blue"), war.Digest("red"));
  };
  const auto resting = seen("rest");
  for (const char* other : {"ambush", "fortify"}) {
    EXPECT_EQ(seen(other).first, resting.first);
    EXPECT_NE(seen(other).second, resting.second);
  }
}

}  // namespace
}  // namespace muster::test
