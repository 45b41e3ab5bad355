// Magic items: destroyed, used up and replaced.

#include "rules/conquest/fixture.h"
#include "rules/modules/fixture.h"

namespace muster::test {
namespace {

constexpr char kWizard[] =
    "name=Wizard models=1 points=200 role=character items.0.name=Sword items.0.points=50 "
    "items.1.name=Orb items.1.points=30 items.1.uses=3";

TEST(Items, ByDefaultAreBackForTheNextBattle) {
  BattleSeries field({kWizard});
  field.Suffer({"unit=wizard destroyed=sword"});
  EXPECT_THAT(field.Told("empire"), HasSubstr("Sword: destroyed, back for the next battle."));
  EXPECT_EQ(field.Row("items", "reikland/wizard/sword"), "reikland | wizard | sword | 50 |  |  | ");
  EXPECT_THAT(field.Rows("items", "chaos"), IsEmpty());
  EXPECT_EQ(field.Lost(), 0);
}

TEST(Items, ThatAreGoneTakeTheirPointsWithThem) {
  for (const auto& [rule, dice, lost] : {std::tuple{"gone", Faces{}, 50},
                                         {"rolled", Faces{3}, 0},
                                         {"rolled", Faces{4}, 50},
                                         {"replaced", Faces{3}, 0}}) {
    BattleSeries field({kWizard}, "casualties", std::string("item_loss=") + rule);
    field.Suffer({"unit=wizard destroyed=sword"}, dice);
    EXPECT_EQ(field.Lost(), lost) << rule;
    EXPECT_EQ(field.OfUnit("rosters", "wizard", "points"), std::to_string(200 - lost));
    EXPECT_EQ(field.OfUnit("items", "wizard/sword", "back"), lost > 0 ? "absent" : "");
  }
}

TEST(Items, AReplacementGoesToItsBearerWhereverHeIs) {
  BattleSeries field({kWizard}, "casualties", "item_loss=replaced");
  field.Suffer({"unit=wizard destroyed=sword"}, {4, 1, 1, 2});
  field.File({kWizard});  // Filing again brings it no sooner.
  field.AttackAgain();
  EXPECT_THAT(field.Rows("sheets", "empire"), Contains(HasSubstr("Wizard: no Sword until turn 5")));
  EXPECT_EQ(field.TryToList({"unit=wizard destroyed=sword"}), "ITEM_AWAITED");
  field.Fight("altdorf", "draw");
  field.FallBack();
  field.Put("swords-of-chaos", "erengrad");
  field.Put("reikland", "nuln");
  field.IdleThrough(4);
  EXPECT_EQ(field.OfUnit("items", "wizard/sword", "back"), "5");
  field.Begin();
  EXPECT_EQ(field.OfUnit("items", "wizard/sword", "back"), "");
  EXPECT_EQ(field.Lost(), 0);
}

TEST(Items, OfLimitedUsesAreReplacedAfterTheLast) {
  BattleSeries field({kWizard});
  field.Suffer({"unit=wizard used=orb times=2"});
  field.File({kWizard});
  EXPECT_EQ(field.OfUnit("items", "wizard/orb", "left"), "1");
  field.AttackAgain();
  EXPECT_EQ(field.TryToList({"unit=wizard used=orb times=2"}), "OUT_OF_RANGE");
  EXPECT_EQ(field.TryToList({"unit=wizard used=sword"}), "NO_USES");
  EXPECT_EQ(field.TryToList({"unit=wizard used=wand"}), "UNKNOWN_NAME");
  EXPECT_THAT(
      field.Choices("empire", "report battle=altdorf fallen.0.unit=wizard", "fallen.0.used"),
      ElementsAre("orb"));
  field.Suffer({"unit=wizard used=orb"}, {1, 1, 1});
  EXPECT_EQ(field.Row("items", "reikland/wizard/orb"), "reikland | wizard | orb | 30 | 3 | 0 | 5");
  field.FallBack();
  field.IdleThrough(5);
  EXPECT_EQ(field.OfUnit("items", "wizard/orb", "left"), "3");
}

TEST(Items, ComeWithADeadBearersReplacementUnlessTheyAreGone) {
  BattleSeries field({kWizard, "name=Guard models=10 points=100"}, "casualties", "item_loss=gone");
  field.Suffer({"unit=wizard models=1 destroyed=sword used=orb times=3"}, {6, 1, 1, 1});
  EXPECT_EQ(field.Lost(), 200);
  field.FallBack();
  field.IdleThrough(4);
  field.Do("empire", "rejoin army=reikland unit=wizard");
  EXPECT_THAT(field.Rows("items"), ElementsAre("reikland | wizard | orb | 30 | 3 | 3 | "));
  EXPECT_EQ(field.Lost(), 50);
}

TEST(Items, AndWoundsFollowFromOneReportInConquest) {
  ConquestCampaign realm({.hexes = {"0404", "0405", "0504", "0506", "0604", "0605"},
                          .armies = {"north army 0505 1000", "east army 0505 1000"},
                          .modules = "casualties veterans",
                          .settings = "item_loss=gone"});
  realm.Do("north", "roster army=north-army units.0.wounds=2" + InRows("units", {kWizard}));
  realm.March({});
  realm.Close();
  realm.Do("north", "report battle=0505 winner=north" +
                        InRows("fallen", {"unit=wizard wounds=1 destroyed=sword"}));
  realm.Do("referee for east", "confirm battle=0505", {4});
  EXPECT_EQ(realm.Points("north-army"), 950);
  EXPECT_EQ(realm.Cell("profiles", "north-army/wizard", "shortage"), "1");
  EXPECT_EQ(realm.Cell("veterans", "north-army/wizard", "won"), "1");
}

TEST(Items, AndStandardsStayWithARegimentsLastModel) {
  BattleSeries field(
      {"name=Guard models=10 points=160 inedible=10 items.0.name=Banner items.0.points=50"});
  field.Suffer({"unit=guard models=1"}, {6, 1, 1, 1});
  EXPECT_EQ(field.Lost(), 10);
}

TEST(Items, AreAPartOfTheirUnitsPoints) {
  StormCampaign war("casualties");
  const std::string roster =
      "roster army=reikland" +
      InRows("units", {"name=Guard models=10 items.0.name=Banner items.0.points=50"});
  EXPECT_EQ(war.Try("empire", roster + " units.0.points=59").hint, "at least 60");
  EXPECT_EQ(war.Try("empire", roster + " units.0.points=60 units.0.items.0.uses=0"),
            "OUT_OF_RANGE");
  EXPECT_EQ(war.Try("empire", roster + " units.0.points=60"), "OK");
}

}  // namespace
}  // namespace muster::test
