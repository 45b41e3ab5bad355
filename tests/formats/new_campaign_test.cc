// Tables laid over settings, with a stand-in for the rules. tests/e2e has them with the real ones.
#include "formats/tables/new_campaign.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/settings_file.h"
#include "formats/findings.h"
#include "formats/tables/settings_tables.h"
#include "muster/refusal.h"
#include "muster/storm/v1/settings.pb.h"

namespace muster {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr char kIslands[] = R"(system = "storm"
seats = [{ id = "red", name = "the Red Duke" }]
[storm]
territories = [
  { id = "ait", name = "=The Ait", x = 5, y = 6, boons = [{ text = "a; b" }, { text = "c", seat = "red" }] },
  { id = "holm", name = "Holm", x = 7, y = 8, room_for_two = true },
]
routes = [{ from = "ait", to = "holm", difficulty = 3 }]
armies = [{ id = "guard", name = "Guard", seat = "red", starts_at = "ait" }]
[reserves]
)";

const std::vector<Preset>& IslandPresets() {
  static const std::vector<Preset> presets = {{"islands", "storm", "", {"reserves"}, kIslands}};
  return presets;
}

// As the rules do, it stops at the first fault.
absl::Status CheckIslandRoutes(const v1::Settings& settings) {
  storm::v1::Settings rules;
  for (const google::protobuf::Any& section : settings.sections()) {
    if (section.Is<storm::v1::Settings>()) section.UnpackTo(&rules);
  }
  for (int row = 0; const storm::v1::Route& route : rules.routes()) {
    const std::string key = absl::StrCat("storm.routes.", row++, ".");
    if (std::ranges::count(rules.territories(), route.to(), &storm::v1::Territory::id) == 0) {
      return Invalid("BAD_SETTING", key, "to: there is no \"", route.to(), "\"").Field(key + "to");
    }
    if (route.difficulty() > 6) {
      return Invalid("OUT_OF_RANGE", key, "difficulty cannot be ", route.difficulty())
          .Field(key + "difficulty");
    }
  }
  return absl::OkStatus();
}

v1::ReadSettingsResponse Laid(const std::vector<std::pair<std::string, std::string>>& files,
                              bool reserves = true) {
  v1::ReadSettingsRequest request;
  if (reserves) request.add_modules("Reserves");
  for (const auto& [name, content] : files) {
    v1::File& file = *request.add_tables()->mutable_file();
    file.set_name(name);
    file.set_content(content);
  }
  v1::File toml;
  toml.set_content(kIslands);
  return ReadNewCampaign(toml, request, IslandPresets(), CheckIslandRoutes).value();
}

TEST(ReadNewCampaign, EveryTemplateReadsBackAsItWas) {
  std::vector<std::pair<std::string, std::string>> files;
  for (const v1::Template& made : TemplatesOf(ReadSettings(kIslands, IslandPresets()).value())) {
    files.emplace_back(made.table() + ".csv", made.csv());
  }
  ASSERT_GE(files.size(), 8);
  EXPECT_THAT(FaultsOf(Laid(files).findings()), ElementsAre());
  EXPECT_EQ(Laid(files).toml(), Laid({}).toml());
}

TEST(ReadNewCampaign, AKnownRowKeepsWhatTheTableLacksAndANewOneGetsAnIdAndAPlace) {
  const std::string toml = Laid({{"map.csv", "Territory,DV\nHolm,2\nÎle d'Or,1\n"}}).toml();
  EXPECT_THAT(toml,
              AllOf(HasSubstr(R"("holm")"), HasSubstr("x = 7"), HasSubstr("room_for_two = true"),
                    HasSubstr(R"(id = "ile-dor")"), HasSubstr(R"(name = "Île d'Or")"),
                    HasSubstr("y = 90"), Not(HasSubstr("The Ait"))));
}

TEST(ReadNewCampaign, ANameWillDoForAnId) {
  EXPECT_THAT(Laid({{"a.csv", "to,from,difficulty\nthe AIT,holm,2\n"}}).toml(),
              HasSubstr(R"({ from = "holm", to = "ait", difficulty = 2 })"));
}

TEST(ReadNewCampaign, ListsEveryFaultByItsCellThoughTheRulesStopAtTheFirst) {
  const auto read =
      Laid({{"routes.csv",
             "Routes\n\nfrom,to,difficulty\nait,holm,x\nait,eyot,9\nait,holm,2\nait,skerry,2\n"}});
  EXPECT_THAT(FaultsOf(read.findings()),
              ElementsAre("routes.csv row 4, column C (difficulty): \"x\" is not a whole number",
                          "routes.csv row 5, column B (to): there is no \"eyot\"",
                          "routes.csv row 5, column C (difficulty): it cannot be 9",
                          "routes.csv row 7, column B (to): there is no \"skerry\""));
  EXPECT_EQ(read.toml(), "");
}

TEST(ReadNewCampaign, SaysWhichListANewMapLeavesBehind) {
  EXPECT_THAT(FaultsOf(Laid({{"territories.csv", "name\nSkerry\n"}}).findings()),
              ElementsAre(HasSubstr("try a table of routes too")));
}

TEST(ReadNewCampaign, BalancesOpenReservesAndArmies) {
  const std::string file = "account,balance\nreserve:red,\"1,250\"\narmy:guard,900\n";
  EXPECT_THAT(Laid({{"a.csv", file}}).toml(),
              AllOf(HasSubstr(R"({ id = "red", points = 1250 })"),
                    HasSubstr(R"(starts_at = "ait", points = 900)")));
  EXPECT_THAT(Laid({{"balances.csv", "seat,points,reserve\nred,3000,40\n"}}).toml(),
              HasSubstr(R"({ id = "red", points = 40 })"));
  EXPECT_THAT(FaultsOf(Laid({{"a.csv", file}}, /*reserves=*/false).findings()),
              ElementsAre(HasSubstr("needs the module reserves")));
  EXPECT_THAT(FaultsOf(Laid({{"a.csv", "account,points\nred,\narmy:host,5\n"}}).findings()),
              ElementsAre(HasSubstr("row 2, column B (points): it is empty"),
                          HasSubstr("row 3, column A (account): the settings list no army")));
}

TEST(ReadNewCampaign, PlacesASeatsFaultInItsCell) {
  EXPECT_THAT(
      FaultsOf(Laid({{"seats.csv", "name\nRed\nReferee\nred\n"}}).findings()),
      ElementsAre(HasSubstr("seats.csv row 3, column A (name): a seat cannot be called referee"),
                  "seats.csv row 4, column A (name): two seats are called red"));
}

TEST(ReadNewCampaign, DoesNotGuessWhichListATableIs) {
  EXPECT_THAT(FaultsOf(Laid({{"a.csv", "name\nSkerry\n"}}).findings()),
              ElementsAre(HasSubstr("it could be seats")));
  EXPECT_THAT(FaultsOf(Laid({{"seats.csv", "name\nA\n"}, {"seats 2.csv", "name\nB\n"}}).findings()),
              ElementsAre("seats 2.csv: seats.csv is a table of seats too"));
}

}  // namespace
}  // namespace muster
