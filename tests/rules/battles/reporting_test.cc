// Reports, confirmations, contests and acceptances.

#include "muster/ledger.h"
#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

constexpr char kCostlyWin[] =
    "report battle=altdorf winner=chaos losses.0.army=reikland losses.0.points=600 "
    "losses.1.army=swords-of-chaos losses.1.points=250";

TEST(Reporting, AReportCountsOnlyOnceTheOtherSideConfirmsIt) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  EXPECT_EQ(war.Try("empire", "confirm battle=altdorf"), "NOT_REPORTED");
  war.Do("chaos", kCostlyWin);
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "status"), "reported");
  EXPECT_THAT(war.Waiting(), ElementsAre("empire: confirm contest"));
  EXPECT_EQ(war.Balance("army:reikland"), 2000);
  const Answer own = war.Try("chaos", "confirm battle=altdorf");
  EXPECT_EQ(own, "ALREADY_AGREED");
  EXPECT_EQ(own.rule, "Reporting a battle");
  EXPECT_EQ(war.Try("empire", "report battle=altdorf winner=empire"), "ALREADY_REPORTED");

  war.Do("empire", "confirm battle=altdorf");
  EXPECT_EQ(war.Row("battles", "altdorf-turn-1"),
            "altdorf-turn-1 | 1 | altdorf | chaos empire | 1 | settled | chaos | played | ");
  EXPECT_EQ(war.Balance("army:reikland"), 1400);
  EXPECT_EQ(war.Balance("army:swords-of-chaos"), 1750);
  EXPECT_EQ(war.Try("chaos", kCostlyWin), "NO_BATTLE");
}

TEST(Reporting, ASideMayReplaceItsOwnReport) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("chaos", kCostlyWin);
  war.Fight("altdorf", "empire");
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "winner"), "empire");
  EXPECT_EQ(war.Balance("army:reikland"), 2000);
}

TEST(Reporting, ABattleReportAndAPhotographArePublicEvenWithPrivateFallen) {
  StormCampaign war("casualties");
  war.AttackAltdorf();
  v1::SubmitRequest request;
  v1::Submission& report = *request.add_submissions();
  report.mutable_order()->set_verb("report");
  for (const auto& [key, value] : {std::pair{"battle", "altdorf"}, {"winner", "draw"}}) {
    v1::Argument& argument = *report.mutable_order()->add_arguments();
    argument.set_key(key);
    argument.set_value(value);
  }
  report.set_note("Night fell on the fifth turn.");
  report.add_files()->set_name("table.jpg");
  report.mutable_files(0)->set_content("a photograph");
  ASSERT_TRUE(war.As("chaos").Submit(request).ok());
  const v1::ShownEntry seen = war.LastEntry("spectator");
  EXPECT_EQ(seen.note(), "Night fell on the fifth turn.");
  ASSERT_EQ(seen.attachments_size(), 1);
  EXPECT_EQ(seen.attachments(0).name(), "table.jpg");
}

TEST(Reporting, AContestOpensADisputeAndTheRefereeMayAccept) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("chaos", kCostlyWin);
  EXPECT_EQ(war.Try("chaos", "contest battle=altdorf why=oops"), "ALREADY_AGREED");
  EXPECT_EQ(war.Try("empire", "contest battle=altdorf why=?"), "BAD_TEXT");
  war.Do("empire", "contest battle=altdorf why='I lost only 60'");
  const auto campaign = war.As("spectator").GetCampaign({});
  ASSERT_TRUE(campaign.ok());
  ASSERT_EQ(campaign->open_disputes_size(), 1);
  EXPECT_THAT(campaign->open_disputes(0).DebugString(), HasSubstr("I lost only 60"));
  EXPECT_THAT(war.Waiting(), ElementsAre("referee: accept rule"));
  EXPECT_EQ(war.Try("empire", "contest battle=altdorf why=again"), "ALREADY_CONTESTED");
  EXPECT_EQ(war.Try("chaos", "accept battle=altdorf"), "REFEREE_ONLY");

  war.Do("referee", "accept battle=altdorf");
  EXPECT_EQ(war.Balance("army:reikland"), 1400);
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "basis"), "played");
}

TEST(Reporting, AfterAContestTheSidesMayStillAgree) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=chaos");
  war.Do("empire", "contest battle=altdorf why='It was a draw'");
  war.Do("empire", "report battle=altdorf winner=draw");
  war.Do("chaos", "confirm battle=altdorf");
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "winner"), "draw");
}

