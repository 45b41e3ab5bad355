// The preset against the rulebook's tables, and settings good and bad.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "muster/v1/view.pb.h"
#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

TEST(StormSetUp, EachSideOwnsWhereItsArmiesStand) {
  const StormCampaign war;
  EXPECT_THAT(war.Rows("armies"), ElementsAre("swords-of-chaos | chaos | erengrad | fit | 2000",
                                              "kurgan-horde | chaos | karak-kadrin | fit | 2000",
                                              "reikland | empire | altdorf | fit | 2000",
                                              "middenlanders | empire | middenheim | fit | 2000"));
  EXPECT_EQ(war.Territory("erengrad"), "chaos DV0");
  EXPECT_EQ(war.Territory("karak-kadrin"), "chaos DV2");
  EXPECT_EQ(war.Territory("altdorf"), "empire DV1");
  EXPECT_EQ(war.Territory("middenheim"), "empire DV4");
  EXPECT_EQ(war.Fact("territories:chaos"), "2");
  EXPECT_EQ(war.Fact("territories:empire"), "2");
  EXPECT_THAT(war.Waiting(), ElementsAre("referee: begin-turn"));
}

TEST(StormSetUp, TheMapHasThirteenTerritoriesWithTheirSpecials) {
  const v1::View view = StormCampaign().View("spectator");
  Lines places;
  for (const v1::Place& place : view.map().places()) {
    places.push_back(absl::StrCat(place.name(), " ", place.badge(), " ", place.kind(), " ",
                                  place.x(), ",", place.y(), place.notes().empty() ? "" : ": ",
                                  absl::StrJoin(place.notes(), "; ")));
  }
  const Lines expected = {
      ("Altdorf DV1 settlement 28,56: Room for two armies; +1 CP on 4+; "
       "A free wizard, beyond the limit, for the Empire, when attacked here"),
      "Drakenhof Castle DV2 castle 82,72: May take one more wizard or runesmith, without equipment",
      "Erengrad DV0 settlement 62,10: Room for two armies; +1 CP on 4+",
      "Hel Fenn DV0 wild 66,60",
      "Karak Kadrin DV2 castle 90,50: A free magic weapon for one unit, in one of its armies",
      "Kislev DV1 settlement 78,26",
      "Marienburg DV0 settlement 8,40: +1 CP on 4+; May buy one Dogs of War unit",
      ("Middenheim DV4 castle 32,30: An army that retreated here rebuilds free on 3+; "
       "Fortified up to DV4; Others cannot enter and leave in one turn"),
      "Middle Mountains DV0 wild 48,24: Free move on 4+",
      "Nuln DV1 settlement 38,80: A free unit of cannon, beyond the limit, when attacked here",
      "Praag DV1 settlement 86,10",
      "Talabheim DV1 settlement 50,44: Free move on 2+",
      "Vanhaldenschlosse DV0 castle 62,78"};
  EXPECT_EQ(places, expected);
}

TEST(StormSetUp, EveryRouteRunsBothWaysAtItsDifficulty) {
  const std::map<std::string, std::map<std::string, int>> rulebook = {
      {"erengrad", {{"praag", 3}, {"kislev", 3}, {"middle-mountains", 4}}},
      {"praag", {{"kislev", 2}}},
      {"kislev", {{"talabheim", 3}, {"karak-kadrin", 4}}},
      {"karak-kadrin", {{"hel-fenn", 4}, {"drakenhof", 4}}},
      {"middle-mountains", {{"middenheim", 4}, {"talabheim", 4}}},
      {"hel-fenn", {{"talabheim", 4}, {"drakenhof", 4}, {"vanhaldenschlosse", 5}}},
      {"vanhaldenschlosse", {{"drakenhof", 3}, {"nuln", 3}}},
      {"middenheim", {{"talabheim", 3}, {"marienburg", 3}}},
      {"altdorf", {{"nuln", 2}, {"talabheim", 2}, {"marienburg", 2}, {"middenheim", 3}}}};
  std::map<std::string, Lines> ways_out;
  for (const auto& [from, routes] : rulebook) {
    for (const auto& [to, needs] : routes) {
      const std::string details = absl::StrCat(", 1 CP, ", needs, "+ (", 7 - needs, "/6)");
      ways_out[from].push_back(to + details);
      ways_out[to].push_back(from + details);
    }
  }
  ASSERT_EQ(ways_out.size(), 13);
  for (auto& [from, expected] : ways_out) {
    StormCampaign war;
    war.Override("set-status army=kurgan-horde status=destroyed");
    if (from != "erengrad") war.Put("swords-of-chaos", from);
    if (from == "middenheim") war.Give("chaos", {from});
    war.Begin(1);
    std::ranges::sort(expected);
    EXPECT_EQ(war.Choices("chaos", "move army=swords-of-chaos", "to"), expected) << from;
  }
}

