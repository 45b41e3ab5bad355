// Forces, deployment, outriders and the first turn.

#include "rules/ambush/fixture.h"

namespace muster::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(AmbushForces, AFiledForceReplacesTheReadyMadeOneUpToTheLimit) {
  AmbushCampaign pass;
  const std::string list =
      "file-force general=Karl general_points=100 units.0.name=Guard units.0.type=infantry "
      "units.0.stands=3 units.0.count=2 units.0.points=";
  EXPECT_EQ(pass.Try("empire", list + "1201"), "FORCE_TOO_LARGE");
  pass.Do("empire", list + "1200");
  EXPECT_THAT(pass.Troops("empire"), ElementsAre("guard-1", "guard-2"));
  EXPECT_EQ(pass.Cell("forces", "empire", "points"), "2500");
  pass.Do("empire", "deploy");
  EXPECT_EQ(pass.Try("empire", list + "5"), "DEPLOYED");
}

TEST(AmbushForces, ANameThatTwoHaveFiledMeansNeitherAndIsShownWithItsSeat) {
  AmbushCampaign pass;
  for (const char* seat : {"empire", "levy"}) {
    pass.File(seat, "name=Halberds type=infantry stands=3 points=45 count=12");
  }
  pass.DeployAll();
  EXPECT_EQ(pass.Try("levy", "destroy unit='Halberds 1'"), "AMBIGUOUS_NAME");
  pass.Do("levy", "destroy unit='Halberds 1 (Levy)'");
  EXPECT_EQ(pass.Cell("units", "halberds-1-levy", "status"), "destroyed");
  EXPECT_EQ(pass.Cell("units", "halberds-1", "status"), "on-table");
  pass.Do("levy", "destroy unit=halberds-1");
  EXPECT_THAT(pass.Told(), HasSubstr("Halberds 1 (Empire): destroyed"));
}

TEST(AmbushForces, ANameIsNotTakenForTheIdOfAnothersUnit) {
  AmbushCampaign pass;
  pass.Do("empire",
          "file-force general=Guard general_points=100 units.0.name=Guard units.0.type=infantry "
          "units.0.stands=3 units.0.points=50");
  pass.File("levy", "name=Guard2 type=infantry stands=3 points=45");
  pass.DeployAll();
  pass.Do("levy", "lose-stand unit='Guard 2'");
  EXPECT_EQ(pass.Cell("units", "guard2", "stands"), "2");
  pass.Do("empire", "lose-stand unit=guard-2");
  EXPECT_THAT(pass.Told(), HasSubstr("Guard (Empire 2): down to 2 stands"));
}

TEST(AmbushForces, NeedAGeneralAndAUnit) {
  AmbushCampaign pass;
  const std::string line = " units.0.name=Bob units.0.stands=1 units.0.points=50 units.0.type=";
  EXPECT_EQ(pass.Try("chaos", "file-force general_points=5" + line + "monster").field, "general");
  EXPECT_EQ(pass.Try("chaos", "file-force general=A general_points=5" + line + "character").field,
            "units");
}

TEST(AmbushForces, OneThatIsOverALowerLimitMustBeReplacedBeforeItDeploys) {
  AmbushCampaign pass("force_points=2200");
  EXPECT_THAT(pass.Waiting(),
              ElementsAre("high-elves: file-force", "empire: file-force", "levy: deploy"));
  EXPECT_EQ(pass.Try("empire", "deploy"), "FORCE_TOO_LARGE");
}

TEST(AmbushSettings, RefuseWhatCannotBePlayed) {
  const auto field = [](const std::string& settings) {
    return Campaign::TryToCreate({.preset = "baggage-train", .settings = settings}).field;
  };
  EXPECT_EQ(field("zones.main.escape_percent=75"), "ambush.zones.main.escape_percent");
  EXPECT_EQ(field("plunder=1,2"), "ambush.plunder");
  EXPECT_EQ(field("sections_per_force=4"), "ambush.sections_per_force");
  EXPECT_EQ(field("forces.levy="), "ambush.forces");
  EXPECT_EQ(Campaign::TryToCreate({.preset = "baggage-train", .modules = "weather"}).field,
            "modules");
  AmbushCampaign pass;
  EXPECT_EQ(pass.TrySet("zones.main.wagons=1"), "FIXED_SETTING");
  EXPECT_EQ(pass.TrySet("origin.campaign=another"), "FIXED_SETTING");
}

