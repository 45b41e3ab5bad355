// Countries that join, leave, go out and win, and a referee's overrides.

#include "rules/conquest/fixture.h"

namespace muster::test {
namespace {

TEST(Countries, DeclareThemselvesBeforeTheirFirstOrdersOpen) {
  ConquestCampaign realm;
  realm.Begin();
  realm.Do("north", "declare alignment=evil undead=true");
  realm.Close();
  EXPECT_THAT(realm.Row("standings", "north"), HasSubstr("| evil | yes |"));
  EXPECT_EQ(realm.Try("north", "declare alignment=good"), "TOO_LATE");
}

TEST(Countries, OneThatJoinsLateStartsAsTheOthersDid) {
  ConquestCampaign realm({.hexes = {"0505 lake", "0102"}});
  realm.Idle(2);
  realm.Begin();
  EXPECT_EQ(realm.Try("referee", "join name=Isles home=0101"), "HEX_TAKEN");
  EXPECT_EQ(realm.Try("referee", "join name=Isles home=0505"), "HEX_TAKEN");
  EXPECT_NE(realm.Try("north", "join name=Isles home=0707"), "OK");
  realm.Do("referee", "join name='the Lost Isles' home=0707");
  EXPECT_EQ(realm.Row("standings", "lost-isles"),
            "lost-isles | 1 | 100 | 6000 | 1 | 3000 | 0 | neutral | no | 0707 | playing");
  EXPECT_THAT(realm.Waiting(), Contains("lost-isles: move raise resupply ready"));
  realm.Do("referee for lost-isles", "declare alignment=good");
  realm.Close();
  realm.Begin();
  EXPECT_EQ(realm.Reserve("lost-isles"), 6100);
}

TEST(Countries, ARewindPastAJoinTakesTheSeatAway) {
  ConquestCampaign realm;
  realm.Begin();
  const int64_t before = realm.Head();
  const std::string digest = realm.Digest();
  realm.Do("referee", "join name=Isles home=0707");
  realm.Do("referee for isles", "ready");
  realm.RewindTo(before);
  EXPECT_EQ(realm.Digest(), digest);
  EXPECT_NE(realm.Try("referee for isles", "ready"), "OK");
  realm.Do("referee", "join name=Isles home=0808");
  EXPECT_EQ(realm.At("isles-army"), "0808");
  EXPECT_EQ(realm.Reserve("isles"), 6000);
}

TEST(Countries, OneThatLeavesHasItsHexesTreatiesDebtsAndBattlesSettled) {
  ConquestCampaign realm({.armies = {"north army 0505 1000", "east army 0505 1000"}});
  for (const std::string name : {"Peace", "Truce"}) {
    realm.Do("east", "propose-treaty turns=6 penalty=9000 partners.0.seat=west name=" + name);
    realm.Do("west", "accept-treaty treaty=" + name);
  }
  realm.Do("referee", "declare-breach treaty=truce breaker=west injured=east");
  realm.March({});
  realm.Do("referee", "leave country=east");
  EXPECT_EQ(realm.Row("standings", "east"),
            "east | 0 | 0 | 0 | 0 | 0 | 0 | neutral | no | 1201 | out");
  EXPECT_EQ(realm.Cell("standings", "west", "debts"), "0");
  EXPECT_EQ(realm.Cell("treaties", "peace", "status"), "country-out");
  EXPECT_THAT(realm.Row("battles", "0505-turn-1"), HasSubstr("settled | north | forfeit"));
  realm.Do("north", "hold");
  realm.Begin();
  EXPECT_THAT(realm.Waiting(),
              ElementsAre("north: move raise resupply ready", "south: move raise resupply ready",
                          "west: move raise resupply ready"));
  EXPECT_EQ(realm.Try("east", "ready"), "COUNTRY_OUT");
  EXPECT_EQ(realm.Try("referee", "leave country=east"), "COUNTRY_OUT");
}

TEST(Countries, TheOrdersOpenWhenTheLastAwaitedLeavesAndItsOwnAreDropped) {
  ConquestCampaign realm;
  realm.Begin();
  realm.Move("west-army", "0111");
  for (const char* seat : {"north", "east", "south"}) realm.Do(seat, "ready");
  realm.Do("referee", "leave country=west");
  EXPECT_EQ(realm.Phase(), "between-turns");
  EXPECT_EQ(realm.Row("hexes", "0111"), "absent");
}

TEST(Countries, TheOtherTwoFightOnWhenOneOfThreeLeaves) {
  ConquestCampaign realm(
      {.armies = {"north army 0505 900", "east army 0505 900", "west army 0505 900"}});
  realm.March({});
  realm.Do("referee", "leave country=west");
  EXPECT_THAT(realm.Waiting(), ElementsAre("north: report", "east: report"));
}

TEST(ConquestVictory, ACountryIsOutOnlyWithNeitherHexNorArmyAndTheLastWins) {
  ConquestCampaign realm({.armies = {"north army 1202 3000", "east army 0505 900"}});
  realm.Do("referee", "leave country=south");
  realm.Do("referee", "leave country=west");
  realm.Adjust("army:east-army", -900);
  EXPECT_EQ(realm.Cell("standings", "east", "status"), "playing");
  realm.March({"north-army 1201"});
  EXPECT_EQ(realm.Ending(), "");
  realm.Do("east", "remain");
  realm.Do("east", "ready");
  EXPECT_EQ(realm.Reserve("east"), 0);
  EXPECT_EQ(realm.Ending(), "north by last-standing");
}

TEST(ConquestVictory, AnArmyAloneKeepsACountryIn) {
  ConquestCampaign realm({.hexes = {"1201 city north"}, .armies = {"east army 0505 900"}});
  EXPECT_THAT(realm.Row("standings", "east"),
              AllOf(HasSubstr("east | 0 | 0 |"), HasSubstr("playing")));
}

TEST(ConquestVictory, TheHighestIncomeWinsAfterTurn30) {
  ConquestCampaign realm({.hexes = {"0505 desert west"}});
  realm.Idle(29);
  EXPECT_EQ(realm.Ending(), "");
  realm.Idle();
  EXPECT_EQ(realm.Ending(), "west by income");
}

TEST(ConquestVictory, ATieForItIsADraw) {
  ConquestCampaign realm(
      {.hexes = {"0505 desert west", "0506 desert east"}, .settings = "turn_limit=1"});
  realm.Idle();
  EXPECT_EQ(realm.Ending(), "draw by income");
}

TEST(ConquestVictory, ARefereeMayEndIt) {
  for (const auto& [winner, ending] : {std::pair{"", "west by income"},
                                       {" winner=east", "east by ruling"},
                                       {" winner=draw", "draw by ruling"}}) {
    ConquestCampaign realm({.hexes = {"0505 desert west"}});
    realm.Override(std::string("end-campaign") + winner);
    EXPECT_EQ(realm.Ending(), ending);
  }
}

TEST(ConquestOverrides, SetAnOwnerOrAPositionOnKnownGround) {
  ConquestCampaign realm({.hexes = {"0505 hills", "0506 lake"}});
  for (const std::string hex : {"0506", "0507"}) {
    EXPECT_EQ(realm.TryOverride("set-owner owner=east hex=" + hex), "NOT_KNOWN_GROUND");
    EXPECT_EQ(realm.TryOverride("set-position army=east-army at=" + hex), "NOT_KNOWN_GROUND");
  }
  realm.Override("set-owner hex=0505 owner=east");
  realm.Override("set-position army=east-army at=0505");
  realm.Override("set-position army=north-army at=0505");
  EXPECT_EQ(realm.Owner("0505"), "east");
  realm.March({});
  EXPECT_EQ(realm.Cell("battles", "0505-turn-1", "sides"), "north east");
  EXPECT_EQ(realm.TryOverride("set-position army=east-army at=1201"), "IN_BATTLE");
  EXPECT_EQ(realm.TryOverride("set-position army=west-army at=0505"), "IN_BATTLE");
}

}  // namespace
}  // namespace muster::test
