// Which battle is fought: overrun, siege, ambush, fortifications, last stand and break-through.

#include "muster/march/v1/events.pb.h"
#include "rules/march/fixture.h"

namespace muster::test {
namespace {

std::string Corps(const std::string& seat, int points) {
  return seat + " host 0305 " + std::to_string(points);
}

TEST(MarchOverrun, ASideUnderThreeHundredIsSweptAway) {
  for (const auto& [small, left] : {std::pair{99, 1000}, {100, 900}, {299, 900}}) {
    MarchCampaign war({.formations = {Corps("red", 1000), Corps("blue", small)}});
    war.March();
    EXPECT_EQ(war.At("blue-host"), "absent");
    EXPECT_EQ(war.Points("red-host"), left) << small;
    EXPECT_EQ(war.Phase(), "between-turns");
  }
  MarchCampaign war({.formations = {Corps("red", 1000), Corps("blue", 300)}});
  war.March();
  war.Close();
  EXPECT_THAT(war.Sheet("scenario"), ElementsAre("Meeting engagement"));
}

TEST(MarchOverrun, TheVictorChoosesWholeModelsAndRollsForThem) {
  MarchCampaign war(
      {.formations = {Corps("red", 1000), Corps("blue", 100)}, .modules = "casualties veterans"});
  war.Order("roster", "red-host units.0.name=Knights units.0.models=10 units.0.points=400");
  war.March();
  EXPECT_EQ(war.Cell("veterans", "red-host/knights", "won"), "1");
  EXPECT_THAT(war.Waiting(), ElementsAre("red: take-losses"));
  war.Order("take-losses", "red-host unit=knights models=2");
  EXPECT_THAT(war.Waiting(), ElementsAre("red: take-losses"));  // 80 of 100.
  EXPECT_EQ(war.TryOrder("take-losses", "red-host unit=knights models=9").field, "models");
  war.Do("referee for red", "take-losses army=red-host unit=knights models=1", {1, 4, 3, 3, 3, 3});
  EXPECT_EQ(war.Points("red-host"), 960);
  EXPECT_EQ(war.Phase(), "between-turns");
}

TEST(MarchOverrun, TheRefereeCanAllowMoreTimeForTheChoice) {
  MarchCampaign war(
      {.formations = {Corps("red", 1000), Corps("blue", 100)}, .modules = "casualties"});
  war.Order("roster", "red-host units.0.name=Knights units.0.models=10 units.0.points=400");
  war.March();
  war.Wait(int64_t{4} * 24);
  ASSERT_THAT(war.Waiting(), ElementsAre("red: take-losses (overdue)"));
  war.Do("referee", "move-deadline days=1");
  EXPECT_THAT(war.Waiting(), ElementsAre("red: take-losses"));
}

TEST(MarchOverrun, ThreeLargeSidesOweThirtyThreeEachAndGainNoExperience) {
  MarchCampaign war({.formations = {Corps("red", 1000), Corps("blue", 1000), Corps("green", 1000),
                                    Corps("gold", 250)},
                     .seats = 4,
                     .modules = "casualties veterans"});
  war.Order("roster", "red-host units.0.name=Knights units.0.models=10 units.0.points=400");
  war.March();
  const auto overran = war.Events<march::v1::Overran>().at(0);
  ASSERT_EQ(overran.tolls_size(), 3);
  for (const auto& toll : overran.tolls()) EXPECT_EQ(toll.points(), 33);
  EXPECT_THAT(war.Kinds(), Not(Contains("fought")));
  EXPECT_THAT(war.Rows("experience"), IsEmpty());
  war.Close();
  EXPECT_EQ(war.Points("green-host"), 967);
}

TEST(MarchOverrun, SeveralSmallSidesAllDieAndCostNothing) {
  MarchCampaign war(
      {.formations = {Corps("red", 1000), Corps("blue", 250), Corps("green", 250)}, .seats = 3});
  war.March();
  EXPECT_THAT(KeysOf(war, "armies"), ElementsAre("red-host"));
  EXPECT_EQ(war.Points("red-host"), 1000);

  MarchCampaign both({.formations = {Corps("red", 250), Corps("blue", 250)}});
  both.March();
  EXPECT_THAT(both.Rows("armies"), IsEmpty());
}

TEST(MarchOverrun, TheVictimsGetNoCasualtyRollAndAreReplaced) {
  MarchCampaign war(
      {.formations = {Corps("red", 1000), Corps("blue", 50)}, .modules = "casualties"});
  war.Order("roster", "blue-host units.0.name=Scouts units.0.models=2 units.0.points=50");
  war.March({}, {1, 1, 1, 6, 6, 6});
  EXPECT_THAT(war.Kinds("blue"), Contains("replacement-scheduled").Times(2));
}

TEST(MarchOverrun, SwitchedOffTheSmallFight) {
  MarchCampaign war(
      {.formations = {Corps("red", 1000), Corps("blue", 50)}, .settings = "overrun.on=false"});
  war.March();
  EXPECT_EQ(war.Phase(), "scenarios");
}

// The Wood Elves prepare for 2 MP. The horse spend 3 MP in their hex, and the host 1.
MarchSetup ForestRoad() {
  return {
      .formations = {"red watchers 0305 500 race='wood-elves', leadership=8", "red late 0305 400",
                     "blue horse 0303 500 light_cavalry=true", "blue host 0308 2000"},
      .hexes = {"0305 forest"},
      .sides = {"0306 0305 road"}};
}

TEST(MarchAmbush, TheRulebooksExampleTestsAgainstNine) {
  for (const int second_die : {4, 5}) {
    MarchCampaign war(ForestRoad());
    war.March({"red-watchers steps.0.activity=ambush steps.0.mp=2", "blue-host to=0305",
               "blue-horse steps.0.to=0304 steps.1.to=0305"},
              {5, second_die});
    EXPECT_THAT(war.Sheet("scenario"), ElementsAre("Ambush, laid by red"));
    EXPECT_THAT(war.Sheet("ambush-modifier"),
                ElementsAre("+2 for forest", "+1 for road", "+1 for preparation",
                            "-3 for enemy MP in the hex"));
    EXPECT_THAT(
        war.Sheet("ambush-test"),
        ElementsAre(
            second_die == 4
                ? "Rolled 9 against 9: the ambush is sprung"
                : "Rolled 10 against 9: the victims go first, with their war machines ready"));
    EXPECT_THAT(war.Sheet("red-watchers"), ElementsAre("Corps. Deploys in ambush"));
    EXPECT_THAT(war.Sheet("red-late"), ElementsAre("Corps. Not prepared: arrives on game turn 2"));
  }
}

Lines AmbushModifiers(const std::string& terrain, const std::string& ambusher,
                      const std::string& victim) {
  MarchCampaign war({.formations = {"red host 0305 500 race='" + ambusher + "'",
                                    "blue host 0304 500 race='" + victim + "'"},
                     .hexes = {"0305 " + terrain},
                     .settings = "allowance=1 terrains." + terrain + ".mp=1 native_percent=100"});
  war.March({"red-host then=ambush", "blue-host to=0305"}, {1, 1});
  return war.Sheet("ambush-modifier");
}

TEST(MarchAmbush, TerrainCountsByWhoIsInIt) {
  EXPECT_THAT(AmbushModifiers("hill", "men", "men"), ElementsAre("+1 for hill"));
  EXPECT_THAT(AmbushModifiers("mountain", "men", "men"), ElementsAre("+1 for mountain"));
  EXPECT_THAT(AmbushModifiers("forest", "men", "men"), ElementsAre("+1 for forest"));
  EXPECT_THAT(AmbushModifiers("forest", "men", "wood-elves"), IsEmpty());
  EXPECT_THAT(AmbushModifiers("forest", "wood-elves", "wood-elves"), IsEmpty());
  EXPECT_THAT(AmbushModifiers("swamp", "men", "men"), IsEmpty());
  EXPECT_THAT(AmbushModifiers("swamp", "lizardmen", "men"), ElementsAre("+1 for swamp"));
  EXPECT_THAT(AmbushModifiers("swamp", "men", "lizardmen"), ElementsAre("-1 for swamp"));
}

TEST(MarchAmbush, PreparationAddsThreeAtMostAndTwelveAlwaysFails) {
  MarchCampaign war({.formations = {"red horse 0305 500 light_cavalry=true, leadership=10",
                                    "blue host 0301 500"}});
  war.March({"red-horse then=ambush", "blue-host to=0305"}, {6, 6});
  EXPECT_THAT(war.Sheet("ambush-test"),
              ElementsAre(HasSubstr("Rolled 12 against 13: the victims go first")));
}

TEST(MarchAmbush, CanBeSwitchedOffThoughARuleSystemHasItsName) {
  MarchCampaign war({.formations = {"red host 0305 500"}, .settings = "ambush.on=false"});
  war.Begin();
  EXPECT_EQ(war.TryOrder("plan", "red-host then=ambush"), "SECTION_OFF");
}

TEST(MarchAmbush, IsForTheFirstToArriveOnTheFirstDay) {
  MarchCampaign late({.formations = {"red host 0304 500", "blue host 0305 500"},
                      .settings = "break_through.on=false"});
  late.March({"red-host to=0305 then=ambush"});
  EXPECT_THAT(late.Sheet("scenario"), ElementsAre("Meeting engagement"));

  MarchCampaign war({.formations = {"red host 0305 500", "blue host 0304 500"},
                     .settings = "break_through.on=false"});
  war.March({"red-host then=ambush", "blue-host to=0305"}, {1, 1});
  war.Rule("winner=draw");
  war.Close();
  EXPECT_THAT(war.Sheet("scenario"), ElementsAre("Meeting engagement"));
}

TEST(MarchAmbush, TheVictimsMayHaveTemporaryAlliesAndTheAmbusherNot) {
  for (const std::string friend_of_green : {"blue", "red"}) {
    MarchCampaign war(
        {.formations = {"red host 0305 500", "blue host 0304 500", "green host 0306 500"},
         .seats = 3});
    war.March({"red-host then=ambush", "blue-host to=0305", "green-host to=0305"});
    war.Do("green", "side-with at=0305 with=" + friend_of_green);
    war.Do(friend_of_green, "side-with at=0305 with=green");
    war.Close(friend_of_green == "blue" ? Faces{1, 1} : Faces{});
    EXPECT_THAT(
        war.Sheet("scenario"),
        ElementsAre(friend_of_green == "blue" ? "Ambush, laid by red" : "Meeting engagement"));
    EXPECT_THAT(war.Sheet("side"), ElementsAre("With " + friend_of_green));
  }
}

TEST(MarchScenarios, ASiegeComesBeforeAnAmbush) {
  MarchCampaign war(
      {.formations = {"red host 0305 500", "blue host 0304 500"}, .hexes = {"0305 city red"}});
  war.March({"red-host then=ambush", "blue-host to=0305"});
  EXPECT_THAT(war.Sheet("scenario"), ElementsAre("Siege, with red defending"));
  EXPECT_EQ(war.Try("referee", "declare-surprise battle=0305 by=blue"), "SIEGE");
}

TEST(MarchScenarios, FortificationsTakeTwoMpAndLastUntilTheFormationLeaves) {
  MarchCampaign war({.formations = {"red host 0302 500", "blue host 0310 500"}});
  war.March({"red-host to=0305 then=fortify"});
  EXPECT_EQ(war.Cell("condition", "red-host", "notes"), "1 MP paid toward fortifications");
  war.March({"red-host then=fortify", "blue-host to=0306"});
  war.March({"blue-host to=0305"});
  EXPECT_THAT(war.Sheet("scenario"), ElementsAre("Temporary fortifications, built by red"));
  war.Rule("winner=red");
  war.Order("withdraw", "red-host to=0304");
  war.Close();
  EXPECT_EQ(war.Cell("condition", "red-host", "notes"), "");
}

TEST(MarchScenarios, ARefereeMayDeclareASurpriseAttack) {
  MarchCampaign war({.formations = {Corps("red", 500), Corps("blue", 500)}});
  war.March();
  war.Close();
  war.Do("referee", "declare-surprise battle=0305 by=blue");
  EXPECT_THAT(war.Sheet("scenario"), ElementsAre("Surprise attack, by blue"));
}

TEST(MarchLastStand, TheLargerMayAskAtTwoToOneAndTheSmallerAtThree) {
  struct Case {
    int more;
    const char *larger, *smaller;
  };
  for (const Case odds : {Case{999, "ODDS_TOO_EVEN", "ODDS_TOO_EVEN"},
                          {1000, "OK", "ODDS_TOO_EVEN"},
                          {2000, "OK", "OK"}}) {
    MarchCampaign war({.formations = {Corps("red", 1000), Corps("blue", 1000),
                                      "blue more 0305 " + std::to_string(odds.more)}});
    war.March();
    EXPECT_EQ(war.Try("blue", "last-stand at=0305"), odds.larger);
    EXPECT_EQ(war.Try("red", "last-stand at=0305"), odds.smaller);
  }
}

TEST(MarchLastStand, ARepulsedAttackerMustWithdrawOrDie) {
  for (const bool trapped : {false, true}) {
    MarchCampaign war(
        {.formations = {"red host 0305 500", "blue host 0304 1000", "red cutter 0301 500"}});
    war.March({"blue-host to=0305", trapped ? "red-cutter to=0304" : "red-cutter"});
    war.Do("blue", "last-stand at=0305");
    war.Do("red", "break-through at=0305");
    war.Close();
    EXPECT_THAT(war.Sheet("scenario"), ElementsAre(HasSubstr("Last stand, with red defending")));
    war.Rule("winner=red");
    EXPECT_EQ(war.Cell("exits", "0305/blue", "exits"), trapped ? "" : "0304");
    war.Close();
    EXPECT_EQ(war.At("blue-host"), trapped ? "absent" : "0304");
  }
}

}  // namespace
}  // namespace muster::test