TEST(AmbushSetUp, AZoneTakes13OfAForceOf20And14OfAForceOf21) {
  AmbushCampaign pass;
  for (const auto& [seat, units, most] :
       {std::tuple("high-elves", 20U, 13), std::tuple("empire", 21U, 14)}) {
    ASSERT_EQ(pass.Troops(seat).size(), units);
    int there = 0;
    Answer last;
    for (const std::string& unit : pass.Troops(seat)) {
      const Answer answer = pass.Try(seat, "place zone=main unit=" + unit);
      there += answer == "OK" || answer == "NO_CHANGE" ? 1 : 0;
      if (answer.reason != "NO_CHANGE") last = answer;
    }
    EXPECT_EQ(there, most);
    EXPECT_EQ(last, "ZONE_FULL");
  }
}

TEST(AmbushSetUp, TheMainBodyAndRearguardEscortFiveWagonsEach) {
  const AmbushCampaign pass;
  ASSERT_EQ(pass.Rows("wagons").size(), 10U);
  EXPECT_EQ(pass.Cell("wagons", "wagon-5", "zone"), "main");
  EXPECT_EQ(pass.Cell("wagons", "wagon-6", "zone"), "rearguard");
}

TEST(AmbushSetUp, AttackersFollowWithTwoAdjacentSectionsAndTwoBrigades) {
  AmbushCampaign pass;
  EXPECT_EQ(pass.Try("chaos", "deploy sections=0-1"), "NOT_YOUR_GO");
  EXPECT_EQ(pass.Try("empire", "deploy sections=0-1"), "SECTIONS");
  EXPECT_EQ(pass.Try("empire", "place unit=foresters-1 zone=main"), "NOT_YOUR_UNIT");
  pass.FormColumn();
  EXPECT_THAT(pass.Choices("chaos", "deploy", "sections"), ElementsAre("0-1", "1-2"));
  EXPECT_EQ(pass.Try("chaos", "deploy"), "SECTIONS");
  EXPECT_EQ(pass.Try("chaos", "deploy sections=0-2"), "UNKNOWN_NAME");
  EXPECT_EQ(pass.Try("chaos", "place unit=iron-sworn-1 zone=brigade-3"), "UNKNOWN_NAME");
  EXPECT_EQ(pass.Try("chaos", "place unit=iron-sworn-1 zone=main"), "NOT_YOUR_ZONE");
  for (int i = 1; i <= 4; ++i) {
    pass.Do("chaos", absl::StrCat("place zone=brigade-1 unit=iron-sworn-", i));
  }
  EXPECT_EQ(pass.Try("chaos", "place unit=ash-hounds-1 zone=brigade-1"), "ZONE_FULL");
  pass.LayAmbush();

  EXPECT_EQ(pass.Cell("units", "iron-sworn-4", "status"), "on-table");
  EXPECT_EQ(pass.Cell("units", "warlord-skarn", "status"), "on-table");
  EXPECT_EQ(pass.Cell("units", "champion-urd", "status"), "in-reserve");
  EXPECT_EQ(pass.Try("chaos", "lose-stand unit=ash-hounds-1"), "IN_RESERVE");
  EXPECT_EQ(pass.Try("chaos", "enter unit=ash-hounds-1 section=2"), "WRONG_SECTION");
  pass.Do("chaos", "enter unit=ash-hounds-1 section=1");
  EXPECT_EQ(pass.Cell("units", "ash-hounds-1", "status"), "on-table");
}

