// Starting a campaign, from the preset or from paper, and the page that says how.

#include <fstream>
#include <iterator>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/settings.h"
#include "muster/ledger.h"
#include "rules/conquest/fixture.h"
#include "rules/kit/map/hexes.h"

namespace muster::test {
namespace {

TEST(ConquestSetUp, ThePresetHasFourCountriesOnTwelveByTwelve) {
  const Campaign campaign({.preset = "hex-conquest"});
  EXPECT_EQ(campaign.View().map().places_size(), 144);
  EXPECT_EQ(campaign.Rows("hexes").size(), 4);
  EXPECT_THAT(campaign.Rows("offers"), IsEmpty());
  for (const std::string seat : {"north", "east", "south", "west"}) {
    const std::string home = campaign.Cell("standings", seat, "home");
    EXPECT_EQ(campaign.Row("hexes", home),
              absl::StrCat(home, " | city | ", seat, " | 100 | plains | "));
    EXPECT_EQ(campaign.Cell("armies", seat + "-army", "at"), home);
    EXPECT_EQ(campaign.Balance("army:" + seat + "-army"), 3000);
    EXPECT_EQ(campaign.Balance("reserve:" + seat), 6000);
  }
}

TEST(ConquestSetUp, HomesAreSpacedApart) {
  for (const auto& [countries, apart] : {std::pair{2, 7}, {4, 5}, {8, 3}}) {
    std::string toml = "system = 'conquest'\nmodules = ['reserves']\nseats = [";
    for (int i = 0; i < countries; ++i) absl::StrAppend(&toml, "{id='c", i, "', name='C", i, "'},");
    const Campaign campaign({.toml = toml + "]\n"});
    const auto home = [&](int i) {
      return campaign.Cell("standings", absl::StrCat("c", i), "home");
    };
    for (int i = 0; i < countries; ++i) {
      for (int j = 0; j < i; ++j) EXPECT_GE(rules::Distance(home(i), home(j)), apart) << countries;
    }
  }
}

TEST(ConquestSetUp, ACampaignOnPaperStartsFromItsHexesArmiesAndReserves) {
  ConquestCampaign realm({.hexes = {"0505 castle north", "0506 ancient-mine north"},
                          .armies = {"north host 0505 2400 cavalry", "north remnant 0101 120"},
                          .settings = "hexes.0.ground=hills hexes.1.mine=63 "
                                      "openings.0.id=north openings.0.points=4250"});
  EXPECT_EQ(realm.At("north-army"), "absent");
  EXPECT_EQ(realm.Row("armies", "north-host"),
            "north-host | north | 0505 | fit | 2400 | 2400 | yes");
  EXPECT_EQ(realm.Points("north-remnant"), 120);
  realm.Idle();
  EXPECT_EQ(realm.Reserve("north"), 4250 + 100 + 160 + 113);
  EXPECT_EQ(realm.Reserve("east"), 6100);
  EXPECT_THAT(realm.Rows("offers"), IsEmpty());
}

TEST(ConquestSetUp, BadSettingsAreRefusedByName) {
  for (const auto& [start, field] : std::vector<std::pair<ConquestSetup, std::string>>{
           {{.settings = "columns=100"}, "columns"},
           {{.settings = "hexes_per_turn=0"}, "hexes_per_turn"},
           {{.settings = "army_points=-1"}, "army_points"},
           {{.settings = "largest_call=499"}, "largest_call"},
           {{.settings = "days_to_order=-1"}, "days_to_order"},
           {{.settings = "terrains.castle.up_to=0"}, "terrains"},
           {{.settings = "terrains.hills.up_to=20"}, "hills.up_to"},
           {{.settings = "home_terrain=lake"}, "home_terrain"},
           {{.settings = "columns=11"}, "east.home"},
           {{.hexes = {"1301"}}, "hexes.0.id"},
           {{.hexes = {"0505 tundra"}}, "hexes.0.terrain"},
           {{.hexes = {"0505 lake north"}}, "hexes.0.owner"},
           {{.hexes = {"0505 plains nobody"}}, "hexes.0.owner"},
           {{.hexes = {"0505"}, .settings = "hexes.0.mine=5"}, "hexes.0.mine"},
           {{.hexes = {"0505 town"}, .settings = "hexes.0.ground=lake"}, "hexes.0.ground"},
           {{.hexes = {"0505 town"}, .settings = "hexes.0.ground=castle"}, "hexes.0.ground"},
           {{.settings = "usual_ground=lake"}, "usual_ground"},
           {{.hexes = {"0101 lake"}}, "north.home"},
           {{.armies = {"nobody army 0505 500"}}, "armies.0.seat"},
           {{.hexes = {"0505 lake"}, .armies = {"north army 0505 500"}}, "armies.0.at"}}) {
    EXPECT_THAT(Campaign::TryToCreate(OptionsFor(start)).field, HasSubstr(field));
  }
}

TEST(ConquestSetUp, InPlayTheMapMayGrowAndAChangedIncomeCountsFromThenOn) {
  ConquestCampaign realm;
  realm.Idle();
  EXPECT_EQ(realm.TrySet("terrains.lake.impassable=false"), "FIXED_SETTING");
  EXPECT_EQ(realm.TrySet("countries.0.home=0202"), "FIXED_SETTING");
  realm.Set("columns=14 terrains.city.income=175");
  EXPECT_EQ(realm.TrySet("columns=13"), "FIXED_SETTING");
  realm.Begin();
  EXPECT_EQ(realm.Reserve("east"), 6000 + 100 + 200);
  EXPECT_EQ(realm.Try("east", "move army=east-army to=1301"), "OK");
}

TEST(ConquestManual, NamesEveryVerbSettingAndCitedSection) {
  std::string manual;
  for (const std::string page : {"conquest.md", "modules.md", "common.md"}) {
    std::ifstream file(MUSTER_SOURCE_DIR "/docs/rules/" + page);
    manual.append(std::istreambuf_iterator<char>(file), {});
  }
  Lines expected;
  const auto listed =
      ConquestCampaign({.modules = "weather casualties"}).As("referee").ListForms({});
  ASSERT_TRUE(listed.ok());
  for (const v1::Form& form : listed->forms()) expected.push_back("`" + form.verb());
  for (const char* name : {"conquest", "orders"}) {
    const google::protobuf::Descriptor* section = NewSection(name)->GetDescriptor();
    for (int i = 0; i < section->field_count(); ++i)
      expected.push_back(section->field(i)->name() + "`");
  }
  for (const char* section :
       {"Set-up", "The turn", "Sealed orders", "Terrain", "Armies", "Battles", "Treaties"}) {
    expected.push_back(absl::StrCat("\n## ", section, "\n"));
  }
  for (const std::string& words : expected) EXPECT_TRUE(absl::StrContains(manual, words)) << words;
}

}  // namespace
}  // namespace muster::test
