// The terrain table, its specials, and income.

#include "absl/strings/str_cat.h"
#include "muster/v1/form.pb.h"
#include "rules/conquest/fixture.h"

namespace muster::test {
namespace {

// The North's army is about to find out what 0505 is.
ConquestSetup Explorer(int points = 1000, const std::string& settings = "") {
  return {.armies = {absl::StrCat("north army 0504 ", points)}, .settings = settings};
}

TEST(ConquestTerrain, EachEndOfEachRowOfTheTable) {
  struct Band {
    int from;
    int to;
    std::string row;
    Faces more;
  };
  for (const Band& band : std::vector<Band>{{1, 15, "plains | north | 25"},
                                            {16, 20, "farmland | north | 50"},
                                            {21, 30, "hills | north | 35"},
                                            {31, 50, "mountains | north | 20"},
                                            {51, 55, "swamp | north | 15"},
                                            {56, 60, "desert | north | 10"},
                                            {61, 75, "woods | north | 40"},
                                            {76, 80, "lake |  | 0"},
                                            {81, 83, "ancient-ruins | north | 25", {3}},
                                            {84, 86, "ancient-altar | north | 15"},
                                            {87, 88, "ancient-mine | north | 57", {7}},
                                            {89, 90, "town | north | 55", {21}},
                                            {91, 92, "village | north | 60", {16}},
                                            {93, 93, "city | north | 115", {75}},
                                            {94, 95, "forsaken-area | north | 45"},
                                            {96, 97, "ancient-woodlands | north | 45"},
                                            {98, 99, "holy-land | north | 45", {1}},
                                            {100, 100, "castle | north | 145", {50}}}) {
    for (const int roll : {band.from, band.to}) {
      ConquestCampaign realm(Explorer());
      Faces dice = {roll};
      dice.insert(dice.end(), band.more.begin(), band.more.end());
      realm.March({"north-army 0505"}, dice);
      EXPECT_THAT(realm.Row("hexes", "0505"), testing::StartsWith("0505 | " + band.row + " |"))
          << roll;
    }
  }
}

TEST(ConquestTerrain, GroundIsRolledAgainAbove75) {
  ConquestCampaign realm(Explorer());
  realm.March({"north-army 0505"}, {89, 76, 100, 56});
  EXPECT_EQ(realm.Cell("hexes", "0505", "income"), "30");
}

TEST(ConquestTerrain, ALakeStopsItsFinderAndEveryoneAfter) {
  ConquestCampaign realm(Explorer());
  realm.March({"north-army 0505"}, {76});
  EXPECT_EQ(realm.At("north-army"), "0504");
  realm.Begin();
  const Answer answer = realm.Try("north", "move army=north-army to=0505");
  EXPECT_EQ(answer, "IMPASSABLE");
  EXPECT_EQ(answer.rule, "Conquest rules: Terrain");
}

TEST(ConquestTerrain, AHexIsRolledOnceHoweverManyEnterIt) {
  ConquestCampaign realm(
      {.armies = {"north army 0504 1000", "north guard 0404 1000", "east army 0506 1000"}});
  realm.March({"north-army 0505", "east-army 0505"}, {21});
  EXPECT_THAT(realm.Rolls(), ElementsAre("turn 1 / terrain / 0505: 21"));
  realm.Rule("winner=north losses.0.army=east-army losses.0.points=1000");
  realm.Do("north", "hold");
  realm.March({"north-guard 0505"});
  EXPECT_EQ(realm.At("north-guard"), "0505");
}

TEST(ConquestTerrain, RuinsGiveAnItemOfTenTimesAD6AndTheRestIsLost) {
  ConquestCampaign realm(Explorer());
  realm.March({"north-army 0505"}, {81, 3});
  const Answer greedy = realm.Try("north", "take-gift army=north-army points=31");
  EXPECT_EQ(greedy, "OUT_OF_RANGE");
  EXPECT_EQ(greedy.rule, "Conquest rules: Terrain");
  realm.Do("north", "take-gift army=north-army points=25");
  EXPECT_THAT(realm.Told(), HasSubstr("5 are lost"));
  EXPECT_EQ(realm.Points("north-army"), 1025);
  EXPECT_EQ(realm.Reserve("north"), 6100);
  EXPECT_EQ(realm.Try("north", "take-gift army=north-army points=5"), "NO_GIFT");
}

TEST(ConquestTerrain, EachGiftHasItsLimit) {
  for (const auto& [dice, most] :
       std::vector<std::pair<Faces, int>>{{{93, 1}, 200}, {{96}, 250}, {{100, 1}, 400}}) {
    ConquestCampaign realm(Explorer());
    realm.March({"north-army 0505"}, dice);
    const std::string take = "take-gift army=north-army points=";
    EXPECT_EQ(realm.Try("north", absl::StrCat(take, most + 1)), "OUT_OF_RANGE");
    realm.Do("north", absl::StrCat(take, most));
    EXPECT_EQ(realm.Points("north-army"), 1000 + most);
  }
}

TEST(ConquestTerrain, AGiftLeftBehindIsGoneForEveryone) {
  ConquestCampaign realm(
      {.hexes = {"0505 castle"}, .armies = {"north army 0504 1000", "east army 0506 900"}});
  realm.March({"north-army 0505"});
  EXPECT_THAT(realm.Rows("offers"), ElementsAre(HasSubstr("up to 400 points")));
  realm.March({"north-army 0504", "east-army 0505"});
  realm.Close();
  EXPECT_EQ(realm.Owner("0505"), "east");
  EXPECT_THAT(realm.Rows("offers"), IsEmpty());
  EXPECT_EQ(realm.Try("east", "take-gift army=east-army points=1"), "NO_GIFT");
}

TEST(ConquestTerrain, AMinePaysEachOwnerInTurn) {
  ConquestCampaign realm({.armies = {"north army 0504 1000", "east army 0506 1000"}});
  realm.March({"north-army 0505"}, {87, 100});
  realm.March({"north-army 0504", "east-army 0505"});
  EXPECT_THAT(realm.Statement("reserve:north").back(), HasSubstr("0505 (ancient mine) 150"));
  realm.Close();
  const int64_t north = realm.Reserve("north");
  const int64_t east = realm.Reserve("east");
  realm.Begin();
  EXPECT_EQ(realm.Reserve("north") - north, 100 + 25);
  EXPECT_EQ(realm.Reserve("east") - east, 100 + 25 + 150);
}

TEST(ConquestTerrain, AStatementOpensIncomeIntoItsHexes) {
  ConquestCampaign realm({.hexes = {"0102 woods north", "0201 town north"}});
  realm.Begin();
  EXPECT_EQ(realm.Statement("reserve:north").back(),
            "+185 Income: 0101 (city) 100, 0102 (woods) 40, 0201 (town) 45");
}

TEST(ConquestTerrain, AForsakenAreaChangesStrengthAndNotTheBooks) {
  for (const auto& [undead, strength] : {std::pair{"false", "750"}, {"true", "1250"}}) {
    ConquestCampaign realm(Explorer(1000, absl::StrCat("countries.0.undead=", undead)));
    realm.March({"north-army 0505"}, {94});
    for (int turn = 0; turn < 3; ++turn) {
      EXPECT_EQ(realm.Cell("armies", "north-army", "strength"), strength);
      EXPECT_EQ(realm.Points("north-army"), 1000);
      realm.Idle();
    }
    realm.March({"north-army 0504"});
    EXPECT_EQ(realm.Cell("armies", "north-army", "strength"), "1000");
  }
}

TEST(ConquestTerrain, LossesInAForsakenAreaAreScaledToBookValue) {
  ConquestCampaign realm({.hexes = {"0505 forsaken-area", "0604"},
                          .armies = {"north army 0505 1000", "east army 0505 1000"},
                          .settings = "countries.0.undead=true"});
  realm.March({});
  realm.Rule(
      "winner=north losses.0.army=north-army losses.0.points=500 "
      "losses.1.army=east-army losses.1.points=300");
  EXPECT_EQ(realm.Points("north-army"), 600);
  EXPECT_EQ(realm.Points("east-army"), 600);
}

TEST(ConquestTerrain, TheUndeadMayReportLosingAllThatTheyFielded) {
  ConquestCampaign realm({.hexes = {"0505 forsaken-area"},
                          .armies = {"north army 0505 1000", "east army 0505 1000"},
                          .settings = "countries.0.undead=true"});
  realm.March({});
  const v1::Form form = realm.Form("north", "report battle=0505 losses.0.army=north-army");
  const auto losses = std::ranges::find(form.fields(), "losses", &v1::Field::key);
  ASSERT_NE(losses, form.fields().end());
  EXPECT_EQ(losses->rows(0).fields(1).max(), 1250);
}

TEST(ConquestTerrain, HolyAndUnholyLandChangeTheirFinderOnce) {
  struct Finding {
    const char* alignment;
    int roll;
    int points;
  };
  for (const auto& [alignment, roll, points] : std::vector<Finding>{{"evil", 50, 451},
                                                                    {"evil", 51, 1351},
                                                                    {"good", 50, 1351},
                                                                    {"good", 51, 451},
                                                                    {"neutral", 50, 901},
                                                                    {"neutral", 51, 901}}) {
    ConquestCampaign realm(Explorer(901));
    realm.Do("north", absl::StrCat("declare alignment=", alignment));
    realm.March({"north-army 0505"}, {98, roll});
    EXPECT_EQ(realm.Cell("hexes", "0505", "terrain"), roll > 50 ? "unholy-land" : "holy-land");
    realm.March({"north-army 0504"});
    realm.March({"north-army 0505"});
    EXPECT_EQ(realm.Points("north-army"), points) << alignment << " " << roll;
  }
}

}  // namespace
}  // namespace muster::test
