// Teams, and partners who fight on one side.

#include "rules/conquest/fixture.h"

namespace muster::test {
namespace {

void MakeTeam(ConquestCampaign& realm) {
  realm.Override("set-team country=north team='The League'");
  realm.Override("set-team country=west team='the league'");
}

const Lines kThreeArmies = {"north army 0505 1000", "east army 0505 1000", "west army 0505 1000"};
const Lines kAround = {"0504", "0604", "0605", "0506", "0405", "0404"};

TEST(ConquestTeams, WinABattleTogetherAndEachMayAdvance) {
  ConquestCampaign realm({.hexes = kAround, .armies = kThreeArmies});
  MakeTeam(realm);
  realm.March({});
  realm.Do("north", "report battle=0505 winner=north");
  realm.Do("west", "confirm battle=0505");
  realm.Do("east", "confirm battle=0505");
  EXPECT_THAT(realm.Told(), HasSubstr("The North and the West win the battle"));
  EXPECT_EQ(realm.Cell("players", "west", "won"), "1");
  EXPECT_EQ(realm.Cell("players", "east", "lost"), "1");
  ASSERT_EQ(realm.At("east-army"), "0604");
  EXPECT_EQ(realm.Try("north", "advance army=west-army to=0506"), "NO_ADVANCE");
  realm.Do("north", "hold");
  realm.Do("west", "advance army=west-army to=0506");
  EXPECT_EQ(realm.At("north-army"), "0505");
}

TEST(ConquestTeams, APartnerInAPactOnTheWinningSideHasNotLost) {
  for (const bool together : {true, false}) {
    ConquestCampaign realm({.hexes = kAround,
                            .armies = kThreeArmies,
                            .settings = together ? "" : "partners_fight_together=false"});
    realm.Do("north", "propose-treaty name=Peace turns=6 penalty=100 partners.0.seat=west");
    realm.Do("west", "accept-treaty treaty=peace");
    realm.March({});
    realm.Rule("winner=north");
    EXPECT_EQ(realm.Cell("battles", "0505-turn-1", "winner"), together ? "north west" : "north");
  }
}

TEST(ConquestTeams, ShareAHexInPeaceAndNeverTakeEachOthers) {
  ConquestCampaign realm(
      {.hexes = {"0506 plains west"}, .armies = {"north army 0505 1000", "west army 0505 1000"}});
  MakeTeam(realm);
  realm.March({});
  EXPECT_EQ(realm.Owner("0505"), "north");
  realm.March({"north-army 0506"});
  EXPECT_EQ(realm.Owner("0506"), "west");
  EXPECT_THAT(realm.Rows("battles"), IsEmpty());
}

TEST(ConquestTeams, GiveEachOtherPoints) {
  ConquestCampaign realm;
  EXPECT_EQ(realm.Try("north", "give to=west points=1"), "NO_TEAM");
  MakeTeam(realm);
  EXPECT_EQ(realm.Try("north", "give to=east points=1"), "NOT_A_TEAM_MATE");
  EXPECT_EQ(realm.Try("north", "give to=west points=-5"), "OUT_OF_RANGE");
  EXPECT_EQ(realm.Try("north", "give to=west points=6001"), "RESERVE_TOO_SMALL");
  realm.Do("north", "give to=west points=1500");
  EXPECT_EQ(realm.Reserve("north"), 4500);
  EXPECT_EQ(realm.Reserve("west"), 7500);
}

TEST(ConquestTeams, WinTheCampaignTogether) {
  ConquestCampaign realm({.hexes = {"0505 farmland east"}, .settings = "turn_limit=1"});
  MakeTeam(realm);
  const int64_t start = realm.Head();
  realm.Idle();
  EXPECT_EQ(realm.View().ending(),
            "The North and the West win the campaign, with the highest income: 200 points.");
  realm.RewindTo(start);
  realm.Do("referee", "leave country=east");
  EXPECT_EQ(realm.TryOverride("set-team country=south team='the league'"), "NO_ENEMY");
  realm.Do("referee", "leave country=south");
  EXPECT_EQ(realm.View().ending(),
            "The North and the West win the campaign, as the last team standing.");
}

TEST(ConquestTeams, AreGivenInTheSettingsButNotAllAsOne) {
  ConquestCampaign realm({.settings = "countries.north.team=Order countries.east.team=order"});
  EXPECT_THAT(realm.Rows("teams"), ElementsAre("order | north east | 2 | 200"));
  EXPECT_EQ(Campaign::TryToCreate(
                OptionsFor({.settings = "countries.north.team=A countries.east.team=A "
                                        "countries.south.team=A countries.west.team=A"})),
            "BAD_SETTING");
}

}  // namespace
}  // namespace muster::test
