// Sealed orders: giving, changing and opening them, and who is awaited.

#include "muster/ledger.h"
#include "rules/conquest/fixture.h"
#include "support/requests.h"

namespace muster::test {
namespace {

Lines OrderMarks(const ConquestCampaign& realm, const std::string& who) {
  const v1::View view = realm.View(who);
  Lines marks;
  for (const v1::Mark& mark : view.map().marks()) {
    if (mark.kind() == "order") marks.push_back(mark.id() + " " + mark.place());
  }
  return marks;
}

void HandOverTheNorth(const ConquestCampaign& realm, bool drop_orders) {
  v1::InviteRequest request;
  request.set_role(v1::ROLE_PLAYER);
  request.set_seat("north");
  request.set_hand_over(true);
  request.set_drop_sealed_orders(drop_orders);
  Required(realm.As("referee").Invite(request));
}

TEST(SealedOrders, TakeEffectOnlyWhenAllAreReady) {
  ConquestCampaign realm({.hexes = {"0102"}});
  EXPECT_EQ(realm.Try("north", "move army=north-army to=0102"), "WRONG_PHASE");
  realm.Begin();
  EXPECT_EQ(realm.Try("north", "begin-turn"), "WRONG_PHASE");
  realm.Do("north", "resupply army=north-army points=100");
  realm.Move("north-army", "0102");
  for (const char* seat : {"north", "east", "south"}) realm.Do(seat, "ready");
  EXPECT_EQ(realm.At("north-army"), "0101");
  EXPECT_EQ(realm.Reserve("north"), 6100);
  realm.Do("west", "ready");
  EXPECT_EQ(realm.At("north-army"), "0102");
  EXPECT_EQ(realm.Reserve("north"), 6000);
  EXPECT_EQ(realm.Phase(), "between-turns");
}

TEST(SealedOrders, ASplitAfterAMoveIsMadeBeforeIt) {
  ConquestCampaign realm({.hexes = {"0102"}});
  realm.Begin();
  realm.Move("north-army", "0102");
  realm.Do("north", "split army=north-army name=Guard points=1000");
  realm.Close();
  EXPECT_EQ(realm.At("north-army"), "0102");
  EXPECT_EQ(realm.At("north-guard"), "0101");
}

TEST(SealedOrders, AreJudgedAfterTheSeatsEarlierOnes) {
  ConquestCampaign realm({.hexes = {"0102"}});
  realm.Begin();
  realm.Do("north", "raise name=Guard at=0101 points=6000");
  EXPECT_EQ(realm.Try("north", "resupply army=north-army points=101"), "RESERVE_TOO_SMALL");
  realm.Do("north", "resupply army=north-guard points=100");
  realm.Move("north-guard", "0102");
  realm.Close();
  EXPECT_EQ(realm.Row("armies", "north-guard"),
            "north-guard | north | 0102 | fit | 6100 | 6100 | no");
}

TEST(SealedOrders, AnIllegalOneIsRefusedWithItsRule) {
  ConquestCampaign realm({.hexes = {"0104 plains north"}});
  realm.Begin();
  for (const auto& [line, reason] : std::vector<std::pair<const char*, const char*>>{
           {"move army=north-army to=0103", "TOO_FAR"},
           {"move army=north-army to=0101", "NO_CHANGE"},
           {"raise name=Few at=0101 points=499", "ARMY_TOO_SMALL"},
           {"raise name=Far at=0104 points=500", "TOO_FAR"},
           {"raise name=Abroad at=1201 points=500", "NOT_YOUR_HEX"},
           {"split army=north-army name=Horse points=500 cavalry=true", "NO_CAVALRY"},
           {"merge army=north-army into=north-army", "NOT_TOGETHER"}}) {
    const Answer answer = realm.Try("north", line);
    EXPECT_EQ(answer, reason) << line;
    EXPECT_EQ(answer.rule, "Conquest rules: Armies") << line;
  }
  EXPECT_EQ(realm.Try("north", "move army=east-army to=1202"), "NOT_YOUR_ARMY");
  EXPECT_EQ(realm.Try("north", "move army=north-army to=0100"), "UNKNOWN_NAME");
}

TEST(SealedOrders, ANewMoveReplacesThatArmysOld) {
  ConquestCampaign realm(
      {.hexes = {"0102", "0201"}, .armies = {"north a 0101 900", "north b 0101 900"}});
  realm.Begin();
  realm.Move("north-a", "0102");
  realm.Move("north-b", "0102");
  realm.Move("north-a", "0201");
  EXPECT_THAT(realm.Rows("orders", "north"),
              ElementsAre("north | 1 | move army=north-b to=0102 | ",
                          "north | 2 | move army=north-a to=0201 | "));
  realm.Close();
  EXPECT_EQ(realm.At("north-a"), "0201");
}

TEST(SealedOrders, CanBeChangedUntilReady) {
  ConquestCampaign realm;
  realm.Begin();
  EXPECT_EQ(realm.Try("north", "cancel"), "NO_ORDERS");
  for (const std::string points : {"1", "2", "4"}) {
    realm.Do("north", "resupply army=north-army points=" + points);
    realm.Do("east", "resupply army=east-army points=" + points);
  }
  realm.Do("east", "cancel");
  realm.Do("north", "ready");
  EXPECT_EQ(realm.Try("north", "cancel"), "ALREADY_READY");
  EXPECT_EQ(realm.Try("north", "move army=north-army to=0102"), "ALREADY_READY");
  realm.Do("north", "unready");
  EXPECT_EQ(realm.Try("north", "cancel order=4"), "OUT_OF_RANGE");
  realm.Do("north", "cancel order=2");
  realm.Close();
  EXPECT_EQ(realm.Points("north-army"), 3005);
  EXPECT_EQ(realm.Points("east-army"), 3000);
}

TEST(SealedOrders, OneThatIsNoLongerPossibleLapsesWithTheReason) {
  ConquestCampaign realm;
  realm.Begin();
  realm.Do("north", "raise name=First at=0101 points=4000");
  realm.Do("north", "raise name=Second at=0101 points=2000");
  realm.Do("north", "resupply army=north-army points=100");
  realm.SetBalance("reserve:north", 5000);
  EXPECT_THAT(realm.Cell("orders", "north/2", "warning", "north"), HasSubstr("It will lapse"));
  realm.Close();
  EXPECT_THAT(realm.Told("north"),
              HasSubstr("2,000 points) lapses: the North's reserve has 1,000 points to spend"));
  EXPECT_THAT(realm.Kinds("east"), Not(Contains("order-lapsed")));
  EXPECT_EQ(realm.At("north-second"), "absent");
  EXPECT_EQ(realm.Reserve("north"), 900);
}

TEST(SealedOrders, SpendingResolvesBeforeAMoveThatWasGivenEarlier) {
  ConquestCampaign realm({.hexes = {"0102"}, .armies = {"north a 0101 900", "north b 0101 900"}});
  realm.Begin();
  realm.Do("north", "raise name=Guard at=0101 points=500");
  realm.Move("north-guard", "0102");
  realm.Do("north", "cancel order=1");
  realm.Do("north", "raise name=Guard at=0101 points=700");
  realm.Move("north-a", "0102");
  realm.Do("north", "merge army=north-a into=north-b");
  realm.Close();
  EXPECT_EQ(realm.At("north-guard"), "0102");
  EXPECT_EQ(realm.At("north-b"), "0101");
  EXPECT_THAT(realm.Told("north"), HasSubstr("(a to move to 0102) lapses"));
}

TEST(SealedOrders, OthersSeeOnlyThatTheSeatIsReady) {
  ConquestCampaign realm;
  realm.Begin();
  realm.Move("north-army", "0102");
  realm.Do("north", "ready");
  for (const char* other : {"east", "spectator"}) {
    EXPECT_THAT(realm.LastEntry(other).DebugString(),
                AllOf(HasSubstr("\"north\""), Not(HasSubstr("0102")), Not(HasSubstr("move"))));
    EXPECT_THAT(realm.Rows("orders", other), IsEmpty());
    EXPECT_THAT(OrderMarks(realm, other), IsEmpty());
  }
  EXPECT_THAT(OrderMarks(realm, "north"), ElementsAre("north-army 0102"));
}

TEST(SealedOrders, TwoSeatsMayUseTheSameNamesAndTheSameHex) {
  ConquestCampaign realm(
      {.hexes = {"0505"}, .armies = {"north army 0504 1000", "east army 0506 1000"}});
  realm.Begin();
  realm.Do("north", "raise name=Guard at=0101 points=500");
  realm.Do("east", "raise name=Guard at=1201 points=600");
  for (const std::string seat : {"north", "east"}) {
    realm.Do(seat, "hire name=Morwen points=100 army=" + seat + "-guard");
    realm.Move(seat + "-army", "0505");
  }
  realm.Close();
  EXPECT_THAT(realm.Kinds(), Not(Contains("order-lapsed")));
  EXPECT_EQ(realm.Points("north-guard"), 600);
  EXPECT_EQ(realm.Points("east-guard"), 700);
  EXPECT_EQ(realm.Cell("battles", "0505-turn-1", "sides"), "north east");
}

TEST(SealedOrders, WaitingNamesEachSeatAndFallsOverdueAfterAWeek) {
  ConquestCampaign realm;
  EXPECT_THAT(realm.Waiting(), ElementsAre("referee: begin-turn"));
  realm.Do("west", "begin-turn");
  realm.Do("east", "ready");
  realm.Do("south", "ready");
  realm.Wait(167);
  EXPECT_THAT(realm.Waiting("spectator"),
              ElementsAre("north: move raise resupply ready", "west: move raise resupply ready"));
  realm.Wait(2);
  EXPECT_THAT(realm.Waiting(), ElementsAre("north: move raise resupply ready (overdue)",
                                           "west: move raise resupply ready (overdue)"));
}

TEST(SealedOrders, OnlyARefereeClosesAPhaseAndTheSilentHold) {
  ConquestCampaign realm({.hexes = {"0102"}});
  EXPECT_EQ(realm.Try("referee", "close-phase"), "NOTHING_TO_CLOSE");
  realm.Begin();
  realm.Move("north-army", "0102");
  realm.Do("east", "ready");
  EXPECT_NE(realm.Try("east", "close-phase"), "OK");
  realm.Close();
  EXPECT_THAT(realm.Told(), HasSubstr("without waiting for the North, the South and the West"));
  EXPECT_EQ(realm.At("north-army"), "0102");
  EXPECT_EQ(realm.At("south-army"), "1212");
}

TEST(SealedOrders, AreKeptOrDroppedWhenASeatIsHandedOver) {
  for (const bool drop : {false, true}) {
    ConquestCampaign realm({.hexes = {"0102"}});
    realm.Begin();
    realm.Move("north-army", "0102");
    realm.Do("north", "ready");
    HandOverTheNorth(realm, drop);
    EXPECT_THROW(realm.View("north"), std::runtime_error);
    EXPECT_EQ(realm.Waiting().front(),
              drop ? "north: move raise resupply ready" : "east: move raise resupply ready");
    realm.Close();
    EXPECT_EQ(realm.At("north-army"), drop ? "0101" : "0102");
  }
}

TEST(SealedOrders, AnAmendedOrderOpensAsAmended) {
  ConquestCampaign realm;
  realm.Begin();
  realm.Do("north", "raise name=Guard at=0101 points=500");
  realm.Do("north", "ready");
  const int64_t order = realm.Head();
  realm.Close();
  realm.Idle();
  realm.Amend(order, "points=1500");
  EXPECT_EQ(realm.Points("north-guard"), 1500);
  EXPECT_EQ(realm.Reserve("north"), 6200 - 1500);
}

}  // namespace
}  // namespace muster::test
