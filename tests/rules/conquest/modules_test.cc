// Weather and casualties in a conquest campaign.

#include "rules/conquest/fixture.h"

namespace muster::test {
namespace {

TEST(ConquestWeather, ByDefaultOnlyShowsOnTheSheet) {
  ConquestCampaign realm({.armies = {"north army 0504 1000", "east army 0505 1000"},
                          .modules = "weather",
                          .settings = "weather.season=winter"});
  realm.Begin({1, 1});
  realm.Move("north-army", "0505");
  realm.Close();
  EXPECT_THAT(realm.Sheets(), Contains(HasSubstr("| weather |  | Snow")));
}

TEST(ConquestWeather, ShortensALongerMove) {
  ConquestCampaign realm(
      {.modules = "weather", .settings = "hexes_per_turn=4 weather.season=summer"});
  realm.Begin({1, 1});
  EXPECT_EQ(realm.Try("north", "move army=north-army to=0105"), "TOO_FAR");
  EXPECT_EQ(realm.Try("north", "move army=north-army to=0104"), "OK");
}

TEST(ConquestCasualties, ARosterSaysWhetherAnArmyHasCavalry) {
  ConquestCampaign realm(
      {.armies = {"north army 0504 1000 cavalry", "east army 0505 1000"}, .modules = "casualties"});
  const std::string unit = " units.0.name=Guard units.0.models=5 units.0.points=500";
  realm.Do("north", "roster army=north-army" + unit);
  realm.Do("east", "roster army=east-army units.0.cavalry=true" + unit);
  realm.March({"north-army 0505"});
  EXPECT_THAT(realm.Waiting(), ElementsAre("north: withdraw call-to-arms remain ready",
                                           "east: withdraw call-to-arms remain ready"));
  EXPECT_EQ(realm.Cell("armies", "east-army", "cavalry", "north"), "no");
  EXPECT_EQ(realm.Try("north", "withdraw army=north-army"), "NO_CAVALRY");
  EXPECT_EQ(realm.Try("east", "withdraw army=east-army"), "OK");
}

TEST(ConquestCasualties, MergedArmiesKeepBothRosters) {
  ConquestCampaign realm(
      {.armies = {"north a 0101 600", "north b 0101 700"}, .modules = "casualties"});
  realm.Do("north", "roster army=north-a units.0.name=Guard units.0.models=6 units.0.points=600");
  realm.Do("north", "roster army=north-b units.0.name=Guard units.0.models=7 units.0.points=700");
  realm.Begin();
  realm.Do("north", "merge army=north-a into=north-b");
  realm.Close();
  EXPECT_THAT(realm.Rows("rosters", "north"),
              UnorderedElementsAre(AllOf(HasSubstr("north-b |"), HasSubstr("| 6 | 600")),
                                   AllOf(HasSubstr("north-b |"), HasSubstr("| 7 | 700"))));
  EXPECT_THAT(realm.Rows("rosters", "east"), IsEmpty());
}

ConquestSetup GiantsWar() {
  return {.hexes = {"0505 plains north", "0604"},
          .armies = {"north army 0505 1000", "east army 0505 1000", "west army 0102 1000"},
          .modules = "casualties"};
}

// In turn 1 the North loses two giants of 250 points, which are ready at home in turns 4 and 5.
void LoseTwoGiants(ConquestCampaign& realm) {
  realm.March({});
  realm.Close();
  realm.Do("north",
           "report battle=0505 winner=north fallen.0.unit=Giants fallen.0.models=2 "
           "fallen.0.cost=250");
  realm.Do("referee for east", "confirm battle=0505", {4, 6, 1, 1, 1, 1, 1, 2});
  realm.Do("north", "hold");
}

TEST(ConquestCasualties, ReadyModelsFoundAnArmyAtHomeOnceTheyMake500) {
  ConquestCampaign realm(GiantsWar());
  LoseTwoGiants(realm);
  EXPECT_EQ(realm.Points("north-army"), 500);
  realm.Idle(2);
  realm.Begin();
  EXPECT_EQ(realm.Try("north", "found-army name=Giants"), "ARMY_TOO_SMALL");
  EXPECT_EQ(realm.Try("north", "rejoin army=north-army unit=giants"), "NO_REPLACEMENTS");
  realm.Close();
  realm.Begin();
  const int64_t reserve = realm.Reserve("north");
  realm.Do("north", "found-army name=Giants");
  realm.Close();
  EXPECT_EQ(realm.Row("armies", "north-giants"),
            "north-giants | north | 0101 | fit | 500 | 500 | no");
  EXPECT_EQ(realm.Reserve("north"), reserve);
  EXPECT_THAT(realm.Rows("replacements"), IsEmpty());
}

TEST(ConquestCasualties, PendingModelsAreBoughtWithTheSealedOrders) {
  ConquestCampaign realm(GiantsWar());
  LoseTwoGiants(realm);
  realm.Begin();
  realm.Do("north", "resupply-models army=north-army unit=giants models=1");
  EXPECT_EQ(realm.Points("north-army"), 500);
  realm.Close();
  EXPECT_EQ(realm.Points("north-army"), 750);
  EXPECT_EQ(realm.Reserve("north"), 6000 + 100 + 125 - 250);
}

TEST(ConquestCasualties, ReplacementsAreLostWithTheHome) {
  ConquestCampaign realm(GiantsWar());
  LoseTwoGiants(realm);
  realm.March({"west-army 0101"});
  EXPECT_THAT(realm.Rows("replacements"), Not(IsEmpty()));
  realm.Do("north", "remain");
  realm.Do("north", "ready");
  EXPECT_THAT(realm.Rows("replacements"), IsEmpty());
}

}  // namespace
}  // namespace muster::test