// Units are dealt to the vanguard, the main body and the rearguard in turn.
TEST(AmbushOutriders, AreFourFromEachEndOfTheWholeColumnAndNoMachineOrMonster) {
  AmbushCampaign pass;
  const auto send = [&](const char* seat, const std::string& unit) {
    return pass.Try(seat, "send-outrider real=odd unit=" + unit);
  };
  EXPECT_EQ(send("empire", "town-pikes-2"), "NO_MORE_OUTRIDERS");
  EXPECT_EQ(send("empire", "iron-wain"), "CANNOT_OUTRIDE");
  EXPECT_EQ(send("high-elves", "sky-hawks"), "CANNOT_OUTRIDE");
  EXPECT_EQ(send("empire", "captain-roth"), "IS_CHARACTER");
  EXPECT_EQ(send("chaos", "ash-hounds-1"), "NOT_A_DEFENDER");
  for (const char* unit : {"town-pikes-1", "town-pikes-4", "town-pikes-7"}) {
    EXPECT_EQ(send("empire", unit), "OK");
  }
  EXPECT_EQ(send("levy", "levy-bills-1"), "OK");
  EXPECT_EQ(send("levy", "levy-bills-4"), "NO_MORE_OUTRIDERS");
  EXPECT_EQ(send("levy", "levy-bills-3"), "OK");
  EXPECT_EQ(pass.Try("empire", "place unit=town-pikes-4 zone=main"), "IS_OUTRIDER");
  pass.Do("empire", "recall-outrider unit=town-pikes-4");
  EXPECT_EQ(send("levy", "levy-bills-4"), "OK");
  EXPECT_EQ(pass.Row("tokens", "3"), "3 and 4 | levy | vanguard");
}

TEST(AmbushOutriders, AreSecretUntilTheLastAttackerHasDeployed) {
  AmbushCampaign pass;
  pass.Do("empire", "send-outrider unit=town-pikes-1 real=even");
  EXPECT_THAT(pass.Told("empire"), HasSubstr("Token 2 is Town Pikes 1, and 1 is a bluff."));
  EXPECT_THAT(pass.Told("chaos"), Not(HasSubstr("Pikes")));
  pass.FormColumn();
  pass.Do("chaos", "deploy sections=0-1");
  pass.Do("reavers", "deploy sections=0-1");
  EXPECT_THAT(pass.Rows("outriders", "chaos"), IsEmpty());
  pass.Do("dark-elves", "deploy sections=1-2");
  EXPECT_THAT(pass.Rows("outriders", "chaos"), ElementsAre("town-pikes-1 | empire | 2 | 1"));
}

TEST(AmbushOutriders, AreChosenAgainOnceTheirTurningOverIsTakenBack) {
  AmbushCampaign pass;
  EXPECT_EQ(pass.Try("referee", "reopen"), "WRONG_PHASE");
  pass.Do("empire", "send-outrider unit=town-pikes-1 real=odd");
  pass.DeployAll();
  pass.RewindTo(pass.Head() - 1);
  EXPECT_EQ(pass.Try("reavers", "deploy sections=1-2"), "NOT_YOUR_GO");
  pass.Do("empire", "recall-outrider unit=town-pikes-1");
  pass.Do("empire", "send-outrider unit=town-pikes-1 real=even");
  pass.DeployAll();
  EXPECT_THAT(pass.Rows("outriders", "chaos"), ElementsAre("town-pikes-1 | empire | 2 | 1"));
  EXPECT_EQ(pass.Try("referee", "reopen"), "WRONG_PHASE");
}

std::string FirstAfterSighting(const std::string& cm, const std::string& seen) {
  AmbushCampaign pass;
  pass.Do("empire", "send-outrider unit=town-pikes-1 real=odd");
  pass.DeployAll();
  const std::string sighting =
      absl::StrCat("begin-battle sightings.0.cm=", cm, " sightings.0.seen=", seen);
  EXPECT_EQ(pass.Try("empire", sighting + " sightings.0.outrider=town-pikes-2"), "NOT_AN_OUTRIDER");
  pass.Do("empire", sighting + " sightings.0.outrider=town-pikes-1");
  return pass.Fact("first");
}

TEST(AmbushFirstTurn, IsTheAttackersIfAnOutriderAt15CmCannotSee) {
  EXPECT_EQ(FirstAfterSighting("15", "false"), "attacker");
}

TEST(AmbushFirstTurn, IsTheDefendersIfAnOutriderSeesWithin20Cm) {
  EXPECT_EQ(FirstAfterSighting("20", "true"), "defender");
  EXPECT_EQ(FirstAfterSighting("21", "true"), "attacker");
}

TEST(AmbushFirstTurn, IsTheAttackersAtOnceWithNoOutriders) {
  AmbushCampaign pass;
  pass.DeployAll();
  EXPECT_EQ(pass.Phase(), "battle");
  EXPECT_EQ(pass.Fact("first"), "attacker");
}

}  // namespace
}  // namespace muster::test
