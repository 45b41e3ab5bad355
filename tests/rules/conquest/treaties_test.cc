// Treaties, their breaches, and the debts that follow.

#include "rules/conquest/fixture.h"

namespace muster::test {
namespace {

constexpr char kProposePeace[] =
    "propose-treaty name=Peace turns=6 penalty=600 partners.0.seat=east";

void MakePeace(ConquestCampaign& realm) {
  realm.Do("north", kProposePeace);
  realm.Do("east", "accept-treaty treaty=peace");
}

ConquestSetup Neighbours() {
  return {.hexes = {"0505 plains east", "0404", "0604"},
          .armies = {"north army 0504 1000", "east army 0605 1000"}};
}

TEST(Treaties, NeedALengthAPenaltyAndAPartner) {
  ConquestCampaign realm;
  const std::string propose = "propose-treaty name=Peace ";
  EXPECT_EQ(realm.Try("north", propose + "turns=6 partners.0.seat=east"), "MISSING_FIELD");
  EXPECT_EQ(realm.Try("north", propose + "penalty=6 partners.0.seat=east"), "MISSING_FIELD");
  EXPECT_EQ(realm.Try("north", propose + "turns=6 penalty=6"), "MISSING_FIELD");
  EXPECT_EQ(realm.Try("north", propose + "turns=6 penalty=-6 partners.0.seat=east"),
            "OUT_OF_RANGE");
  EXPECT_EQ(realm.Try("north", propose + "turns=6 penalty=6 partners.0.seat=north"),
            "REPEATED_ROW");
}

TEST(Treaties, HoldOnceEveryPartnerHasAccepted) {
  ConquestCampaign realm;
  realm.Do("north", std::string(kProposePeace) + " partners.1.seat=west");
  EXPECT_EQ(realm.Try("south", "accept-treaty treaty=peace"), "NOT_AWAITED");
  realm.Do("east", "accept-treaty treaty=peace");
  EXPECT_EQ(realm.Cell("treaties", "peace", "status"), "proposed");
  realm.Do("west", "accept-treaty treaty=peace");
  EXPECT_EQ(realm.Row("treaties", "peace"),
            "peace | north east west | non-aggression | 6 | 1 | 6 | 600 | in-force | ");
  EXPECT_EQ(realm.Try("west", "decline-treaty treaty=peace"), "CANNOT_DECLINE");
}

TEST(Treaties, OneDeclinedBindsNoOne) {
  ConquestCampaign realm(Neighbours());
  realm.Do("north", kProposePeace);
  realm.Do("east", "decline-treaty treaty=peace");
  realm.March({"north-army 0505"});
  EXPECT_EQ(realm.Cell("treaties", "peace", "status"), "declined");
  EXPECT_EQ(realm.Reserve("north"), 6100);
}

TEST(Treaties, SixTurnsFromTurnTwoCoverTwoToSeven) {
  ConquestCampaign realm;
  realm.Idle();
  realm.Begin();
  MakePeace(realm);
  realm.Close();
  realm.Idle(4);
  realm.Begin();
  EXPECT_EQ(realm.Cell("treaties", "peace", "status"), "in-force");
  realm.Close();
  EXPECT_EQ(realm.Row("treaties", "peace"),
            "peace | north east | non-aggression | 6 | 2 | 7 | 600 | expired | ");
}

TEST(Treaties, TheFormAndTheOrderWarnOfABreach) {
  ConquestCampaign realm(Neighbours());
  MakePeace(realm);
  realm.Begin();
  EXPECT_THAT(realm.Choices("north", "move army=north-army", "to"),
              AllOf(Contains("0505, breaks Peace: 600 points to the East"), Contains("0404")));
  realm.Move("north-army", "0505");
  EXPECT_THAT(realm.Told("north"), HasSubstr("It breaks Peace"));
}

TEST(Treaties, AnOrderSealedBeforeThePactIsWarnedOfToo) {
  ConquestCampaign realm(Neighbours());
  realm.Begin();
  realm.Move("north-army", "0505");
  MakePeace(realm);
  EXPECT_EQ(realm.Cell("orders", "north/1", "warning", "north"),
            "Breaks Peace: 600 points to the East");
}

TEST(Treaties, AShortfallIsADebtPaidFirstFromIncome) {
  ConquestCampaign realm(Neighbours());
  MakePeace(realm);
  realm.Begin();
  realm.SetBalance("reserve:north", 250);
  realm.Move("north-army", "0505");
  realm.Close();
  EXPECT_EQ(realm.Reserve("north"), 0);
  EXPECT_EQ(realm.Reserve("east"), 6125 + 250);
  EXPECT_EQ(realm.Cell("standings", "north", "debts"), "350");
  EXPECT_EQ(realm.Cell("treaties", "peace", "status"), "broken");
  realm.Close();

  // The North now has its home and 0505, and the East its home and 0605.
  for (const char* left : {"225", "100", "0"}) {
    realm.Idle();
    EXPECT_EQ(realm.Cell("standings", "north", "debts"), left);
  }
  EXPECT_EQ(realm.Reserve("north"), 25);
  EXPECT_EQ(realm.Reserve("east"), 6125 + 600 + 375);
}

TEST(Treaties, ABreakerPaysOnceHoweverManyArmiesCross) {
  ConquestCampaign realm(
      {.hexes = {"0505 plains east"},
       .armies = {"north a 0504 900", "north b 0404 900", "east army 0505 900"}});
  MakePeace(realm);
  realm.March({"north-a 0505", "north-b 0505"});
  EXPECT_EQ(realm.Reserve("north"), 6100 - 600);
  EXPECT_EQ(realm.Cell("battles", "0505-turn-1", "sides"), "north east");
}

TEST(Treaties, AHexThatAPartnerStoodInCountsEvenIfItLeaves) {
  ConquestCampaign realm(
      {.hexes = {"0506"}, .armies = {"north army 0504 900", "east army 0505 900"}});
  MakePeace(realm);
  realm.March({"north-army 0505", "east-army 0506"});
  EXPECT_EQ(realm.Reserve("east"), 6100 + 600);
}

TEST(Treaties, PartnersWhoMeetElsewhereShareTheHex) {
  ConquestCampaign realm(Neighbours());
  MakePeace(realm);
  realm.March({"north-army 0604", "east-army 0604"});
  EXPECT_THAT(realm.Rows("battles"), IsEmpty());
  EXPECT_EQ(realm.Cell("treaties", "peace", "status"), "in-force");
  EXPECT_EQ(realm.Owner("0604"), "");
}

TEST(Treaties, OneMadeDuringACarriedBattleDoesNotUnlockItsArmies) {
  ConquestCampaign realm(
      {.hexes = {"0505 plains east"}, .armies = {"north army 0505 900", "east army 0505 900"}});
  realm.March({});
  realm.Do("referee", "carry-over battle=0505");
  MakePeace(realm);
  realm.Begin();
  EXPECT_EQ(realm.Try("east", "resupply army=east-army points=100"), "IN_BATTLE");
  realm.Close();
  realm.Rule("winner=east");
  EXPECT_EQ(realm.At("north-army"), "0505");
}

TEST(Treaties, ARetreatIntoAPartnersHexNeitherBreaksItNorTakesTheHex) {
  ConquestCampaign realm(
      {.hexes = {"0604 plains north"}, .armies = {"west army 0505 900", "east army 0505 900"}});
  MakePeace(realm);
  realm.March({});
  realm.Rule("winner=west");
  realm.Do("west", "hold");
  EXPECT_EQ(realm.At("east-army"), "0604");
  EXPECT_EQ(realm.Phase(), "between-turns");
  EXPECT_EQ(realm.Owner("0604"), "north");
  EXPECT_EQ(realm.Cell("treaties", "peace", "status"), "in-force");
}

TEST(Treaties, AnAdvanceCannotBreakOne) {
  ConquestCampaign realm({.hexes = {"0504 plains east", "0405", "0506"},
                          .armies = {"north army 0505 900", "west army 0505 900"}});
  MakePeace(realm);
  realm.March({});
  realm.Rule("winner=north losses.0.army=west-army losses.0.points=900");
  EXPECT_EQ(realm.Try("north", "advance army=north-army to=0504"), "PACT");
}

TEST(Treaties, OtherTermsAreBrokenOnlyByARefereesWord) {
  ConquestCampaign realm(Neighbours());
  realm.Do("north", std::string(kProposePeace) + " terms_only=true terms='No dragons'");
  const std::string breach = "declare-breach treaty=peace breaker=east injured=";
  EXPECT_EQ(realm.Try("referee", breach + "north"), "NOT_IN_FORCE");
  realm.Do("east", "accept-treaty treaty=peace");
  realm.March({"north-army 0505"});
  EXPECT_EQ(realm.Reserve("north"), 6100);
  EXPECT_NE(realm.Try("north", breach + "north"), "OK");
  EXPECT_EQ(realm.Try("referee", breach + "west"), "NOT_A_MEMBER");
  realm.Do("referee", breach + "north");
  EXPECT_EQ(realm.Reserve("north"), 6700);
  EXPECT_NE(realm.Try("referee", breach + "north"), "OK");
}

TEST(Treaties, TheOtherPartnersKeepToOneThatIsBroken) {
  ConquestCampaign realm(Neighbours());
  realm.Do("north", std::string(kProposePeace) + " partners.1.seat=west");
  for (const char* seat : {"east", "west"}) realm.Do(seat, "accept-treaty treaty=peace");
  realm.March({"north-army 0505"});
  EXPECT_EQ(realm.Cell("treaties", "peace", "members"), "east west");
  EXPECT_EQ(realm.Reserve("west"), 6100);
}

}  // namespace
}  // namespace muster::test
