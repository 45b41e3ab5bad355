// Bad settings are refused with their line and their cause.
#include "base/settings_file.h"
#include "rules/club/fixture.h"
#include "rules/rulebook.h"

namespace muster::test {
namespace {

// `club` is on line 4.
std::string RefusalOf(const std::string& club) {
  const std::string toml = ClubOptions(club).toml;
  const absl::StatusOr<v1::Settings> settings = ReadSettings(toml, rules::BuiltIn().presets());
  const absl::Status checked =
      settings.ok() ? rules::BuiltIn().Check(*settings) : settings.status();
  return std::string(
      (settings.ok() && !checked.ok() ? PointIntoFile(checked, toml) : checked).message());
}

TEST(ClubSettings, EachFaultNamesItsLineAndCause) {
  const std::string table = "tables = [{id='t', dice='D6', rows=";
  for (const auto& [club, cause] : std::vector<std::pair<std::string, std::string>>{
           {"currencies = [{id='gold'}, {id='gold'}]", "has gold twice"},
           {"currencies = [{id='Gold Coins'}]", "only small letters"},
           {"currencies = [{id='spent'}]", "spent already means something else"},
           {"kinds = [{id='gold'}]\ncurrencies = [{id='gold'}]",
            "gold already means something else"},
           {"currencies = [{id='gold', opening=1, floor=5}]", "opening cannot be 1"},
           {"currencies = [{id='gold', debt=true, floor=-5}]", "has no floor"},
           {"currencies = [{id='gold', openning=5}]", "no setting called"},
           {"counters = [{id='xp', of='hero'}]", "no kind with the id"},
           {"counters = [{id='points', of='unit'}]", "has a field called points"},
           {"counters = [{id='xp', opening=5, most=3}]", "opening cannot be 5"},
           {"kinds = [{id='hero', audience='friends'}]", "no audience called"},
           {"kinds = [{id='hero', fields=[{id='owner'}]}]", "has its own owner"},
           {"kinds = [{id='a', roster=true}, {id='b', roster=true}]", "only one kind"},
           {"ranking = ['points', 'luck']", "no public measure"},
           {"ranking = ['plots']\ncounters = [{id='plots', audience='owner'}]",
            "no public measure"},
           {"tables = [{id='t', dice='2E6'}]", "not a formula"},
           {table + "[{up_to=5}]}]", "can come to 6"},
           {table + "[{up_to=6}, {up_to=3}]}]", "more than the row before"},
           {table + "[{up_to=6, then='u'}]}]", "no table with the id"},
           {table + "[{up_to=6, then='t'}]}]", "without end"},
           {table + "[{up_to=6, txt='Dead'}]}]", "no setting called"},
           {"decks = [{id='d'}]", "from 1 to 256 cards"},
           {"decks = [{id='d', face_down=true, makes='unit', cards=[{name='A'}]}]",
            "only its owner sees"},
           {"rounds = [{ends='2027-02-30'}]", "not a date"},
           {"rounds = [{ends=2027-03-14}, {ends=2027-03-01}]", "comes before 2027-03-14"},
           {"phases = [{id='p', allows=['fly']}]", "no player's verb"},
           {"referee_only = ['confirm']", "no player's verb"},
           {"territories = [{id='mill', owner='elm'}]", "no seat with the id"},
           {"routes = [{from='mill', to='ford'}]", "no territory with the id"},
           {"columns = 51", "cannot be 51"},
           {"hexes = [{id='0909'}]\ncolumns = 2\nrows = 2", "0909"},
       }) {
    EXPECT_THAT(RefusalOf(club), testing::AllOf(testing::StartsWith("line 4: "), HasSubstr(cause)))
        << club;
  }
}

TEST(ClubSettings, AreWrittenSoThatTheyReadBack) {
  const std::string toml = ClubOptions(R"(counters = [{id='luck', least=-3, most=0}]
      rounds = [{ends=2027-03-14}]
      tables = [{id='t', dice='D3-1', rows=[{up_to=0, gold=0}, {up_to=2, gold=3, text='Rich'}]}])")
                               .toml;
  const v1::Settings settings = ReadSettings(toml, rules::BuiltIn().presets()).value();
  EXPECT_EQ(rules::BuiltIn().Check(settings), absl::OkStatus());
  EXPECT_EQ(ReadSettings(WriteSettings(settings), rules::BuiltIn().presets()).value().DebugString(),
            settings.DebugString());
}

TEST(ClubSettings, OnlyAClubsSeatsHaveATeamOrNumberOverSixtyFour) {
  EXPECT_EQ(Campaign::TryToCreate({.preset = "storm-of-chaos", .settings = "seats.0.team=North"}),
            "BAD_SETTING");
  std::string seats;
  for (int i = 0; i < 500; ++i)
    absl::StrAppend(&seats, " seats.", i, ".id=p", i, " seats.", i, ".name=P", i);
  EXPECT_EQ(Campaign::TryToCreate({.preset = "hex-conquest", .settings = seats}), "OUT_OF_RANGE");
  Campaign full({.preset = "open", .settings = seats});
  EXPECT_EQ(full.Try("referee", "add-player name=Late"), "TOO_MANY");
}

TEST(SettingsChanges, NameTheirRowsAndKeepSeatsApart) {
  Campaign war({.preset = "storm-of-chaos"});
  war.Set("storm.territories.praag.name=Prague storm.territories.praag.x=85");
  EXPECT_EQ(war.Told(), "The referee renamed one of the territories \"Prague\" and moved Prague.");
  war.Set("territories.0.bonus_cp_on=5");
  EXPECT_EQ(war.Told(), "The referee set bonus CP on for Altdorf to 5.");
  EXPECT_EQ(war.TrySet("seats.empire.name=Chaos"), "BAD_SEAT");
}

TEST(ClubSettings, ANewRowIsToldOfByItsName) {
  ClubCampaign club;
  club.Set("currencies.0.id=glory currencies.0.name=Glory currencies.0.floor=-5 points.win=4");
  EXPECT_EQ(club.Told(), "The referee put Glory among the currencies and set win (points) to 4.");
}

}  // namespace
}  // namespace muster::test
