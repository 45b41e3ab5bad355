// Terrain, plans and the eight phases.

#include "muster/march/v1/events.pb.h"
#include "muster/v1/form.pb.h"
#include "muster/v1/view.pb.h"
#include "rules/march/fixture.h"

namespace muster::test {
namespace {

// Only the side between 0304 and 0305 leads out of 0304.
Lines PennedAt0304(const std::string& way_out) {
  Lines sides = {"0304 0305 " + way_out};
  for (const char* hex : {"0303", "0203", "0204", "0403", "0404"}) {
    sides.push_back(std::string("0304 ") + hex + " river");
  }
  return sides;
}

std::string CostInto(const std::string& terrain, const std::string& formation,
                     const std::string& side = "bridge") {
  MarchCampaign war({.formations = {"red host 0304 500 " + formation},
                     .hexes = {"0305 " + terrain},
                     .sides = PennedAt0304(side)});
  war.Begin();
  const std::string cost = war.CostTo("red-host", "0305");
  return cost.substr(0, cost.find(','));
}

TEST(MarchTerrain, CostsWhatTheTableSays) {
  const std::string men = "race='men'";
  EXPECT_EQ(CostInto("clear", men), "1 MP");
  EXPECT_EQ(CostInto("forest", men), "2 MP");
  EXPECT_EQ(CostInto("hill", men), "2 MP");
  EXPECT_EQ(CostInto("mountain", men), "4 MP");
  EXPECT_EQ(CostInto("swamp", men), "3 MP");
}

TEST(MarchTerrain, RacesPayHalfAtHome) {
  for (const std::string race : {"wood-elves", "forest-goblins"}) {
    EXPECT_EQ(CostInto("forest", "race='" + race + "'"), "1 MP");
  }
  for (const std::string race : {"dwarfs", "chaos-dwarfs", "night-goblins", "skaven"}) {
    EXPECT_EQ(CostInto("hill", "race='" + race + "'"), "1 MP");
    EXPECT_EQ(CostInto("mountain", "race='" + race + "'"), "2 MP");
  }
  EXPECT_EQ(CostInto("swamp", "race='skaven'"), "1½ MP");
  EXPECT_EQ(CostInto("swamp", "race='lizardmen'"), "1½ MP");
  EXPECT_EQ(CostInto("swamp", "race='wood-elves'"), "3 MP");
}

TEST(MarchTerrain, ModifiersMultiply) {
  EXPECT_EQ(CostInto("clear", "race='men'", "road"), "½ MP");
  EXPECT_EQ(CostInto("swamp", "race='skaven'", "road"), "¾ MP");
  EXPECT_EQ(CostInto("forest", "light_cavalry=true"), "4 MP");
  EXPECT_EQ(CostInto("clear", "light_cavalry=true"), "1 MP");
  EXPECT_EQ(CostInto("hill", "light_cavalry=true", "stream"), "8 MP");
}

TEST(MarchTerrain, WaterHindersAllButLizardmenAndBridges) {
  EXPECT_EQ(CostInto("clear", "race='men'", "stream"), "2 MP");
  EXPECT_EQ(CostInto("clear", "race='men'", "stream bridge"), "1 MP");
  EXPECT_EQ(CostInto("clear", "race='men'", "river"), "NO_WAY");
  EXPECT_EQ(CostInto("clear", "race='men'", "river bridge"), "1 MP");
  EXPECT_EQ(CostInto("clear", "race='men'", "river road"), "½ MP");
  EXPECT_EQ(CostInto("clear", "race='lizardmen'", "river"), "1 MP");
  EXPECT_EQ(CostInto("clear", "race='lizardmen'", "stream"), "1 MP");
}

// In winter, 2D6 less 4.
TEST(MarchWeather, TakesMpAndFloodsOrFreezesTheWater) {
  struct Case {
    Faces roll;
    std::string foot, horse, across_a_stream, water;
  };
  for (const Case& weather :
       {Case{{6, 6}, "4", "8", "2 MP, 0 EP", "stream"},
        Case{{3, 3}, "3", "6", "2 MP, 0 EP", "stream"}, Case{{2, 2}, "3", "6", "NO_WAY", "river"},
        Case{{1, 1}, "2", "4", "1 MP, 0 EP", "ice"}}) {
    MarchCampaign war({.formations = {"red host 0304 500", "red horse 0101 500 light_cavalry=true"},
                       .sides = PennedAt0304("stream"),
                       .modules = "weather",
                       .settings = "weather.season=winter"});
    war.Begin(weather.roll);
    EXPECT_EQ(war.Cell("condition", "red-host", "mp"), weather.foot);
    EXPECT_EQ(war.Cell("condition", "red-horse", "mp"), weather.horse);
    EXPECT_EQ(war.CostTo("red-host", "0305"), weather.across_a_stream);
    const v1::View view = war.View();
    EXPECT_EQ(std::ranges::find(view.map().links(), "0305", &v1::Link::to)->kind(), weather.water);
  }
}

TEST(MarchPlans, TheFormShowsTheCheapestPathAndItsCost) {
  MarchCampaign war({.formations = {"red host 0304 500"},
                     .hexes = {"0305 mountain"},
                     .sides = {"0304 0404 road", "0404 0405 road", "0405 0306 road"}});
  war.Begin();
  const v1::Form form = war.Form("red", "plan army=red-host");
  const auto& choices = form.fields(1).choices();
  const v1::Choice& choice = *std::ranges::find(choices, "0306", &v1::Choice::value);
  EXPECT_THAT(choice.path(), ElementsAre("0304", "0404", "0405", "0306"));
  EXPECT_EQ(choice.cost(), "1½ MP, 0 EP");
  EXPECT_THAT(choice.short_cost(), ElementsAre("1½ MP"));
  EXPECT_EQ(war.CostTo("red-host", "0310"), "5½ MP, 2 EP");
  EXPECT_EQ(war.CostTo("red-host", "0313"), "8½ MP, more than a turn");
  war.Order("plan", "red-host to=0310");
  EXPECT_THAT(
      war.Told("red"),
      HasSubstr("for 5½ MP, and reaches 0308 this turn for 0 EP; forcing 2 MP would finish it"));
}

TEST(MarchPlans, EachPhaseGivesAQuarterOfTheAllowance) {
  MarchCampaign war(
      {.formations = {"red host 0301 500", "blue horse 0501 500 light_cavalry=true"}});
  war.March({"red-host to=0306 forced=1", "blue-horse to=0504"});
  std::vector<std::string> moves;
  for (const auto& moved : war.Events<march::v1::Moved>("spectator")) {
    moves.push_back(std::to_string(moved.phase()) + " " + moved.to());
  }
  EXPECT_THAT(moves, ElementsAre("1 0302", "1 0502", "1 0503", "2 0303", "2 0504", "3 0304",
                                 "4 0305", "5 0306"));
}

TEST(MarchPlans, TiesForTheOrderRollAgain) {
  MarchCampaign war({.formations = {"red host 0301 500"}, .seats = 3});
  war.Begin();
  war.Close({3, 3, 1, 1, 2, 4, 1, 2, 5, 5});
  EXPECT_THAT(war.Events<march::v1::InitiativeRolled>().at(0).seats(),
              ElementsAre("green", "red", "blue"));
}

TEST(MarchPlans, APartPaymentCarriesOnlyForTheSameStep) {
  for (const bool same : {true, false}) {
    MarchCampaign war(
        {.formations = {"red host 0303 500"}, .hexes = {"0305 mountain", "0404 mountain"}});
    war.March({"red-host steps.0.to=0304 steps.1.to=0305"});
    EXPECT_EQ(war.At("red-host"), "0304");
    war.March({same ? "red-host steps.0.to=0305 to=0308" : "red-host steps.0.to=0404 to=0405"});
    EXPECT_EQ(war.At("red-host"), same ? "0308" : "0404");
  }
}

TEST(MarchPlans, AFormationStopsOnMeetingAnEnemyUnlessItPressesOn) {
  for (const std::string press_on : {"false", "true"}) {
    MarchCampaign war({.formations = {"red host 0304 500", "blue host 0305 500"}});
    war.March({"red-host steps.0.to=0305 to=0307 press_on=" + press_on});
    EXPECT_EQ(war.At("red-host"), press_on == "true" ? "0307" : "0305");
  }
}

TEST(MarchPlans, NoOneLeavesAnEnemyAfterPhaseFour) {
  MarchCampaign war({.formations = {"red host 0301 500", "blue host 0305 500"}});
  war.March({"red-host to=0307 press_on=true forced=2"});
  EXPECT_EQ(war.At("red-host"), "0305");
  EXPECT_EQ(war.Ep("red-host"), 0);
  EXPECT_THAT(war.Kinds("red"), Contains("halted"));
  EXPECT_THAT(war.Kinds("blue"), Not(Contains("halted")));
}

TEST(MarchPlans, AStepIntoAFullHexHaltsThePlan) {
  MarchCampaign war({.formations = {"red a 0305 2000", "red b 0305 1000", "red c 0304 1"}});
  war.March({"red-c steps.0.to=0305 to=0307"});
  EXPECT_EQ(war.At("red-c"), "0304");
}

TEST(MarchPlans, ALaterPlanReplacesTheEarlierAndIsSecret) {
  MarchCampaign war({.formations = {"red host 0304 500"}});
  war.Begin();
  war.Order("plan", "red-host to=0302");
  war.Order("plan", "red-host to=0306");
  const auto trails = [&](const char* who) {
    const v1::View view = war.View(who);
    return std::ranges::count(view.map().trails(), "plan", &v1::Trail::kind);
  };
  EXPECT_EQ(trails("red"), 1);
  EXPECT_EQ(trails("blue"), 0);
  war.Open();
  EXPECT_EQ(war.At("red-host"), "0306");
}

TEST(MarchPlans, BadOnesAreRefused) {
  MarchCampaign war({.formations = {"red host 0304 500", "blue host 0601 500"}});
  EXPECT_EQ(war.TryOrder("plan", "red-host to=0305"), "WRONG_PHASE");
  war.Begin();
  EXPECT_EQ(war.Try("red", "plan army=blue-host to=0602"), "NOT_YOUR_ARMY");
  EXPECT_EQ(war.TryOrder("plan", "red-host to=0717"), "UNKNOWN_NAME");
  EXPECT_EQ(war.TryOrder("plan", "red-host steps.0.to=0305 steps.0.activity=rest"), "BAD_STEP");
  EXPECT_EQ(war.TryOrder("plan", "red-host forced=6").field, "forced");
}

// Supply.

bool IsSuppliedAt(const std::string& hex, MarchSetup survey) {
  survey.formations.push_back("red host " + hex + " 500");
  return MarchCampaign(survey).Cell("armies", "red-host", "status") != "out-of-supply";
}

TEST(MarchSupply, RunsTenMpToACastleOrCityOfOnesOwn) {
  EXPECT_TRUE(IsSuppliedAt("0111", {}));
  EXPECT_FALSE(IsSuppliedAt("0112", {}));
  EXPECT_TRUE(IsSuppliedAt("0112", {.hexes = {"0116 city red"}}));
  EXPECT_FALSE(IsSuppliedAt("0112", {.hexes = {"0116 city blue"}}));
}

TEST(MarchSupply, GoesRoundEnemies) {
  EXPECT_FALSE(IsSuppliedAt("0111", {.formations = {"blue host 0105 500"}}));
  EXPECT_TRUE(IsSuppliedAt("0110", {.formations = {"blue host 0105 500"}}));
}

// Between columns 1 and 2 there are two hex sides to a row, and 0116 is 15 rows from home.
Lines WaterDownColumnOne(const std::string& water) {
  Lines sides;
  const auto hex = [](int column, int row) { return "0" + std::to_string(column * 100 + row); };
  for (int row = 1; row <= 16; ++row) {
    sides.push_back(hex(1, row) + " " + hex(2, row) + " " + water);
    if (row > 1) sides.push_back(hex(1, row) + " " + hex(2, row - 1) + " " + water);
  }
  return sides;
}

TEST(MarchSupply, PaysHalfAnMpForASideOfRiverAndOneForAStream) {
  MarchSetup mountains{.sides = WaterDownColumnOne("river"), .settings = "usual_terrain=mountain"};
  EXPECT_TRUE(IsSuppliedAt("0111", mountains));  // 20 sides.
  EXPECT_FALSE(IsSuppliedAt("0112", mountains));
  mountains.formations = {"blue host 0205 500"};
  EXPECT_FALSE(IsSuppliedAt("0111", mountains));
  mountains = {.sides = WaterDownColumnOne("stream"), .settings = "usual_terrain=mountain"};
  EXPECT_TRUE(IsSuppliedAt("0106", mountains));  // 10 sides.
  EXPECT_FALSE(IsSuppliedAt("0107", mountains));
}

TEST(MarchSupply, IceCarriesNoneAndHeavySnowShortensItToTwoMp) {
  MarchCampaign war({.formations = {"red near 0103 500", "red far 0104 500", "red boats 0111 500"},
                     .hexes = {"0110 mountain"},
                     .sides = WaterDownColumnOne("river"),
                     .modules = "weather",
                     .settings = "weather.season=winter"});
  war.Begin({1, 1});
  war.Open();
  EXPECT_EQ(war.Fact("weather"), "snow");
  EXPECT_EQ(war.Cell("armies", "red-boats", "status"), "out-of-supply");
  EXPECT_EQ(war.Cell("armies", "red-far", "status"), "fit");
  war.Begin({1, 1});
  war.Open();
  EXPECT_EQ(war.Fact("weather"), "heavy-snow");
  EXPECT_EQ(war.Cell("armies", "red-near", "status"), "fit");
  EXPECT_EQ(war.Cell("armies", "red-far", "status"), "out-of-supply");
}

}  // namespace
}  // namespace muster::test