TEST(Reporting, AWrongReportIsRefusedByItsField) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  const std::string win = "report battle=altdorf winner=chaos ";
  EXPECT_EQ(war.Try("chaos", "report battle=praag winner=chaos").field, "battle");
  EXPECT_EQ(war.Try("chaos", "report battle=altdorf winner=orcs").field, "winner");
  const Answer absent = war.Try("chaos", win + "losses.0.army=middenlanders losses.0.points=5");
  EXPECT_EQ(absent, "NOT_IN_BATTLE");
  EXPECT_EQ(absent.field, "losses.0.army");
  EXPECT_EQ(war.Try("chaos", win + "losses.0.army=reikland losses.0.points=5 "
                                   "losses.1.army=reikland losses.1.points=5"),
            "REPEATED_ROW");
  EXPECT_EQ(war.Try("chaos", win + "fallen.0.unit=Ogres fallen.0.models=1"), "MODULE_OFF");
  EXPECT_EQ(war.Try("spectator", win), "SPECTATOR");
}

TEST(Reporting, LossesStopAtTheBalanceAndAnArmyAtZeroIsRemovedBeforeItRetreats) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=chaos losses.0.army=reikland losses.0.points=2500");
  war.Do("empire", "confirm battle=altdorf");
  EXPECT_THAT(war.Kinds(),
              ElementsAre("confirmed", "played", "game-counted", "battle-decided", "losses-posted",
                          "army-destroyed", "territory-taken", "turn-ended"));
  EXPECT_EQ(war.Statement("army:reikland").back(), "-2000 Losses in the battle at Altdorf");
}

TEST(Reporting, WithNoModuleLossesAreOnlyForTheRecord) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Do("chaos", kCostlyWin);
  war.Do("empire", "confirm battle=altdorf");
  EXPECT_EQ(war.Cell("armies", "reikland", "points"), "2000");
}

TEST(Reporting, ABattleIsFlaggedOnceItIsOverdueAndNothingElseHappens) {
  StormCampaign war;
  war.AttackAltdorf();
  const std::string digest = war.Digest();
  war.Wait(int64_t{14} * 24);
  EXPECT_THAT(war.Waiting(), ElementsAre("chaos: report", "empire: report"));
  war.Wait(1);
  EXPECT_THAT(war.Waiting(), ElementsAre("chaos: report (overdue)", "empire: report (overdue)"));
  EXPECT_EQ(war.Digest(), digest);
  war.Set("days_to_play=30");  // The deadline was set when the battle arose.
  war.Do("chaos", "report battle=altdorf winner=draw");
  EXPECT_THAT(war.Waiting(), ElementsAre("empire: confirm contest (overdue)"));
}

TEST(Reporting, WithNoDeadlineNoBattleIsOverdue) {
  StormCampaign war("", "days_to_play=0");
  war.AttackAltdorf();
  war.Wait(100'000);
  EXPECT_THAT(war.Waiting(), ElementsAre("chaos: report", "empire: report"));
}

TEST(Reporting, TheFormOffersEachOutcomeAndEachArmyOnce) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  const std::string begun = "report battle=altdorf winner=chaos losses.0.army=reikland";
  EXPECT_THAT(war.Choices("chaos", "report", "battle"), ElementsAre("altdorf-turn-1"));
  EXPECT_THAT(war.Choices("chaos", "report", "winner"), ElementsAre("chaos", "empire", "draw"));
  EXPECT_THAT(war.Choices("chaos", begun, "losses.1.army"), ElementsAre("swords-of-chaos"));
  EXPECT_EQ(war.Form("chaos", begun).fields(2).rows(0).fields(1).max(), 2000);
}

TEST(Reporting, EveryVerbAndFieldHasHelp) {
  const auto listed = StormCampaign("weather reserves casualties").As("referee").ListForms({});
  ASSERT_TRUE(listed.ok());
  ASSERT_THAT(listed->forms(), Not(IsEmpty()));
  for (const v1::Form& form : listed->forms()) {
    EXPECT_THAT(form.help(), Not(IsEmpty())) << form.verb();
    for (const v1::Field& field : form.fields()) {
      EXPECT_THAT(field.help(), Not(IsEmpty())) << form.verb() << " " << field.key();
    }
  }
}

}  // namespace
}  // namespace muster::test
