// Formations, leaders, garrisons, limits, alliances and winning.

#include <fstream>
#include <sstream>

#include "absl/strings/match.h"
#include "base/settings.h"
#include "muster/ledger.h"
#include "rules/march/field.h"
#include "rules/march/sections.h"

namespace muster::test {
namespace {

TEST(MarchFormations, EachSizeNeedsItsLeaderToMarch) {
  Field field(
      {.formations = {"red a 0301 501 leader='champion'", "red b 0302 1001 leader='hero'",
                      "red c 0303 1000 leader='hero'", "red d 0304 500 leader='champion'"}});
  field.Begin();
  EXPECT_EQ(field.TryOrder("plan", "red-a to=0201"), "NO_LEADER");
  EXPECT_EQ(field.TryOrder("plan", "red-a then=fortify"), "NO_LEADER");
  EXPECT_EQ(field.TryOrder("plan", "red-b to=0201"), "NO_LEADER");
  EXPECT_EQ(field.TryOrder("plan", "red-c to=0201"), "OK");
  EXPECT_EQ(field.TryOrder("plan", "red-d to=0201"), "OK");
  EXPECT_EQ(field.Cell("armies", "red-a", "size"), "army");
  EXPECT_EQ(field.Cell("armies", "red-b", "size"), "grand-army");
  EXPECT_EQ(field.Cell("armies", "red-d", "size"), "corps");
}

TEST(MarchFormations, ARosterSaysWhoLeadsAndWhatRides) {
  Field field({.formations = {"red host 0301 1000"}, .modules = "casualties"});
  const std::string unit =
      "red-host units.0.name=Mage units.0.models=1 units.0.points=200 units.0.role=character ";
  field.Order("roster", unit + "units.0.wizard_level=2");
  EXPECT_EQ(field.Row("condition", "red-host"),
            "red-host | men | champion | 7 | 4 | 0 | Cannot march");
  field.Order("roster",
              unit + "units.0.wizard_level=3 units.0.leadership=8 units.0.light_cavalry=true");
  EXPECT_EQ(field.Row("condition", "red-host"),
            "red-host | men | hero | 8 | 8 | 0 | Light cavalry");
  EXPECT_THAT(field.Rows("condition", "blue"), IsEmpty());
}

TEST(MarchFormations, ASplitTakesALeaderAndMarchesThatTurn) {
  Field field({.formations = {"red host 0301 1500 champions=1"}});
  field.Begin();
  field.Order("split", "red-host name=Scouts points=400 leader=champion");
  field.Order("split", "red-host name=Rabble points=300");
  EXPECT_EQ(field.TryOrder("split", "red-host name=More points=300 leader=champion"), "NO_LEADER");
  EXPECT_EQ(field.TryOrder("split", "red-host name=All points=800"), "NOTHING_LEFT");
  EXPECT_EQ(field.TryOrder("plan", "red-rabble to=0302"), "NO_LEADER");
  field.Order("plan", "red-scouts to=0303");
  field.Open();
  EXPECT_EQ(field.At("red-scouts"), "0303");
  EXPECT_EQ(field.Points("red-host"), 800);
  EXPECT_EQ(field.Points("red-scouts"), 400);
}

TEST(MarchFormations, UnitsAndTheirLeadersChangeRosters) {
  Field field({.formations = {"red host 0301 1000", "red bare 0301 100"}, .modules = "casualties"});
  field.Order("roster",
              "red-host units.0.name=Captain units.0.models=1 units.0.points=100 units.0.rank=hero "
              "units.1.name=Spears units.1.models=31 units.1.points=95");
  field.Begin();
  EXPECT_EQ(field.TryOrder("regroup", "red-host into=red-bare unit=spears"), "ROSTER_NEEDED");
  field.Order("split", "red-host name=Wing unit=spears models=10");
  field.Order("regroup", "red-host into=red-wing unit=captain");
  field.Open();
  EXPECT_EQ(field.Points("red-wing"), 130);
  EXPECT_EQ(field.Cell("condition", "red-wing", "leader"), "hero");
  EXPECT_EQ(field.Cell("condition", "red-host", "leader"), "none");
}

TEST(MarchFormations, RegroupingKeepsWithinAHexAndTheSizes) {
  Field field({.formations = {"red host 0101 1600", "red guard 0101 900 garrison=true",
                              "red far 0102 500"}});
  field.Begin();
  EXPECT_EQ(field.TryOrder("merge", "red-far into=red-host"), "NOT_TOGETHER");
  EXPECT_EQ(field.TryOrder("merge", "red-guard into=red-host"), "FORMATION_FULL");
  EXPECT_EQ(field.TryOrder("regroup", "red-host into=red-guard points=101"), "FORMATION_FULL");
  EXPECT_EQ(field.TryOrder("regroup", "red-host into=red-guard points=100"), "OK");
  EXPECT_EQ(field.TryOrder("garrison", "red-far"), "NOT_YOUR_SITE");
  EXPECT_EQ(field.TryOrder("garrison", "red-host"), "ALREADY_GARRISONED");
}

TEST(MarchFormations, ResupplyStopsAtTheHexLimitWithGarrisonsCounted) {
  Field field({.formations = {"red host 0101 1900", "red guard 0101 1000 garrison=true",
                              "red rest 0101 50"},
               .modules = "reserves"});
  field.Begin();
  EXPECT_EQ(field.Balance("reserve:red"), 1125);
  EXPECT_EQ(field.TryOrder("resupply", "red-rest points=51"), "ARMY_FULL");
  EXPECT_EQ(field.TryOrder("resupply", "red-rest points=50"), "OK");
}

TEST(MarchLimits, OneFormationForEachFullFiveHundredPoints) {
  EXPECT_EQ(Field({.formations = {"red host 0101 500"}}).Cell("standings", "red", "field-limit"),
            "7");
  Field field({.formations = {"red home 0101 100 garrison=true", "red town 0303 100 garrison=true",
                              "red host 0302 900"},
               .hexes = {"0303 city red"},
               .settings = "points_limit=3499"});
  EXPECT_EQ(field.Cell("standings", "red", "field-limit"), "4");
  field.Begin();
  for (const std::string name : {"b", "c", "d"})
    field.Order("split", "red-host points=100 name=" + name);
  EXPECT_EQ(field.TryOrder("split", "red-host points=100 name=e"), "TOO_MANY_FORMATIONS");
  field.Set("limits.on=false");
  EXPECT_EQ(field.TryOrder("split", "red-host points=100 name=e"), "OK");
}

TEST(MarchLimits, AGarrisonMovesOnlyUnderAHeroAndIsThenAnArmy) {
  Field field({.formations = {"red guard 0101 400 garrison=true"}});
  field.Begin();
  EXPECT_EQ(field.TryOrder("plan", "red-guard to=0102"), "NO_LEADER");
  field.Override("appoint army=red-guard leader=hero");
  field.Order("plan", "red-guard to=0102");
  field.Open();
  EXPECT_EQ(field.Cell("armies", "red-guard", "status"), "fit");
}

TEST(MarchLimits, AGarrisonWithNoLeaderHasNoWalls) {
  Field field({.formations = {"red guard 0305 400 garrison=true", "blue host 0304 500"},
               .hexes = {"0305 city red"}});
  field.Order("lose-leader", "red-guard leader=champion");
  field.March({"blue-host to=0305"});
  EXPECT_THAT(field.Sheet("scenario"), ElementsAre(HasSubstr("no benefit from the walls")));
}

TEST(MarchSetUp, SettingsThatBreakTheRulesAreRefused) {
  const auto field_at_fault = [](const Survey& survey) {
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
  EXPECT_EQ(Field({}).TrySet("rows=20"), "SETTING_FIXED");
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
  Field field({.formations = {"red host 0305 500", "blue host 0304 500"}, .seats = 3});
  field.Begin();
  field.Do("red", "ally with=blue");
  field.Do("blue", "ally with=red");
  field.Order("plan", "blue-host to=0305");
  field.Open();
  EXPECT_EQ(field.Phase(), "between-turns");
  EXPECT_EQ(field.Ending(), "");

  field.Begin();
  field.Do("green", "ally with=red");
  field.Do("red", "ally with=green");
  field.Open();
  EXPECT_EQ(field.Cell("standings", "green", "allies"), "");
  field.Begin();
  field.Do("blue", "ally with=green");
  field.Open();
  EXPECT_EQ(field.Cell("standings", "green", "allies"), "blue red");
  EXPECT_EQ(field.Ending(), "");  // No one is out.

  field.Begin();
  field.Do("blue", "leave-alliance");
  field.Open();
  EXPECT_EQ(field.Phase(), "scenarios");
}

TEST(MarchAlliances, AnAllysCastleGivesSupply) {
  Field field({.formations = {"red host 0114 500"}, .seats = 3});
  EXPECT_EQ(field.Cell("armies", "red-host", "status"), "out-of-supply");
  field.Begin();
  field.Do("red", "ally with=green");
  field.Do("green", "ally with=red");
  field.Open();
  EXPECT_EQ(field.Cell("armies", "red-host", "status"), "fit");
}

TEST(MarchWinning, ACityFallsToThoseWhoHoldItAloneAtTheTurnsEnd) {
  Field field({.formations = {"red host 0304 500", "red runner 0403 500"},
               .hexes = {"0305 city blue", "0404 city blue"}});
  field.March({"red-host to=0305", "red-runner steps.0.to=0404 to=0405"});
  EXPECT_EQ(field.Cell("sites", "0305", "owner"), "red");
  EXPECT_EQ(field.Cell("sites", "0404", "owner"), "blue");
}

TEST(MarchWinning, APlayerIsOutWhenTheHomeCastleFallsAndTheLastAllianceWins) {
  Field field({.formations = {"red host 0602 500", "blue host 0305 500"},
               .hexes = {"0310 city blue"},
               .seats = 3});
  field.March({"red-host to=0601"});
  EXPECT_EQ(field.Cell("standings", "blue", "status"), "out");
  EXPECT_EQ(field.At("blue-host"), "absent");
  EXPECT_EQ(field.Cell("sites", "0310", "owner"), "");
  EXPECT_EQ(field.Try("blue", "begin-turn"), "REALM_OUT");
  EXPECT_EQ(field.Ending(), "");
  field.Begin();
  field.Do("red", "ally with=green");
  field.Do("green", "ally with=red");
  field.Open();
  EXPECT_THAT(field.Told(),
              HasSubstr("Red and green win the campaign, as the last alliance standing."));
}

TEST(MarchWinning, ToConcedeIsToBeOut) {
  Field field({});
  field.Do("red", "concede");
  EXPECT_EQ(field.Ending(), "blue by last-standing");
}

TEST(MarchManual, NamesEveryVerbSettingAndCitedSection) {
  std::ostringstream text;
  text << std::ifstream(MUSTER_SOURCE_DIR "/docs/rules/march.md").rdbuf()
       << std::ifstream(MUSTER_SOURCE_DIR "/docs/rules/modules.md").rdbuf();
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
