// During and after a battle: reinforcing, the sewers, withdrawing, and battles that are carried.

#include "muster/march/v1/events.pb.h"
#include "rules/march/fixture.h"

namespace muster::test {
namespace {

// Red holds 0305, and Blue has come in from 0304.
void Attack(MarchCampaign& war) {
  war.March({"blue-host to=0305"});
  if (war.Phase() == "scenarios") war.Close();
}

MarchSetup HeldAt0305(const Lines& others = {}, int seats = 2) {
  MarchSetup survey{.formations = {"red host 0305 500", "blue host 0304 500"}, .seats = seats};
  survey.formations.insert(survey.formations.end(), others.begin(), others.end());
  return survey;
}

TEST(MarchWithdrawing, TheFirstLeavesByAnySideButTheEnemysAndTheLaterByItsOwn) {
  MarchSetup survey = HeldAt0305({"blue picket 0405 500"});
  survey.sides = {"0305 0204 river"};
  MarchCampaign war(survey);
  Attack(war);
  war.Rule("winner=red");
  EXPECT_THAT(war.Choices("red", "withdraw army=red-host", "to"),
              ElementsAre("0204, RIVER", "0205", "0304, NOT_AN_EXIT", "0306", "0404",
                          "0405, ENEMY_PRESENT"));
  EXPECT_EQ(war.TryOrder("withdraw", "blue-host to=0306"), "NOT_AN_EXIT");
  war.Order("withdraw", "blue-host to=0304");
  war.Order("withdraw", "red-host to=0306");
  EXPECT_EQ(war.At("red-host"), "0305");
  war.Close();
  EXPECT_EQ(war.At("red-host"), "0306");
  EXPECT_EQ(war.At("blue-host"), "0304");
  EXPECT_EQ(war.Phase(), "between-turns");
}

TEST(MarchWithdrawing, TheFirstMayLeaveByASideThatBothCameThrough) {
  MarchCampaign war({.formations = {"red host 0304 500", "blue host 0303 500"}});
  war.March({"red-host to=0305", "blue-host to=0305"});
  war.Close();
  war.Rule("winner=draw");
  EXPECT_EQ(war.TryOrder("withdraw", "red-host to=0304"), "OK");
}

TEST(MarchWithdrawing, NeedsNoLeader) {
  MarchCampaign war(HeldAt0305());
  Attack(war);
  war.Order("lose-leader", "blue-host leader=champion");
  war.Rule("winner=red");
  EXPECT_EQ(war.TryOrder("withdraw", "blue-host to=0304"), "OK");
}

TEST(MarchWithdrawing, ABeatenSideThatRemainsFightsAgainAndMayBeOverrun) {
  MarchCampaign war(HeldAt0305());
  Attack(war);
  war.Rule("winner=red losses.0.army=blue-host losses.0.points=250");
  for (const char* seat : {"red", "blue"}) {
    war.Do(seat, "remain");
    war.Do(seat, "ready");
  }
  EXPECT_EQ(war.At("blue-host"), "absent");
  EXPECT_EQ(war.Points("red-host"), 400);
  EXPECT_EQ(war.Ep("red-host"), 1);
}

TEST(MarchBreakThrough, TheWinnerLeavesByAnySideAndMayJoinABattle) {
  MarchSetup survey =
      HeldAt0305({"blue guard 0306 500", "red siege 0307 500", "red picket 0405 500"});
  survey.hexes = {"0306 city blue"};
  MarchCampaign war(survey);
  war.March({"blue-host to=0305", "red-siege to=0306"});
  war.Do("blue", "break-through at=0305");
  war.Close();
  war.Rule("winner=blue");
  war.Do("referee", "rule battle=0306 winner=draw");
  EXPECT_EQ(war.TryOrder("withdraw", "blue-host to=0405"), "ENEMY_PRESENT");
  war.Order("withdraw", "blue-host to=0306");
  war.Close();
  EXPECT_EQ(war.At("blue-host"), "0306");
  EXPECT_THAT(war.Waiting(), ElementsAre("red: withdraw remain ready"));
  war.Order("withdraw", "red-siege to=0307");
  war.Do("red", "ready");
  EXPECT_EQ(war.Phase(), "between-turns");
}

TEST(MarchBreakThrough, ToLeaveTheTableIsNoDefeatForExperience) {
  for (const bool breaking : {false, true}) {
    MarchSetup survey = HeldAt0305();
    survey.modules = "casualties veterans";
    MarchCampaign war(survey);
    war.Order(
        "roster",
        "blue-host units.0.name=Riders units.0.models=5 units.0.points=100 units.0.rank=champion");
    war.March({"blue-host to=0305"});
    if (breaking) war.Do("blue", "break-through at=0305");
    war.Close();
    war.Do("blue",
           "report battle=0305 winner=blue fallen.0.unit=riders fallen.0.models=0 "
           "fallen.0.routed=true");
    war.Do("red", "confirm battle=0305");
    EXPECT_EQ(war.Cell("veterans", "blue-host/riders", breaking ? "won" : "lost"), "1");
  }
}

TEST(MarchBreakThrough, TheLoserHasOnlyItsOwnSides) {
  MarchCampaign war(HeldAt0305());
  war.March({"blue-host to=0305"});
  war.Do("blue", "break-through at=0305");
  war.Close();
  war.Rule("winner=red");
  EXPECT_EQ(war.TryOrder("withdraw", "blue-host to=0306"), "NOT_AN_EXIT");
  EXPECT_EQ(war.TryOrder("withdraw", "red-host to=0304"), "NOT_AN_EXIT");
}

TEST(MarchReinforcing, OneTestAGameTurnFromTheThird) {
  MarchCampaign war(HeldAt0305({"red wing 0306 500 leadership=8", "red far 0307 500",
                                "red busy 0405 500", "blue foe 0405 500"}));
  Attack(war);
  const auto test = [&](const std::string& line, const Faces& dice = {}) {
    return war.TryOrder("reinforce", line + " battle=0305", dice);
  };
  EXPECT_EQ(test("red-far"), "OUT_OF_REACH");
  EXPECT_EQ(test("red-busy"), "IN_BATTLE");
  EXPECT_EQ(test("red-wing game_turn=2").field, "game_turn");
  EXPECT_EQ(test("red-wing", {4, 5}), "OK");
  EXPECT_EQ(war.At("red-wing"), "0306");
  EXPECT_EQ(test("red-wing game_turn=3").field, "game_turn");
  EXPECT_EQ(test("red-wing", {4, 4}), "OK");
  EXPECT_THAT(war.Sheet("red-wing"),
              ElementsAre("Corps. Arrives on game turn 4 as a flank attack"));
  war.Rule("winner=red losses.0.army=red-wing losses.0.points=70");
  EXPECT_EQ(war.Points("red-wing"), 430);
}

TEST(MarchReinforcing, AnAllyJoinsAsASideAndSharesTheVictory) {
  MarchCampaign war(HeldAt0305({"green wing 0306 500", "gold wing 0405 500"}, 4));
  war.Begin();
  war.Do("red", "ally with=green");
  war.Do("green", "ally with=red");
  war.Open();
  Attack(war);
  EXPECT_EQ(war.TryOrder("reinforce", "gold-wing battle=0305"), "NOT_IN_BATTLE");
  EXPECT_EQ(war.TryOrder("reinforce", "green-wing battle=0305", {1, 1}), "OK");
  war.Do("green", "report battle=0305 winner=green");
  war.Do("red", "confirm battle=0305");
  war.Do("blue", "confirm battle=0305");
  EXPECT_THAT(war.Told(), testing::ContainsRegex("[Rr]ed and green w"));
}

MarchSetup SkavenAtTheGates(int leadership) {
  return {
      .formations = {"red host 0305 500",
                     "blue host 0304 2000 race='skaven', leadership=" + std::to_string(leadership),
                     "blue slaves 0304 1 race='skaven'"},
      .hexes = {"0305 city red"}};
}

TEST(MarchSewers, AQuarterOfThePointsMayGoDown) {
  MarchCampaign war(SkavenAtTheGates(7));
  war.March({"blue-host to=0305", "blue-slaves to=0305"});
  EXPECT_EQ(war.TryOrder("dispatch", "red-host points=10"), "NOT_SKAVEN");
  EXPECT_EQ(war.Try("blue", "test-sewers battle=0305"), "NO_ONE_BELOW");
  EXPECT_EQ(war.TryOrder("dispatch", "blue-host points=501"), "TOO_MANY_POINTS");
  EXPECT_EQ(war.TryOrder("dispatch", "blue-host points=500"), "OK");
  EXPECT_EQ(war.TryOrder("dispatch", "blue-slaves points=1"), "TOO_MANY_POINTS");
}

TEST(MarchSewers, TheTestsTable) {
  struct Case {
    int leadership;
    Faces roll;
    march::v1::Emergence emergence;
  };
  for (const Case& test : {Case{10, {5, 5}, march::v1::EMERGENCE_REINFORCEMENTS},
                           Case{10, {5, 6}, march::v1::EMERGENCE_CASUALTIES},
                           Case{7, {1, 2}, march::v1::EMERGENCE_ANYWHERE},
                           Case{7, {3, 4}, march::v1::EMERGENCE_REINFORCEMENTS},
                           Case{7, {4, 4}, march::v1::EMERGENCE_WAITING}}) {
    MarchCampaign war(SkavenAtTheGates(test.leadership));
    Attack(war);
    war.Order("dispatch", "blue-host points=500");
    war.Do("blue", "test-sewers battle=0305", test.roll);
    EXPECT_EQ(war.Events<march::v1::SewersTested>().at(0).emergence(), test.emergence);
    EXPECT_EQ(war.Points("blue-host"),
              test.emergence == march::v1::EMERGENCE_CASUALTIES ? 1500 : 2000);
    EXPECT_EQ(war.Try("blue", "test-sewers battle=0305", {1, 1}) == "OK",
              test.emergence == march::v1::EMERGENCE_WAITING);
  }
}

TEST(MarchSewers, TheForceTestsItsOwnBestLdAndItsCasualtiesAreRolled) {
  MarchSetup survey = SkavenAtTheGates(10);
  survey.modules = "casualties";
  MarchCampaign war(survey);
  war.Order(
      "roster",
      "blue-host units.0.name=Warlord units.0.models=1 units.0.points=100 units.0.rank=general "
      "units.0.leadership=10 units.1.name=Runners units.1.models=5 units.1.points=100 "
      "units.1.leadership=6");
  Attack(war);
  war.Order("dispatch", "blue-host unit=runners models=2");
  war.Do("blue", "test-sewers battle=0305", {3, 4});
  EXPECT_THAT(war.Sheet("sewers"), ElementsAre("Game turn 1: they wait, and may try again"));
  war.Do("referee for blue", "test-sewers battle=0305", {6, 6, 2, 5, 1, 1, 1});
  EXPECT_EQ(war.Points("blue-host"), 1980);
}

TEST(MarchBattles, ACarriedOneLocksItsHexWhileTheRestPlayOn) {
  MarchCampaign war(HeldAt0305({"red wing 0306 500"}));
  Attack(war);
  war.Do("referee", "carry-over battle=0305");
  war.Begin();
  EXPECT_EQ(war.TryOrder("plan", "red-host to=0205"), "IN_BATTLE");
  EXPECT_EQ(war.TryOrder("plan", "red-wing to=0305"), "NO_WAY");
  war.Order("plan", "red-wing to=0304");
  war.Open();
  EXPECT_EQ(war.At("red-wing"), "0304");
  war.Rule("winner=red losses.0.army=blue-host losses.0.points=500");
  war.Close();
  EXPECT_EQ(war.Phase(), "between-turns");
}

TEST(MarchBattles, OneReportBringsCasualtiesTimersAndReplacementsHome) {
  MarchSetup survey = HeldAt0305();
  survey.modules = "casualties";
  MarchCampaign war(survey);
  Attack(war);
  war.Do("red",
         "report battle=0305 winner=red fallen.0.unit=Spears fallen.0.models=2 fallen.0.cost=10");
  war.Do("referee for blue", "confirm battle=0305", {6, 1, 1, 1, 1});
  EXPECT_EQ(war.Points("red-host"), 490);
  war.Order("withdraw", "red-host to=0204");
  war.Close();
  war.March({"red-host to=0101"});
  war.March();
  war.Begin();
  war.Order("rejoin", "red-host unit=spears");
  war.Open();
  EXPECT_EQ(war.Points("red-host"), 500);
}

}  // namespace
}  // namespace muster::test
