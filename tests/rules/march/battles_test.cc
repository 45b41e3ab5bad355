// During and after a battle: reinforcing, the sewers, withdrawing, and battles that are carried.

#include "muster/march/v1/events.pb.h"
#include "rules/march/field.h"

namespace muster::test {
namespace {

// Red holds 0305, and Blue has come in from 0304.
void Attack(Field& field) {
  field.March({"blue-host to=0305"});
  if (field.Phase() == "scenarios") field.Close();
}

Survey HeldAt0305(const Lines& others = {}, int seats = 2) {
  Survey survey{.formations = {"red host 0305 500", "blue host 0304 500"}, .seats = seats};
  survey.formations.insert(survey.formations.end(), others.begin(), others.end());
  return survey;
}

TEST(MarchWithdrawing, TheFirstLeavesByAnySideButTheEnemysAndTheLaterByItsOwn) {
  Survey survey = HeldAt0305({"blue picket 0405 500"});
  survey.sides = {"0305 0204 river"};
  Field field(survey);
  Attack(field);
  field.Rule("winner=red");
  EXPECT_THAT(field.Choices("red", "withdraw army=red-host", "to"),
              ElementsAre("0204, RIVER", "0205", "0304, NOT_AN_EXIT", "0306", "0404",
                          "0405, ENEMY_PRESENT"));
  EXPECT_EQ(field.TryOrder("withdraw", "blue-host to=0306"), "NOT_AN_EXIT");
  field.Order("withdraw", "blue-host to=0304");
  field.Order("withdraw", "red-host to=0306");
  EXPECT_EQ(field.At("red-host"), "0305");
  field.Close();
  EXPECT_EQ(field.At("red-host"), "0306");
  EXPECT_EQ(field.At("blue-host"), "0304");
  EXPECT_EQ(field.Phase(), "between-turns");
}

TEST(MarchWithdrawing, TheFirstMayLeaveByASideThatBothCameThrough) {
  Field field({.formations = {"red host 0304 500", "blue host 0303 500"}});
  field.March({"red-host to=0305", "blue-host to=0305"});
  field.Close();
  field.Rule("winner=draw");
  EXPECT_EQ(field.TryOrder("withdraw", "red-host to=0304"), "OK");
}

TEST(MarchWithdrawing, NeedsNoLeader) {
  Field field(HeldAt0305());
  Attack(field);
  field.Order("lose-leader", "blue-host leader=champion");
  field.Rule("winner=red");
  EXPECT_EQ(field.TryOrder("withdraw", "blue-host to=0304"), "OK");
}

TEST(MarchWithdrawing, ABeatenSideThatRemainsFightsAgainAndMayBeOverrun) {
  Field field(HeldAt0305());
  Attack(field);
  field.Rule("winner=red losses.0.army=blue-host losses.0.points=250");
  for (const char* seat : {"red", "blue"}) {
    field.Do(seat, "remain");
    field.Do(seat, "ready");
  }
  EXPECT_EQ(field.At("blue-host"), "absent");
  EXPECT_EQ(field.Points("red-host"), 400);
  EXPECT_EQ(field.Ep("red-host"), 1);
}

TEST(MarchBreakThrough, TheWinnerLeavesByAnySideAndMayJoinABattle) {
  Survey survey = HeldAt0305({"blue guard 0306 500", "red siege 0307 500", "red picket 0405 500"});
  survey.hexes = {"0306 city blue"};
  Field field(survey);
  field.March({"blue-host to=0305", "red-siege to=0306"});
  field.Do("blue", "break-through at=0305");
  field.Close();
  field.Rule("winner=blue");
  field.Do("referee", "rule battle=0306 winner=draw");
  EXPECT_EQ(field.TryOrder("withdraw", "blue-host to=0405"), "ENEMY_PRESENT");
  field.Order("withdraw", "blue-host to=0306");
  field.Close();
  EXPECT_EQ(field.At("blue-host"), "0306");
  EXPECT_THAT(field.Waiting(), ElementsAre("red: ready remain"));
  field.Order("withdraw", "red-siege to=0307");
  field.Do("red", "ready");
  EXPECT_EQ(field.Phase(), "between-turns");
}

TEST(MarchBreakThrough, ToLeaveTheTableIsNoDefeatForExperience) {
  for (const bool breaking : {false, true}) {
    Survey survey = HeldAt0305();
    survey.modules = "casualties veterans";
    Field field(survey);
    field.Order("roster", "blue-host units.0.name=Riders units.0.models=5 units.0.points=100");
    field.March({"blue-host to=0305"});
    if (breaking) field.Do("blue", "break-through at=0305");
    field.Close();
    field.Do("blue",
             "report battle=0305 winner=blue fallen.0.unit=riders fallen.0.models=0 "
             "fallen.0.routed=true");
    field.Do("red", "confirm battle=0305");
    EXPECT_EQ(field.Cell("veterans", "blue-host/riders", breaking ? "won" : "lost"), "1");
  }
}

TEST(MarchBreakThrough, TheLoserHasOnlyItsOwnSides) {
  Field field(HeldAt0305());
  field.March({"blue-host to=0305"});
  field.Do("blue", "break-through at=0305");
  field.Close();
  field.Rule("winner=red");
  EXPECT_EQ(field.TryOrder("withdraw", "blue-host to=0306"), "NOT_AN_EXIT");
  EXPECT_EQ(field.TryOrder("withdraw", "red-host to=0304"), "NOT_AN_EXIT");
}

TEST(MarchReinforcing, OneTestAGameTurnFromTheThird) {
  Field field(HeldAt0305({"red wing 0306 500 leadership=8", "red far 0307 500", "red busy 0405 500",
                          "blue foe 0405 500"}));
  Attack(field);
  const auto test = [&](const std::string& line, const Faces& dice = {}) {
    return field.TryOrder("reinforce", line + " battle=0305", dice);
  };
  EXPECT_EQ(test("red-far"), "OUT_OF_REACH");
  EXPECT_EQ(test("red-busy"), "IN_BATTLE");
  EXPECT_EQ(test("red-wing game_turn=2").field, "game_turn");
  EXPECT_EQ(test("red-wing", {4, 5}), "OK");
  EXPECT_EQ(field.At("red-wing"), "0306");
  EXPECT_EQ(test("red-wing game_turn=3").field, "game_turn");
  EXPECT_EQ(test("red-wing", {4, 4}), "OK");
  EXPECT_THAT(field.Sheet("red-wing"),
              ElementsAre("Corps. Arrives on game turn 4 as a flank attack"));
  field.Rule("winner=red losses.0.army=red-wing losses.0.points=70");
  EXPECT_EQ(field.Points("red-wing"), 430);
}

TEST(MarchReinforcing, AnAllyJoinsAsASideAndSharesTheVictory) {
  Field field(HeldAt0305({"green wing 0306 500", "gold wing 0405 500"}, 4));
  field.Begin();
  field.Do("red", "ally with=green");
  field.Do("green", "ally with=red");
  field.Open();
  Attack(field);
  EXPECT_EQ(field.TryOrder("reinforce", "gold-wing battle=0305"), "NOT_IN_BATTLE");
  EXPECT_EQ(field.TryOrder("reinforce", "green-wing battle=0305", {1, 1}), "OK");
  field.Do("green", "report battle=0305 winner=green");
  field.Do("red", "confirm battle=0305");
  field.Do("blue", "confirm battle=0305");
  EXPECT_THAT(field.Told(), testing::ContainsRegex("[Rr]ed and green w"));
}

Survey SkavenAtTheGates(int leadership) {
  return {
      .formations = {"red host 0305 500",
                     "blue host 0304 2000 race='skaven', leadership=" + std::to_string(leadership),
                     "blue slaves 0304 1 race='skaven'"},
      .hexes = {"0305 city red"}};
}

TEST(MarchSewers, AQuarterOfThePointsMayGoDown) {
  Field field(SkavenAtTheGates(7));
  field.March({"blue-host to=0305", "blue-slaves to=0305"});
  EXPECT_EQ(field.TryOrder("dispatch", "red-host points=10"), "NOT_SKAVEN");
  EXPECT_EQ(field.Try("blue", "test-sewers battle=0305"), "NO_ONE_BELOW");
  EXPECT_EQ(field.TryOrder("dispatch", "blue-host points=501"), "TOO_MANY_POINTS");
  EXPECT_EQ(field.TryOrder("dispatch", "blue-host points=500"), "OK");
  EXPECT_EQ(field.TryOrder("dispatch", "blue-slaves points=1"), "TOO_MANY_POINTS");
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
    Field field(SkavenAtTheGates(test.leadership));
    Attack(field);
    field.Order("dispatch", "blue-host points=500");
    field.Do("blue", "test-sewers battle=0305", test.roll);
    EXPECT_EQ(field.Events<march::v1::SewersTested>().at(0).emergence(), test.emergence);
    EXPECT_EQ(field.Points("blue-host"),
              test.emergence == march::v1::EMERGENCE_CASUALTIES ? 1500 : 2000);
    EXPECT_EQ(field.Try("blue", "test-sewers battle=0305", {1, 1}) == "OK",
              test.emergence == march::v1::EMERGENCE_WAITING);
  }
}

TEST(MarchSewers, TheForceTestsItsOwnBestLdAndItsCasualtiesAreRolled) {
  Survey survey = SkavenAtTheGates(10);
  survey.modules = "casualties";
  Field field(survey);
  field.Order(
      "roster",
      "blue-host units.0.name=Warlord units.0.models=1 units.0.points=100 units.0.rank=general "
      "units.0.leadership=10 units.1.name=Runners units.1.models=5 units.1.points=100 "
      "units.1.leadership=6");
  Attack(field);
  field.Order("dispatch", "blue-host unit=runners models=2");
  field.Do("blue", "test-sewers battle=0305", {3, 4});
  EXPECT_THAT(field.Sheet("sewers"), ElementsAre("Game turn 1: they wait, and may try again"));
  field.Do("referee for blue", "test-sewers battle=0305", {6, 6, 2, 5, 1, 1, 1});
  EXPECT_EQ(field.Points("blue-host"), 1980);
}

TEST(MarchBattles, ACarriedOneLocksItsHexWhileTheRestPlayOn) {
  Field field(HeldAt0305({"red wing 0306 500"}));
  Attack(field);
  field.Do("referee", "carry-over battle=0305");
  field.Begin();
  EXPECT_EQ(field.TryOrder("plan", "red-host to=0205"), "IN_BATTLE");
  EXPECT_EQ(field.TryOrder("plan", "red-wing to=0305"), "NO_WAY");
  field.Order("plan", "red-wing to=0304");
  field.Open();
  EXPECT_EQ(field.At("red-wing"), "0304");
  field.Rule("winner=red losses.0.army=blue-host losses.0.points=500");
  field.Close();
  EXPECT_EQ(field.Phase(), "between-turns");
}

TEST(MarchBattles, OneReportBringsCasualtiesTimersAndReplacementsHome) {
  Survey survey = HeldAt0305();
  survey.modules = "casualties";
  Field field(survey);
  Attack(field);
  field.Do("red",
           "report battle=0305 winner=red fallen.0.unit=Spears fallen.0.models=2 fallen.0.cost=10");
  field.Do("referee for blue", "confirm battle=0305", {6, 1, 1, 1, 1});
  EXPECT_EQ(field.Points("red-host"), 490);
  field.Order("withdraw", "red-host to=0204");
  field.Close();
  field.March({"red-host to=0101"});
  field.March();
  field.Begin();
  field.Order("rejoin", "red-host unit=spears");
  field.Open();
  EXPECT_EQ(field.Points("red-host"), 500);
}

}  // namespace
}  // namespace muster::test
