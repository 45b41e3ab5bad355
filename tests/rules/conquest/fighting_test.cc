// Before and during a battle: withdrawals, calls to arms, sheets, and carrying one over.

#include "absl/strings/str_cat.h"
#include "rules/conquest/fixture.h"

namespace muster::test {
namespace {

TEST(ConquestSheets, ABattleIsLongOnlyIfEverySideIsAbove2000) {
  for (const auto& [north, east, turns] :
       {std::tuple{2500, 1000, 6}, {2000, 2500, 6}, {2001, 2001, 8}}) {
    ConquestCampaign realm({.armies = {absl::StrCat("north army 0505 ", north),
                                       absl::StrCat("east army 0505 ", east)}});
    realm.March({});
    EXPECT_THAT(realm.Sheets(), Contains(absl::StrCat(" | length |  | ", turns, " turns")));
    EXPECT_THAT(realm.Sheets(), Contains(absl::StrCat("east | east-army | ", east, " | ")));
  }
}

TEST(ConquestSheets, ASidesArmiesCountTogetherAndItsAltarsAddUp) {
  ConquestCampaign realm(
      {.hexes = {"0102 ancient-altar north", "0103 ancient-altar north"},
       .armies = {"north a 0505 1500", "north b 0505 501", "east army 0505 2001"}});
  realm.March({});
  EXPECT_THAT(realm.Sheets(),
              AllOf(Contains(" | length |  | 8 turns"),
                    Contains("north | altars |  | +2 to the roll for the first turn"),
                    Not(Contains(HasSubstr("east | altars")))));
}

TEST(ConquestSheets, NameTheListAndAnySiege) {
  for (const auto& [terrain, list, siege] : {std::tuple{"woods", "for elves", 0},
                                             {"mountains", "for dwarfs", 0},
                                             {"town", "best suits", 0},
                                             {"village", "best suits", 0},
                                             {"city", "best suits", 1},
                                             {"castle", "best suits", 1}}) {
    ConquestCampaign realm({.hexes = {absl::StrCat("0505 ", terrain)},
                            .armies = {"north army 0505 1000", "east army 0505 1000"}});
    realm.March({});
    EXPECT_THAT(realm.Sheets(), Contains(HasSubstr(list))) << terrain;
    EXPECT_THAT(realm.Sheets(), Contains(HasSubstr("siege")).Times(siege)) << terrain;
  }
}

TEST(ConquestBattles, AreDueInTwoWeeks) {
  ConquestCampaign realm({.armies = {"north army 0505 1000", "east army 0505 1000"}});
  realm.March({});
  realm.Wait(335);
  EXPECT_THAT(realm.Waiting(), ElementsAre("north: report", "east: report"));
  realm.Wait(2);
  EXPECT_THAT(realm.Waiting(), ElementsAre("north: report (overdue)", "east: report (overdue)"));
}

TEST(ConquestBattles, ThreeCountriesFightOneAndEachLoserHasItsOwnGrade) {
  ConquestCampaign realm(
      {.hexes = {"0505", "0604", "0405", "0704", "0406"},
       .armies = {"north army 0504 2500", "east army 0505 2500", "west army 0505 2000"}});
  realm.March({"north-army 0505"});
  EXPECT_THAT(realm.Rows("battles"), ElementsAre(HasSubstr("| north east west |")));
  EXPECT_THAT(realm.Sheets(), Contains(" | length |  | 6 turns"));
  realm.Do("north", "report battle=0505 winner=north major.0.side=east");
  realm.Do("east", "confirm battle=0505");
  EXPECT_THAT(realm.Waiting(), ElementsAre("west: confirm contest"));
  realm.Do("west", "confirm battle=0505");
  EXPECT_EQ(realm.At("east-army"), "0704");
  realm.Do("west", "retreat army=west-army to=0405");
  EXPECT_EQ(realm.At("west-army"), "0405");
  EXPECT_THAT(realm.Waiting(), ElementsAre("north: advance hold"));
}

TEST(ConquestBattles, OneCarriedOverLocksItsArmiesAndTheRestPlayOn) {
  ConquestCampaign realm({.hexes = {"0505 farmland north", "0604", "0102"},
                          .armies = {"north army 0505 1000", "north guard 0101 500",
                                     "east army 0506 1000", "west army 0405 1000"}});
  realm.March({"east-army 0505"});
  EXPECT_NE(realm.Try("north", "carry-over battle=0505"), "OK");
  realm.Do("referee", "carry-over battle=0505");
  EXPECT_EQ(realm.Phase(), "between-turns");
  realm.Begin();
  EXPECT_EQ(realm.Reserve("north"), 6000 + 150 + 100);
  EXPECT_EQ(realm.Try("east", "move army=east-army to=0506"), "IN_BATTLE");
  EXPECT_EQ(realm.Try("west", "move army=west-army to=0505"), "IN_BATTLE");
  EXPECT_EQ(realm.Try("north", "resupply army=north-army points=1"), "IN_BATTLE");
  realm.Move("north-guard", "0102");
  realm.Close();
  EXPECT_EQ(realm.Owner("0102"), "");
  EXPECT_THAT(realm.Waiting(), ElementsAre("north: report", "east: report"));
  realm.Rule("winner=north");
  realm.Do("north", "hold");
  EXPECT_EQ(realm.Owner("0102"), "north");
  EXPECT_THAT(realm.Rows("battles"), ElementsAre(HasSubstr("0505-turn-1 | 1 | 0505")));
}

TEST(ConquestWithdrawals, CavalryMayLeaveFirstAndTheChoiceIsSealed) {
  ConquestCampaign realm(
      {.hexes = {"0604"},
       .armies = {"north army 0504 1000", "east army 0505 1000", "east foot 0505 600"}});
  realm.Do("east", "declare-cavalry army=east-army cavalry=true");
  realm.March({"north-army 0505"});
  EXPECT_THAT(realm.Waiting(), ElementsAre("east: withdraw call-to-arms remain ready"));
  EXPECT_EQ(realm.Try("north", "withdraw army=north-army"), "NOT_ASKED");
  EXPECT_EQ(realm.Try("east", "declare-cavalry army=east-foot cavalry=true"), "WRONG_PHASE");
  EXPECT_EQ(realm.Try("east", "withdraw army=east-foot"), "NO_CAVALRY");
  const int64_t head = realm.Head();
  realm.Do("east", "withdraw army=east-army");
  EXPECT_EQ(realm.Head(), head);
  EXPECT_EQ(realm.At("east-army"), "0505");
  realm.Do("east", "ready");
  EXPECT_EQ(realm.At("east-army"), "0604");
  EXPECT_THAT(realm.Sheets(),
              AllOf(Contains(HasSubstr("east-foot")), Not(Contains(HasSubstr("east-army")))));
}

TEST(ConquestWithdrawals, LeaveTheHexToTheOtherSideUnfought) {
  ConquestCampaign realm(
      {.hexes = {"0604"}, .armies = {"north army 0504 1000", "east army 0505 1000 cavalry"}});
  realm.March({"north-army 0505"});
  realm.Do("east", "withdraw army=east-army");
  realm.Do("east", "ready");
  EXPECT_THAT(realm.Rows("battles"), IsEmpty());
  EXPECT_EQ(realm.Owner("0505"), "north");
}

// The East enters an empty hex of the North's, whose reserve is then this.
void Invade(ConquestCampaign& realm, int64_t reserve) {
  realm.Begin();
  realm.SetBalance("reserve:north", reserve);
  realm.Move("east-army", "0505");
  realm.Close();
}

ConquestSetup Borderland() {
  return {.hexes = {"0505 plains north", "0604"}, .armies = {"east army 0506 1000"}};
}

TEST(CallToArms, NeedsAReserveOf500) {
  ConquestCampaign realm(Borderland());
  Invade(realm, 499);
  EXPECT_NE(realm.Try("north", "call-to-arms at=0505 points=499"), "OK");
  EXPECT_EQ(realm.Owner("0505"), "east");
}

TEST(CallToArms, FieldsFrom500ToTheReserveOr2000) {
  for (const auto& [reserve, most, why] :
       {std::tuple{1200, 1200, "RESERVE_TOO_SMALL"}, {5000, 2000, "OUT_OF_RANGE"}}) {
    ConquestCampaign realm(Borderland());
    Invade(realm, reserve);
    const std::string call = "call-to-arms at=0505 points=";
    EXPECT_EQ(realm.Try("north", call + "499").rule, "Conquest rules: Battles");
    EXPECT_EQ(realm.Try("north", absl::StrCat(call, most + 1)), why);
    EXPECT_EQ(realm.Try("north", "call-to-arms at=0101 points=500"), "NOT_INVADED");
    realm.Do("north", absl::StrCat(call, most));
    realm.Do("north", "ready");
    EXPECT_EQ(realm.Reserve("north"), reserve - most);
    EXPECT_THAT(realm.Sheets(),
                Contains(absl::StrCat("north | north-levy | ", most,
                                      " | Called to arms: core troops, led only by heroes")));
  }
}

TEST(CallToArms, ItsSurvivorsStayAsAnArmy) {
  ConquestCampaign realm(Borderland());
  Invade(realm, 5000);
  realm.Do("north", "call-to-arms at=0505 points=800");
  EXPECT_EQ(realm.Try("north", "call-to-arms at=0505 points=800"), "NOT_INVADED");
  realm.Do("north", "ready");
  realm.Rule("winner=north losses.0.army=north-levy losses.0.points=500");
  realm.Do("north", "hold");
  EXPECT_EQ(realm.Row("armies", "north-levy"), "north-levy | north | 0505 | fit | 300 | 300 | no");
}

TEST(CallToArms, IsNotOpenWhereTheOwnerHasAnArmy) {
  ConquestCampaign realm({.hexes = {"0505 plains north"},
                          .armies = {"north army 0505 500 cavalry", "east army 0506 1000"}});
  Invade(realm, 5000);
  EXPECT_EQ(realm.Try("north", "call-to-arms at=0505 points=800"), "NOT_INVADED");
}

TEST(CallToArms, OneProvokedByARetreatIsFoughtNextTurn) {
  ConquestCampaign realm(
      {.hexes = {"0604 plains west"}, .armies = {"north army 0505 1000", "east army 0505 1000"}});
  realm.March({});
  realm.Rule("winner=north");
  realm.Do("north", "hold");
  realm.Do("west", "call-to-arms at=0604 points=500");
  realm.Do("west", "ready");
  EXPECT_EQ(realm.Phase(), "between-turns");
  EXPECT_EQ(realm.Owner("0604"), "west");
  realm.March({});
  EXPECT_EQ(realm.Cell("battles", "0604-turn-2", "sides"), "east west");
  EXPECT_THAT(realm.Sheets(), Contains(HasSubstr("Called to arms")));
}

}  // namespace
}  // namespace muster::test