TEST(StormSetUp, BadSettingsNameTheirField) {
  for (const std::string setting : {"army_points=0",
                                    "army_points=1000000001",
                                    "victory_percent=50",
                                    "victory_percent=101",
                                    "cp_die=1",
                                    "cp_plus=-1",
                                    "unfit_percent=0",
                                    "road_cp=0",
                                    "spy_cp=100",
                                    "easiest_route=7",
                                    "rebuild_broken_cp=0",
                                    "spy_table=caught",
                                    "kinds.castle.fortify_cp=-1",
                                    "territories.praag.kind=moat",
                                    "territories.praag.defence=-1",
                                    "territories.praag.x=101",
                                    "territories.praag.bonus_cp_on=7",
                                    "routes.0.difficulty=7",
                                    "routes.0.to=atlantis",
                                    "armies.reikland.seat=orcs",
                                    "armies.reikland.starts_at=erengrad",
                                    "allies.skaven.seat=orcs"}) {
    const Answer answer =
        Campaign::TryToCreate({.preset = "storm-of-chaos", .settings = "storm." + setting});
    EXPECT_NE(answer.reason, "OK") << setting;
    EXPECT_EQ(answer.field, "storm." + setting.substr(0, setting.find('='))) << answer;
  }
}

TEST(StormSetUp, AMapThatCannotBePlayedIsRefused) {
  const auto why = [](const std::string& settings) {
    return Campaign::TryToCreate({.preset = "storm-of-chaos", .settings = settings}).sentence;
  };
  EXPECT_THAT(why("storm.routes.0.to=erengrad"), HasSubstr("leads nowhere"));
  EXPECT_THAT(why("storm.routes.0.to=kislev"), HasSubstr("listed twice"));
  EXPECT_THAT(why("storm.armies.reikland.seat=chaos storm.armies.middenlanders.seat=chaos"),
              HasSubstr("none for empire"));
  EXPECT_THAT(why("seats.2.id=orcs seats.2.name=Orcs"), HasSubstr("two seats"));
  EXPECT_EQ(Campaign::TryToCreate({.preset = "storm-of-chaos", .modules = "whether"}).field,
            "modules");
}

TEST(StormSetUp, AnOrganiserGivesSpecialsToTerritoriesOfTheirOwn) {
  Campaign war({.toml = R"(
    system = "storm"
    [storm]
    territories = [
      { id = "mine", name = "Mine", kind = "castle", bonus_cp_on = 2, free_move_on = 5 },
      { id = "gate", name = "Gate", kind = "wild", defence = 1, bars_the_way = true },
      { id = "town", name = "Town", kind = "settlement" },
    ]
    routes = [{ from = "mine", to = "gate", difficulty = 2 },
              { from = "gate", to = "town", difficulty = 2 }]
    armies = [{ id = "raiders", name = "Raiders", seat = "chaos", starts_at = "mine" },
              { id = "watch", name = "Watch", seat = "empire", starts_at = "town" }]
  )"});
  war.Do("referee", "begin-turn", {1, 2, 1, 6, 1});
  war.Do("chaos", "move army=raiders to=gate free=true", {5, 2});
  EXPECT_EQ(war.Balance("cp:chaos"), 3);
  EXPECT_EQ(war.Try("chaos", "move army=raiders to=town"), "WAY_BARRED");
}

TEST(StormSettings, AChangeHoldsFromThenOn) {
  StormCampaign war;
  war.Begin(2);
  war.Do("chaos", "spy");
  war.Set("spy_cp=2 cp_die=6 cp_plus=0 storm.routes.0.difficulty=6");
  war.Do("chaos", "spy", {1});
  war.Do("referee", "begin-turn", {6, 1, 5, 1, 6, 1});
  EXPECT_EQ(war.Cp("chaos"), 6);
  EXPECT_EQ(war.Cp("empire"), 5 + 1);
  war.Do("chaos", "move army=swords-of-chaos to=praag", {5});
  EXPECT_EQ(war.Army("swords-of-chaos"), "erengrad fit");
}

TEST(StormSettings, WhatWasDeployedStaysAndBadChangesAreRefused) {
  StormCampaign war;
  EXPECT_EQ(war.TrySet("storm.territories.praag.defence=2"), "FIXED_SETTING");
  EXPECT_EQ(war.TrySet("storm.armies.reikland.starts_at=nuln"), "FIXED_SETTING");
  EXPECT_EQ(war.TrySet("spy_cp=0"), "OUT_OF_RANGE");
  EXPECT_EQ(war.TrySet("storm.territories.praag.name=Prague"), "OK");
}

}  // namespace
}  // namespace muster::test
