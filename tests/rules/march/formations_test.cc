// Formations, leaders, garrisons, limits, alliances and winning.

#include <fstream>
#include <sstream>

#include "absl/strings/match.h"
#include "base/settings.h"
#include "muster/ledger.h"
#include "rules/march/fixture.h"
#include "rules/march/rules.h"

namespace muster::test {
namespace {

TEST(MarchFormations, EachSizeNeedsItsLeaderToMarch) {
  MarchCampaign war(
      {.formations = {"red a 0301 501 leader='champion'", "red b 0302 1001 leader='hero'",
                      "red c 0303 1000 leader='hero'", "red d 0304 500 leader='champion'"}});
  war.Begin();
  EXPECT_EQ(war.TryOrder("plan", "red-a to=0201"), "NO_LEADER");
  EXPECT_EQ(war.TryOrder("plan", "red-a then=fortify"), "NO_LEADER");
  EXPECT_EQ(war.TryOrder("plan", "red-b to=0201"), "NO_LEADER");
  EXPECT_EQ(war.TryOrder("plan", "red-c to=0201"), "OK");
  EXPECT_EQ(war.TryOrder("plan", "red-d to=0201"), "OK");
  EXPECT_EQ(war.Cell("armies", "red-a", "size"), "army");
  EXPECT_EQ(war.Cell("armies", "red-b", "size"), "grand-army");
  EXPECT_EQ(war.Cell("armies", "red-d", "size"), "corps");
}

TEST(MarchFormations, ARosterSaysWhoLeadsAndWhatRides) {
  MarchCampaign war({.formations = {"red host 0301 1000"}, .modules = "casualties"});
  const std::string unit =
      "red-host units.0.name=Mage units.0.models=1 units.0.points=200 units.0.role=character ";
  war.Order("roster", unit + "units.0.wizard_level=2");
  EXPECT_EQ(war.Row("condition", "red-host"),
            "red-host | men | champion | 7 | 4 | 0 | Cannot march");
  war.Order("roster",
            unit + "units.0.wizard_level=3 units.0.leadership=8 units.0.light_cavalry=true");
  EXPECT_EQ(war.Row("condition", "red-host"), "red-host | men | hero | 8 | 4 | 0 | ");
  war.Order("roster", unit +
                          "units.0.wizard_level=3 units.0.light_cavalry=true units.1.name=Riders "
                          "units.1.models=10 units.1.points=790 units.1.light_cavalry=true");
  EXPECT_EQ(war.Row("condition", "red-host"), "red-host | men | hero | 7 | 8 | 0 | Light cavalry");
  EXPECT_THAT(war.Rows("condition", "blue"), IsEmpty());
}

TEST(MarchFormations, ASplitTakesALeaderAndMarchesThatTurn) {
  MarchCampaign war({.formations = {"red host 0301 1500 champions=1"}});
  war.Begin();
  war.Order("split", "red-host name=Scouts points=400 leader=champion");
  war.Order("split", "red-host name=Rabble points=300");
  EXPECT_EQ(war.TryOrder("split", "red-host name=More points=300 leader=champion"), "NO_LEADER");
  EXPECT_EQ(war.TryOrder("split", "red-host name=All points=800"), "NOTHING_LEFT");
  EXPECT_EQ(war.TryOrder("plan", "red-rabble to=0302"), "NO_LEADER");
  war.Order("plan", "red-scouts to=0303");
  war.Open();
  EXPECT_EQ(war.At("red-scouts"), "0303");
  EXPECT_EQ(war.Points("red-host"), 800);
  EXPECT_EQ(war.Points("red-scouts"), 400);
}

TEST(MarchFormations, UnitsAndTheirLeadersChangeRosters) {
  MarchCampaign war(
      {.formations = {"red host 0301 1000", "red bare 0301 100"}, .modules = "casualties"});
  war.Order("roster",
            "red-host units.0.name=Captain units.0.models=1 units.0.points=100 units.0.rank=hero "
            "units.1.name=Spears units.1.models=31 units.1.points=95");
  war.Begin();
  EXPECT_EQ(war.TryOrder("regroup", "red-host into=red-bare unit=spears"), "ROSTER_NEEDED");
  war.Order("split", "red-host name=Wing unit=spears models=10");
  war.Order("regroup", "red-host into=red-wing unit=captain");
  war.Open();
  EXPECT_EQ(war.Points("red-wing"), 130);
  EXPECT_EQ(war.Cell("condition", "red-wing", "leader"), "hero");
  EXPECT_EQ(war.Cell("condition", "red-host", "leader"), "none");
}

TEST(MarchFormations, TheDeclaredLeaderDoesNotComeBackWhenARosterEmpties) {
  MarchCampaign war({.formations = {"red host 0301 1500"}, .modules = "casualties"});
  war.Order("roster",
            "red-host units.0.name=Karl units.0.models=1 units.0.points=200 units.0.role=character "
            "units.0.rank=general");
  war.Begin();
  war.Order("split", "red-host name=Escort unit=karl");
  war.Open();
  EXPECT_EQ(war.Cell("condition", "red-host", "leader"), "none");
  EXPECT_EQ(war.Cell("condition", "red-escort", "leader"), "general");
}

TEST(MarchFormations, ReplacementsFoundAsManyAsFitAndALeaderNeedsARosterToJoin) {
  MarchCampaign war({.formations = {"red a 0301 2000", "red b 0201 1000", "red guard 0101 500"},
                     .modules = "casualties",
                     .settings = "replacement_dice=1 calendar.scale=monthly"});
  war.Order("roster",
            "red-a units.0.name=Karl units.0.models=1 units.0.points=200 units.0.role=character "
            "units.0.rank=general "
            "units.1.name=Giants units.1.models=2 units.1.points=1800");
  war.Order("roster",
            "red-b units.0.name=Ogres units.0.models=2 units.0.points=1000 units.0.rank=hero");
  war.March({"red-a to=0310 forced=5", "red-b to=0210 forced=5"}, {1, 1, 1, 1, 1});
  war.Begin();
  EXPECT_EQ(war.TryOrder("rejoin", "red-guard unit=karl"), "ROSTER_NEEDED");
  war.Do("red", "found-army name=New");
  war.Open();
  EXPECT_EQ(war.Points("red-new"), 2000);
  EXPECT_EQ(war.Cell("condition", "red-new", "leader"), "general");
}

TEST(MarchFormations, RegroupingKeepsWithinAHexAndTheSizes) {
  MarchCampaign war({.formations = {"red host 0101 1600", "red guard 0101 900 garrison=true",
                                    "red far 0102 500"}});
  war.Begin();
  EXPECT_EQ(war.TryOrder("merge", "red-far into=red-host"), "NOT_TOGETHER");
  EXPECT_EQ(war.TryOrder("merge", "red-guard into=red-host"), "FORMATION_FULL");
  EXPECT_EQ(war.TryOrder("regroup", "red-host into=red-guard points=101"), "FORMATION_FULL");
  EXPECT_EQ(war.TryOrder("regroup", "red-host into=red-guard points=100"), "OK");
  EXPECT_EQ(war.TryOrder("garrison", "red-far"), "NOT_YOUR_SITE");
  EXPECT_EQ(war.TryOrder("garrison", "red-host"), "ALREADY_GARRISONED");
}

TEST(MarchFormations, ResupplyStopsAtTheHexLimitWithGarrisonsCounted) {
  MarchCampaign war({.formations = {"red host 0101 1900", "red guard 0101 1000 garrison=true",
                                    "red rest 0101 50"},
                     .modules = "reserves"});
  war.Begin();
  EXPECT_EQ(war.Balance("reserve:red"), 1125);
  EXPECT_EQ(war.TryOrder("resupply", "red-rest points=51"), "ARMY_FULL");
  EXPECT_EQ(war.TryOrder("resupply", "red-rest points=50"), "OK");
}

TEST(MarchLimits, OneFormationForEachFullFiveHundredPoints) {
  EXPECT_EQ(
      MarchCampaign({.formations = {"red host 0101 500"}}).Cell("standings", "red", "field-limit"),
      "7");
  MarchCampaign war({.formations = {"red home 0101 100 garrison=true",
                                    "red town 0303 100 garrison=true", "red host 0302 900"},
                     .hexes = {"0303 city red"},
                     .settings = "points_limit=3499"});
  EXPECT_EQ(war.Cell("standings", "red", "field-limit"), "4");
  war.Begin();
  for (const std::string name : {"b", "c", "d"})
    war.Order("split", "red-host points=100 name=" + name);
  EXPECT_EQ(war.TryOrder("split", "red-host points=100 name=e"), "TOO_MANY_FORMATIONS");
  war.Set("limits.on=false");
  EXPECT_EQ(war.TryOrder("split", "red-host points=100 name=e"), "OK");
}

TEST(MarchLimits, AGarrisonMovesOnlyUnderAHeroAndIsThenAnArmy) {
  MarchCampaign war({.formations = {"red guard 0101 400 garrison=true"}});
  war.Begin();
  EXPECT_EQ(war.TryOrder("plan", "red-guard to=0102"), "NO_LEADER");
  war.Override("appoint army=red-guard leader=hero");
  war.Order("plan", "red-guard to=0102");
  war.Open();
  EXPECT_EQ(war.Cell("armies", "red-guard", "status"), "fit");
}

TEST(MarchLimits, AGarrisonWithNoLeaderHasNoWalls) {
  MarchCampaign war({.formations = {"red guard 0305 400 garrison=true", "blue host 0304 500"},
                     .hexes = {"0305 city red"}});
  war.Order("lose-leader", "red-guard leader=champion");
  war.March({"blue-host to=0305"});
  EXPECT_THAT(war.Sheet("scenario"), ElementsAre(HasSubstr("no benefit from the walls")));
}

TEST(MarchSetUp, SettingsThatBreakTheRulesAreRefused) {
  const auto field_at_fault = [](const MarchSetup& survey) {
    return Campaign::TryToCreate(OptionsOf(survey)).field;
  };
  EXPECT_EQ(field_at_fault({.formations = {"red a 0101 2001"}}), "march.formations.0.points");
  EXPECT_EQ(field_at_fault({.formations = {"red a 0101 2000", "red b 0101 1001"}}),
            "march.formations.1.at");
  EXPECT_EQ(field_at_fault({.formations = {"red a 0101 2000", "red b 0102 1501"}}),
            "march.formations.1.points");
  EXPECT_EQ(field_at_fault({.formations = {"red a 0101 1100", "red b 0102 1100"}}),
            "march.formations.1.leader");
  EXPECT_EQ(field_at_fault({.formations = {"red a 0102 100 garrison=true"}}),
            "march.formations.0.garrison");
  EXPECT_EQ(field_at_fault({.hexes = {"0717 forest"}}), "march.hexes.0.id");
  EXPECT_EQ(field_at_fault({.sides = {"0101 0103 road"}}), "march.sides.0.to");
  EXPECT_EQ(MarchCampaign({}).TrySet("rows=20"), "SETTING_FIXED");
}

TEST(MarchSetUp, ThePresetGivesEachOfFourPlayersItsPointsAtOrNextToHome) {
  const Campaign preset({.preset = "grand-march"});
  ASSERT_EQ(KeysOf(preset, "standings").size(), 4);
  for (const std::string& seat : KeysOf(preset, "standings"))
    EXPECT_EQ(preset.Cell("standings", seat, "points"), "3500");
  for (const std::string& army : KeysOf(preset, "armies")) {
    const std::string home = preset.Cell("standings", preset.Cell("armies", army, "seat"), "home");
    EXPECT_LE(rules::Distance(preset.Cell("armies", army, "at"), home), 1) << army;
  }
}

TEST(MarchAlliances, NeedEveryMembersConsent) {
  MarchCampaign war({.formations = {"red host 0305 500", "blue host 0304 500"}, .seats = 3});
  war.Begin();
  war.Do("red", "ally with=blue");
  war.Do("blue", "ally with=red");
  war.Order("plan", "blue-host to=0305");
  war.Open();
  EXPECT_EQ(war.Phase(), "between-turns");
  EXPECT_EQ(war.Ending(), "");

  war.Begin();
  war.Do("green", "ally with=red");
  war.Do("red", "ally with=green");
  war.Open();
  EXPECT_EQ(war.Cell("standings", "green", "allies"), "");
  war.Begin();
  war.Do("blue", "ally with=green");
  war.Open();
  EXPECT_EQ(war.Cell("standings", "green", "allies"), "blue red");
  EXPECT_EQ(war.Ending(), "");  // No one is out.

  war.Begin();
  war.Do("blue", "leave-alliance");
  war.Open();
  EXPECT_EQ(war.Phase(), "scenarios");
}

TEST(MarchAlliances, AnAllysCastleGivesSupply) {
  MarchCampaign war({.formations = {"red host 0114 500"}, .seats = 3});
  EXPECT_EQ(war.Cell("armies", "red-host", "status"), "out-of-supply");
  war.Begin();
  war.Do("red", "ally with=green");
  war.Do("green", "ally with=red");
  war.Open();
  EXPECT_EQ(war.Cell("armies", "red-host", "status"), "fit");
}

TEST(MarchWinning, ACityFallsToThoseWhoHoldItAloneAtTheTurnsEnd) {
  MarchCampaign war({.formations = {"red host 0304 500", "red runner 0403 500"},
                     .hexes = {"0305 city blue", "0404 city blue"}});
  war.March({"red-host to=0305", "red-runner steps.0.to=0404 to=0405"});
  EXPECT_EQ(war.Cell("sites", "0305", "owner"), "red");
  EXPECT_EQ(war.Cell("sites", "0404", "owner"), "blue");
}

TEST(MarchWinning, APlayerIsOutWhenTheHomeCastleFallsAndTheLastAllianceWins) {
  MarchCampaign war({.formations = {"red host 0602 500", "blue host 0305 500"},
                     .hexes = {"0310 city blue"},
                     .seats = 3});
  war.March({"red-host to=0601"});
  EXPECT_EQ(war.Cell("standings", "blue", "status"), "out");
  EXPECT_EQ(war.At("blue-host"), "absent");
  EXPECT_EQ(war.Cell("sites", "0310", "owner"), "");
  EXPECT_EQ(war.Try("blue", "begin-turn"), "REALM_OUT");
  EXPECT_EQ(war.Ending(), "");
  war.Begin();
  war.Do("red", "ally with=green");
  war.Do("green", "ally with=red");
  war.Open();
  EXPECT_THAT(war.Told(),
              HasSubstr("Red and green win the campaign, as the last alliance standing."));
}

TEST(MarchWinning, ToConcedeIsToBeOut) {
  MarchCampaign war({});
  war.Do("red", "concede");
  EXPECT_EQ(war.Ending(), "blue by last-standing");
}

TEST(MarchManual, NamesEveryVerbSettingAndCitedSection) {
  std::ostringstream text;
  text << std::ifstream(MUSTER_SOURCE_DIR "/docs/rules/march.md").rdbuf()
       << std::ifstream(MUSTER_SOURCE_DIR "/docs/rules/modules.md").rdbuf()
       << std::ifstream(MUSTER_SOURCE_DIR "/docs/rules/common.md").rdbuf();
  const std::string manual = text.str();
  const auto listed = Campaign({.preset = "grand-march"}).As("referee").ListForms({});
  ASSERT_THAT(listed.value().forms(), Not(IsEmpty()));
  for (const v1::Form& form : listed->forms())
    EXPECT_TRUE(absl::StrContains(manual, "`" + form.verb())) << form.verb();

  const google::protobuf::Descriptor* section = NewSection("march")->GetDescriptor();
  for (int i = 0; i < section->field_count(); ++i) {
    const google::protobuf::FieldDescriptor& setting = *section->field(i);
    EXPECT_TRUE(absl::StrContains(manual, "`" + setting.name() + "`")) << setting.name();
    for (int j = 0; setting.message_type() != nullptr && j < setting.message_type()->field_count();
         ++j) {
      const std::string& inner = setting.message_type()->field(j)->name();
      EXPECT_TRUE(absl::StrContains(manual, "`" + inner + "`")) << setting.name() << "." << inner;
    }
  }
  using namespace rules::march;  // NOLINT(google-build-using-namespace)
  for (const std::string cited :
       {kTurnRule, kFormationsRule, kAlliancesRule, kTerrainRule, kEatingRule, kOverrunRule,
        kScenariosRule, kReinforcingRule, kSewersRule, kWithdrawingRule, kLimitsRule}) {
    EXPECT_TRUE(absl::StrContains(manual, "## " + cited.substr(cited.find(':') + 2) + "\n"))
        << cited;
  }
}

}  // namespace
}  // namespace muster::test
