// The referee's overrides, and the forms that teach a client the game.

#include "muster/v1/form.pb.h"
#include "muster/v1/log.pb.h"
#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

TEST(StormOverrides, EachSetsOneThingAndIsPublic) {
  StormCampaign war;
  war.Override("set-owner territory=middenheim owner=chaos");
  EXPECT_EQ(war.Territory("middenheim"), "chaos DV4");
  EXPECT_THAT(war.Told("spectator"), HasSubstr("The referee gives Middenheim to Chaos."));
  EXPECT_THAT(war.LastEntry("spectator").note(), Not(IsEmpty()));
  war.Override("set-owner territory=middenheim");
  war.Override("set-defence territory=middenheim defence=1");
  EXPECT_EQ(war.Territory("middenheim"), "unclaimed DV1");
  war.Override("set-position army=reikland at=praag");
  war.Override("set-status army=reikland status=broken");
  EXPECT_EQ(war.Army("reikland"), "praag broken");
  war.Override("set-status army=reikland status=fit");
  EXPECT_EQ(war.Army("reikland"), "praag fit");
}

TEST(StormOverrides, RefuseWhatCannotBe) {
  StormCampaign war;
  EXPECT_EQ(war.TryOverride("set-owner territory=altdorf owner=empire"), "NO_CHANGE");
  EXPECT_EQ(war.TryOverride("set-position army=reikland at=altdorf"), "NO_CHANGE");
  EXPECT_EQ(war.TryOverride("set-status army=reikland status=fit"), "NO_CHANGE");
  EXPECT_EQ(war.TryOverride("set-owner territory=altdorf owner=orcs"), "UNKNOWN_NAME");
  EXPECT_EQ(war.TryOverride("set-defence territory=altdorf defence=-1"), "OUT_OF_RANGE");
  EXPECT_EQ(war.TryOverride("set-position army=reikland at=middenheim"), "NO_ROOM");
  war.Override("set-status army=reikland status=destroyed");
  EXPECT_EQ(war.TryOverride("set-status army=reikland status=fit"), "ARMY_DESTROYED");
  EXPECT_NE(war.Try("chaos", "set-owner territory=altdorf owner=chaos").reason, "OK");
}

TEST(StormOverrides, LeaveTheArmiesOfAnOpenBattleAlone) {
  StormCampaign war;
  war.AttackAltdorf();
  EXPECT_EQ(war.TryOverride("set-position army=reikland at=nuln"), "IN_BATTLE");
  EXPECT_EQ(war.TryOverride("set-position army=middenlanders at=altdorf"), "IN_BATTLE");
  EXPECT_EQ(war.TryOverride("set-status army=reikland status=broken"), "IN_BATTLE");
  EXPECT_EQ(war.TryOverride("set-position army=middenlanders at=nuln"), "OK");
}

TEST(StormForms, OfferOnlyWhatCanBeDoneNow) {
  StormCampaign war;
  EXPECT_THAT(war.Verbs("chaos"), UnorderedElementsAre("begin-turn", "agree-size"));
  war.Begin(2, 2);
  EXPECT_THAT(war.Verbs("chaos"),
              UnorderedElementsAre("move", "fortify", "build-road", "spy", "pass"));
  EXPECT_THAT(war.Verbs("empire"), IsEmpty());
  EXPECT_THAT(war.Verbs("spectator"), IsEmpty());
  EXPECT_EQ(war.Form("empire", "move").unavailable().reason(), "NOT_YOUR_GO");
  war.Put("swords-of-chaos", "altdorf");
  war.PassAll();
  EXPECT_THAT(war.Verbs("chaos"),
              UnorderedElementsAre("field-ally", "volunteer", "agree-games", "report"));
  EXPECT_THAT(war.Verbs("referee"), UnorderedElementsAre("volunteer", "agree-games", "rule",
                                                         "carry-over", "void-battle"));
  EXPECT_THAT(war.Verbs("spectator"), ElementsAre("volunteer"));
}

TEST(StormForms, APartlyFilledFormNarrowsItsChoicesAndSaysWhatIsWrong) {
  StormCampaign war;
  war.Begin(2);
  EXPECT_THAT(war.Choices("chaos", "move to=praag", "army"),
              ElementsAre("swords-of-chaos, 1 CP, 3+ (4/6)"));
  EXPECT_EQ(war.Form("chaos", "move to=praag").problem().reason(), "MISSING_FIELD");
  EXPECT_EQ(war.Form("chaos", "move army=kurgan-horde to=praag").problem().reason(), "NO_ROUTE");
  const v1::Form ready = war.Form("chaos", "move army=swords-of-chaos to=praag");
  EXPECT_FALSE(ready.has_problem());
  EXPECT_EQ(ready.fields(1).choices(0).place(), "kislev");
  EXPECT_EQ(ready.fields(1).choices(0).label(), "Kislev");
}

}  // namespace
}  // namespace muster::test
