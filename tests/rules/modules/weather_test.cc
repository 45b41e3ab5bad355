// The weather table, the seasons, and what they do to a Storm campaign.

#include "base/settings_file.h"
#include "muster/weather/v1/weather.pb.h"
#include "rules/kit/hooks/module.h"
#include "rules/rulebook.h"
#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

// Begins a turn with this total on the weather's 2D6, and 4 CP a side.
void BeginInWeather(StormCampaign& war, int roll) {
  war.Do("referee", "begin-turn", {roll / 2, roll - roll / 2, 3, 1, 3, 1, 6, 1});
}

Lines WeatherAfter(const std::string& season, const Faces& rolls) {
  StormCampaign war("weather", "weather.season=" + season);
  Lines weather;
  for (const int roll : rolls) {
    BeginInWeather(war, roll);
    weather.push_back(war.Fact("weather"));
    war.PassAll();
  }
  return weather;
}

// The season of each of the first turns, by its initial; summer is `U`.
std::string Seasons(const std::string& settings, int turns) {
  StormCampaign war("weather", settings);
  war.IdleThrough(turns);
  std::string seasons;
  for (int turn = 1; turn <= turns; ++turn) {
    const std::string season = war.Cell("weather", std::to_string(turn), "season");
    seasons += season == "summer" ? 'U' : season.at(0);
  }
  return seasons;
}

TEST(Weather, RainFeedsOnRain) {
  EXPECT_THAT(WeatherAfter("summer", {2, 2, 2, 2}),
              ElementsAre("rain", "heavy-rain", "heavy-rain", "heavy-rain"));
}

TEST(Weather, HeatFeedsOnHeat) {
  EXPECT_THAT(WeatherAfter("summer", {11, 9, 8}),
              ElementsAre("sweltering-heat", "sweltering-heat", "good"));
}

TEST(Weather, EachTotalHasItsRow) {
  // The totals are 3, 2, 4, 10 and 11.
  EXPECT_THAT(WeatherAfter("summer", {3, 3, 5, 10, 11}),
              ElementsAre("rain", "rain", "good", "good", "sweltering-heat"));
  // Then -2, -3, -2, -1 and 0; and 1 and 2.
  EXPECT_THAT(WeatherAfter("winter", {2, 3, 5, 5, 6}),
              ElementsAre("snow", "heavy-snow", "snow", "snow", "heavy-rain"));
  EXPECT_THAT(WeatherAfter("winter", {5, 8}), ElementsAre("heavy-rain", "rain"));
}

TEST(Weather, EachSeasonHasItsModifier) {
  for (const auto& [season, modifier] :
       {std::pair{"spring", -2}, {"summer", 0}, {"autumn", -2}, {"winter", -4}, {"off", 0}}) {
    StormCampaign war("weather", std::string("weather.season=") + season);
    BeginInWeather(war, 7);
    const auto rolled = war.Events<weather::v1::WeatherRolled>("spectator");
    ASSERT_EQ(rolled.size(), 1);
    EXPECT_EQ(rolled[0].roll(), 7);
    EXPECT_EQ(rolled[0].season_modifier(), modifier) << season;
  }
}

TEST(Weather, TheScaleSetsTheLengthOfEachSeason) {
  const auto year = [](int spring, int summer, int autumn, int winter) {
    return std::string(spring, 's') + std::string(summer, 'U') + std::string(autumn, 'a') +
           std::string(winter, 'w');
  };
  EXPECT_EQ(Seasons("", 27), year(5, 10, 5, 6) + "s");
  EXPECT_EQ(Seasons("calendar.scale=weekly", 53), year(10, 20, 10, 12) + "s");
  EXPECT_EQ(Seasons("calendar.scale=monthly weather.season=winter", 16),
            "www" + year(2, 5, 2, 3) + "s");
}

TEST(Weather, AnOrganiserMayHaveACalendarOfTheirOwn) {
  EXPECT_EQ(Seasons("calendar.scales.3.id=quick calendar.scales.3.season_turns=1,1,2,1 "
                    "calendar.scales.3.wait_percent=25 calendar.scale=quick",
                    6),
            "sUaaws");
}

TEST(Weather, TakesItsShareOfMovementPoints) {
  const std::vector<Preset>& presets = rules::BuiltIn().presets();
  const auto settings = ReadSettings("system = 'storm'", presets);
  ASSERT_TRUE(settings.ok());
  const auto section = rules::SectionOf<weather::v1::Settings>(*settings);
  ASSERT_TRUE(section.ok());
  Lines left;
  for (const weather::v1::Kind& kind : section->table()) {
    const rules::MovementModifiers movement{.percent_lost = kind.movement_lost()};
    left.push_back(absl::StrCat(kind.id(), " ", movement.Allowance(4), " ", movement.Allowance(8),
                                " ", movement.Allowance(5), " ", movement.Allowance(1)));
  }
  EXPECT_THAT(left, ElementsAre("heavy-snow 1 1 1 1", "snow 2 4 2 1", "heavy-rain 3 6 3 1",
                                "rain 3 6 3 1", "good 4 8 5 1", "sweltering-heat 4 8 5 1"));
}

TEST(Weather, MakesRoutesHarderButNeverBeyondSix) {
  StormCampaign war("weather", "weather.season=winter");
  // Heavy rain, snow, heavy snow, rain and good weather.
  for (const auto& [roll, easy, hard] :
       {std::tuple{4, "3", "6"}, {4, "3", "6"}, {2, "4", "6"}, {9, "2", "5"}, {12, "2", "5"}}) {
    BeginInWeather(war, roll);
    EXPECT_EQ(war.Cell("routes", "altdorf/nuln", "needs"), easy) << war.Fact("weather");
    EXPECT_EQ(war.Cell("routes", "hel-fenn/vanhaldenschlosse", "needs"), hard);
    war.PassAll();
  }
}

TEST(Weather, HindersMovesAndRetreatsAndShowsOnTheSheet) {
  StormCampaign war("weather", "weather.season=winter");
  war.Put("reikland", "praag");
  BeginInWeather(war, 2);
  war.Do("chaos", "move army=swords-of-chaos to=praag", {3});
  EXPECT_EQ(war.Army("swords-of-chaos"), "erengrad fit");
  war.Do("empire", "pass");
  war.Do("chaos", "move army=swords-of-chaos to=praag", {4});
  war.PassAll();
  EXPECT_THAT(war.Sheet(""), ElementsAre("weather |  | Snow"));
  war.Fight("praag", "chaos", {2});
  EXPECT_EQ(war.Army("reikland"), "kislev broken");
}

TEST(Weather, BadSettingsNameTheirField) {
  for (const std::string setting :
       {"weather.season=monsoon", "weather.table.snow.up_to=-3", "weather.table.snow.routes=-1",
        "weather.table.rain.movement_lost=101", "calendar.scale=daily",
        "calendar.scales.semi-weekly.season_turns=5,5", "calendar.scales.weekly.season_turns=0",
        "calendar.scales.weekly.wait_percent=0"}) {
    const Answer answer = Campaign::TryToCreate(
        {.preset = "storm-of-chaos", .modules = "weather", .settings = setting});
    EXPECT_EQ(answer.field, setting.substr(0, setting.find('='))) << answer;
  }
}

}  // namespace
}  // namespace muster::test
