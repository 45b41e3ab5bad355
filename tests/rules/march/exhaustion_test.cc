// Forced marches, battle fatigue, resting and eating.

#include "muster/v1/view.pb.h"
#include "rules/march/field.h"

namespace muster::test {
namespace {

TEST(MarchExhaustion, EightMpCostFourEpAndNineEliminate) {
  Field field({.formations = {"red eight 0301 500", "red nine 0201 500",
                              "red horse 0401 500 light_cavalry=true"}});
  field.March(
      {"red-eight to=0309 forced=4", "red-nine to=0210 forced=5", "red-horse to=0413 forced=4"});
  EXPECT_EQ(field.At("red-eight"), "0309");
  EXPECT_EQ(field.Ep("red-eight"), 4);
  EXPECT_EQ(field.At("red-nine"), "absent");
  EXPECT_EQ(field.Points("red-nine"), 0);
  EXPECT_EQ(field.At("red-horse"), "0413");
  EXPECT_EQ(field.Ep("red-horse"), 4);
}

TEST(MarchExhaustion, APlanWarnsOfAMarchThatKills) {
  Field field({.formations = {"red host 0301 500"}});
  field.Override("set-exhaustion army=red-host ep=2");
  field.Begin();
  field.Order("plan", "red-host to=0308 forced=3");
  EXPECT_THAT(field.Told("red"), HasSubstr("for 3 EP, which eliminates the formation"));
}

TEST(MarchExhaustion, PartOfAnMpCostsAWholeEpAndUnusedForcingNone) {
  Field field({.formations = {"red host 0301 500"}, .sides = {"0305 0306 road"}});
  field.March({"red-host to=0306 forced=3"});
  EXPECT_EQ(field.Ep("red-host"), 1);
}

TEST(MarchExhaustion, ForcingOneMpAndTwoBattlesEqualsThreeBattles) {
  Field field(
      {.formations = {"red orcs 0305 2000", "blue dwarfs 0305 500", "green empire 0310 2000"},
       .seats = 3,
       .settings = "break_through.on=false last_stand.on=false"});
  field.Begin();
  field.Do("blue", "ally with=green");
  field.Do("green", "ally with=blue");
  field.Order("plan", "green-empire to=0305 forced=1");
  field.Open();
  field.Rule("winner=draw");
  field.Close();
  EXPECT_THAT(field.Sheet("green-empire"), ElementsAre("Grand army. 1 EP: WS and BS -1"));
  field.Rule("winner=draw");
  field.Order("withdraw", "green-empire to=0306");
  field.Close();
  EXPECT_THAT(field.Sheet("day"), ElementsAre("The 3rd day of battle"));
  field.Rule("winner=draw");
  EXPECT_EQ(field.Ep("green-empire"), 2);
  EXPECT_EQ(field.Ep("red-orcs"), 2);
  EXPECT_EQ(field.Ep("blue-dwarfs"), 2);
}

TEST(MarchExhaustion, EffectsAddUpOnTheSheetAndTheFifthEpKills) {
  Field field({.formations = {"red host 0305 500", "blue host 0305 500"},
               .settings = "break_through.on=false"});
  field.Override("set-exhaustion army=red-host ep=4");
  field.March();
  EXPECT_THAT(field.Sheet("red-host"), ElementsAre("Corps. 4 EP: WS and BS -1, Ld -1, S -1, T -1"));
  field.Rule("winner=red");
  field.Close();
  field.Rule("winner=red");
  EXPECT_EQ(field.At("red-host"), "absent");
}

TEST(MarchExhaustion, EachWholeIdleMpRemovesOneEp) {
  Field field({.formations = {"red idle 0302 500", "red leaderless 0302 600 leader='champion'",
                              "red half 0303 500", "red busy 0302 500", "red cut 0316 500"},
               .sides = {"0304 0305 road"}});
  for (const std::string army : {"idle", "leaderless", "half", "busy", "cut"}) {
    field.Override("set-exhaustion ep=4 army=red-" + army);
  }
  field.March({"red-half to=0305", "red-busy then=ambush"});
  EXPECT_EQ(field.Ep("red-idle"), 0);
  EXPECT_EQ(field.Ep("red-leaderless"), 0);
  EXPECT_EQ(field.Ep("red-half"), 2);  // 2½ MP were left.
  EXPECT_EQ(field.Ep("red-busy"), 4);
  EXPECT_EQ(field.Ep("red-cut"), 4);
}

TEST(MarchExhaustion, AmongEnemiesOnlyAFriendlyCastleOrCityGivesRest) {
  Field field(
      {.formations = {"red host 0305 500", "blue host 0305 500"}, .hexes = {"0305 city red"}});
  field.Override("set-exhaustion army=red-host ep=3");
  field.Override("set-exhaustion army=blue-host ep=3");
  field.March();
  EXPECT_EQ(field.Ep("red-host"), 0);
  EXPECT_EQ(field.Ep("blue-host"), 3);
}

TEST(MarchExhaustion, MergedFormationsTakeTheHighest) {
  Field field({.formations = {"red a 0302 200", "red b 0302 200"}});
  field.Override("set-exhaustion army=red-a ep=3");
  field.Begin();
  field.Order("merge", "red-a into=red-b");
  field.Order("plan", "red-b then=ambush");
  field.Open();
  EXPECT_EQ(field.Ep("red-b"), 3);
}

TEST(MarchExhaustion, SwitchedOffThereIsNoForcing) {
  Field field({.formations = {"red host 0301 500"}, .settings = "exhaustion.on=false"});
  field.Begin();
  EXPECT_EQ(field.TryOrder("plan", "red-host to=0306 forced=1"), "SECTION_OFF");
  EXPECT_EQ(field.CostTo("red-host", "0306"), "5 MP, more than a turn");
}

TEST(MarchEating, EachTenthOfThePointsGivesOneMp) {
  for (const auto& [points, reached] : {std::pair{299, "0307"}, {300, "0308"}}) {
    Field field({.formations = {"red mob 0301 1000 race='goblins'"}});
    field.Begin();
    field.Order("eat", "red-mob points=" + std::to_string(points));
    field.Order("plan", "red-mob to=0316");
    field.Open();
    EXPECT_EQ(field.At("red-mob"), reached);
    EXPECT_EQ(field.Ep("red-mob"), 0);
    EXPECT_EQ(field.Points("red-mob"), 1000 - points);
  }
}

TEST(MarchEating, WarMachinesAreNotFoodAndMenAreNotGoblins) {
  Field field(
      {.formations = {"red mob 0301 1000 race='goblins', inedible=400", "red men 0301 500"}});
  field.Begin();
  EXPECT_EQ(field.TryOrder("eat", "red-mob points=700"), "NOT_FOOD");
  EXPECT_EQ(field.TryOrder("eat", "red-men points=100"), "NOT_GOBLINOID");
  field.Order("eat", "red-mob points=600");
  EXPECT_EQ(field.TryOrder("eat", "red-mob points=1"), "NOT_FOOD");
}

TEST(MarchEating, EatenModelsRollFourDiceForTheirReplacements) {
  Field field({.formations = {"red mob 0301 1000 race='goblins'"}, .modules = "casualties"});
  field.Order("roster",
              "red-mob units.0.name=Boss units.0.models=1 units.0.points=100 units.0.rank=hero "
              "units.1.name=Goblins units.1.models=10 units.1.points=500 "
              "units.2.name=Lobber units.2.models=1 units.2.points=400 units.2.war_machine=true");
  field.Begin();
  EXPECT_EQ(field.TryOrder("eat", "red-mob unit=lobber"), "NOT_FOOD");
  field.Order("eat", "red-mob unit=goblins models=1");
  field.Order("eat", "red-mob unit=goblins models=1");
  field.Order("plan", "red-mob to=0316");
  field.Open({}, {6, 6, 6, 6, 1, 1, 1, 1});
  EXPECT_EQ(field.At("red-mob"), "0306");
  EXPECT_EQ(field.Points("red-mob"), 900);
  EXPECT_THAT(field.Rolls(), Contains(HasSubstr("6 6 6 6")));
}

TEST(MarchSecrets, AnOpponentCannotTellRestingFromPreparingAnAmbush) {
  const auto seen = [](const std::string& then) {
    Field field({.formations = {"red host 0305 500", "blue host 0601 500"}});
    field.Override("set-exhaustion army=red-host ep=3");
    field.March({"red-host then=" + then});
    return std::pair(field.View("blue").DebugString() + field.Told("blue"), field.Digest("red"));
  };
  const auto resting = seen("rest");
  for (const char* other : {"ambush", "fortify"}) {
    EXPECT_EQ(seen(other).first, resting.first);
    EXPECT_NE(seen(other).second, resting.second);
  }
}

}  // namespace
}  // namespace muster::test
