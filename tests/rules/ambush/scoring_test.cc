// Losses, victory points, breaking and the end of the battle.

#include "muster/ambush/v1/events.pb.h"
#include "muster/v1/entry.pb.h"
#include "rules/ambush/fixture.h"

namespace muster::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(AmbushBreaking, ForcesOf20And21And22BreakAt32AndEscapesAreNoLosses) {
  AmbushCampaign pass;
  pass.DeployAll();
  Lines units;
  for (const char* seat : {"high-elves", "empire", "levy"}) {
    std::ranges::copy(pass.Troops(seat), std::back_inserter(units));
  }
  ASSERT_EQ(units.size(), 20U + 21 + 22);
  EXPECT_EQ(pass.Cell("score", "defender", "breaks_at"), "32");
  for (int i = 0; i < 41; ++i)
    pass.Do("levy", (i < 31 ? "destroy unit=" : "escape unit=") + units[i]);
  pass.Do("levy", "kill character=hedge-wizard");
  pass.Do("chaos", "take-wagon wagon=wagon-1");
  EXPECT_EQ(pass.Phase(), "battle");
  EXPECT_EQ(pass.Cell("score", "defender", "to_break"), "1");

  pass.Do("levy", "destroy unit=" + units[41]);
  EXPECT_THAT(pass.Told(), HasSubstr("Good breaks, with 32 of 63 units destroyed."));
  EXPECT_EQ(pass.Try("levy", "destroy unit=" + units[42]), "WRONG_PHASE");
}

TEST(AmbushBreaking, AnArmyWithdrawsWhenThreeGeneralsAreDeadAndEachCountsDouble) {
  AmbushCampaign pass;
  pass.DeployAll();
  pass.Do("chaos", "kill character=warlord-skarn");
  pass.Do("chaos", "kill character=lady-morvael");
  EXPECT_EQ(pass.Vp("defender"), "670");  // 2 * (160 + 175)
  EXPECT_EQ(pass.Ending(), "");
  pass.Do("chaos", "kill character=jarl-hrothgar");
  EXPECT_THAT(pass.Ending(), HasSubstr("by withdrawn"));
  EXPECT_THAT(pass.Told(), HasSubstr("Good wins, by 960 VP to 0."));
}

TEST(AmbushBreaking, MayBeSetToTwoGenerals) {
  AmbushCampaign pass("generals_to_withdraw=2");
  pass.DeployAll();
  pass.Do("chaos", "kill character=warlord-skarn");
  pass.Do("chaos", "kill character=lady-morvael");
  EXPECT_THAT(pass.Ending(), HasSubstr("by withdrawn"));
}

TEST(AmbushBreaking, AnArmyWithFewerGeneralsThanTheSettingWithdrawsOnLosingThemAll) {
  AmbushCampaign pass("generals_to_withdraw=9");
  pass.DeployAll();
  for (const char* general : {"warlord-skarn", "lady-morvael", "jarl-hrothgar"}) {
    pass.Do("chaos", absl::StrCat("kill character=", general));
  }
  EXPECT_THAT(pass.Ending(), HasSubstr("by withdrawn"));
  EXPECT_EQ(pass.Phase(), "ended");
}

TEST(AmbushScoring, AUnitCutToOneStandGivesHalfRoundedUpToFiveAndThenAll) {
  AmbushCampaign pass;
  pass.DeployAll();
  Lines scores;
  for (int i = 0; i < 3; ++i) {
    pass.Do("empire", "lose-stand unit=glade-bows-1");  // 85 points.
    scores.push_back(pass.Vp("attacker"));
  }
  EXPECT_THAT(scores, ElementsAre("0", "45", "85"));
  pass.Do("empire", "lose-stand unit=field-guns-1");  // It had only two.
  pass.Do("empire", "kill character=captain-roth");
  EXPECT_EQ(pass.Vp("attacker"), "185");
  EXPECT_EQ(pass.Try("chaos", "lose-stand unit=glade-bows-2"), "NOT_YOUR_UNIT");
  EXPECT_EQ(pass.Try("empire", "lose-stand unit=glade-bows-1"), "OFF_THE_TABLE");
}

// The first three Dawn Spears stand in the vanguard, the main body and the rearguard.
TEST(AmbushScoring, AUnitOf75EscapesWithTwoStandsFor37AndAHalfOr75Or150) {
  AmbushCampaign pass;
  pass.DeployAll();
  for (const std::string unit : {"dawn-spears-1", "dawn-spears-2", "dawn-spears-3"}) {
    pass.Do("high-elves", "lose-stand unit=" + unit);
    pass.Do("high-elves", "escape unit=" + unit);
  }
  EXPECT_THAT(pass.Rows("result"),
              ElementsAre("defender | dawn-spears-1 | escaped-from-vanguard | 37.5",
                          "defender | dawn-spears-2 | escaped-from-main | 75",
                          "defender | dawn-spears-3 | escaped-from-rearguard | 150"));
  EXPECT_EQ(pass.Vp("defender"), "262.5");
}

TEST(AmbushScoring, NothingIsEarnedByFlyersSingleStandsCharactersOrWagons) {
  AmbushCampaign pass;
  pass.DeployAll();
  for (const char* line : {"lose-stand unit=dawn-spears-3", "lose-stand unit=dawn-spears-3",
                           "escape unit=dawn-spears-3", "escape unit=sky-hawks",
                           "escape unit=seer-ilvaine", "save-wagon wagon=wagon-1"}) {
    pass.Do("high-elves", line);
  }
  EXPECT_THAT(pass.Rows("result"), ElementsAre("attacker | dawn-spears-3 | cut-to-one-stand | 40"));
  EXPECT_EQ(pass.Try("chaos", "take-wagon wagon=wagon-1"), "OFF_THE_TABLE");
  EXPECT_EQ(pass.Try("chaos", "escape unit=warlord-skarn"), "NOT_A_DEFENDER");
}

TEST(AmbushScoring, SixWagonsThatRollOneToSixHold900) {
  AmbushCampaign pass;
  pass.DeployAll();
  for (int i = 1; i <= 6; ++i) pass.Do("chaos", absl::StrCat("take-wagon wagon=wagon-", i));
  EXPECT_EQ(pass.Try("chaos", "plunder"), "WRONG_PHASE");
  pass.Do("referee", "agree-end");
  EXPECT_EQ(pass.Vp("attacker"), "0");
  pass.Do("chaos", "plunder", {1, 2, 3, 4, 5, 6});
  EXPECT_EQ(pass.Vp("attacker"), "900");
  EXPECT_THAT(pass.Told(), HasSubstr("Evil wins, by 900 VP to 0."));
}

TEST(AmbushEnding, AGeneralLeavesAfterHisOwnForceAndTheLastDefenderEndsTheBattle) {
  AmbushCampaign pass;
  for (const std::string seat : {"high-elves", "empire", "levy"}) {
    pass.File(seat, "type=infantry stands=3 points=10 name=" + seat + "-foot");
  }
  pass.DeployAll();
  for (const std::string seat : {"high-elves", "empire", "levy"}) {
    EXPECT_EQ(pass.Try(seat, "escape unit=" + seat + "-general"), "GENERAL_STAYS");
    pass.Do(seat, "escape unit=" + seat + "-foot");
    EXPECT_EQ(pass.Ending(), "");
    pass.Do(seat, "escape unit=" + seat + "-general");
  }
  EXPECT_THAT(pass.Ending(), HasSubstr("by column-gone"));
}

TEST(AmbushEnding, NeedsBothArmiesToAgreeOnOnePositionAndEqualScoresDraw) {
  AmbushCampaign pass;
  pass.DeployAll();
  pass.Do("empire", "agree-end");
  EXPECT_EQ(pass.Try("levy", "agree-end"), "ALREADY_AGREED");
  pass.Do("levy", "lose-stand unit=foresters-1");
  pass.Do("chaos", "agree-end");
  EXPECT_EQ(pass.Ending(), "");
  pass.Do("levy", "agree-end");
  EXPECT_EQ(pass.Ending(), "draw by agreement");
}

TEST(AmbushCorrections, RestoringTakesBackTheScore) {
  AmbushCampaign pass;
  pass.DeployAll();
  const std::string before = pass.Digest();
  for (const char* line :
       {"escape unit=town-pikes-1", "restore unit=town-pikes-1", "destroy unit=field-guns-1",
        "restore unit=field-guns-1", "restore unit=field-guns-1", "take-wagon wagon=wagon-2",
        "restore-wagon wagon=wagon-2"}) {
    pass.Do("empire", line);
  }
  EXPECT_EQ(pass.Digest(), before);
  EXPECT_EQ(pass.Try("empire", "restore unit=field-guns-1"), "NO_CHANGE");
}

TEST(AmbushCorrections, RestoringSendsAWholeUnitThatEnteredBackToTheReserve) {
  AmbushCampaign pass;
  pass.DeployAll();
  const std::string before = pass.Digest();
  pass.Do("chaos", "enter unit=doom-riders-1 section=0");
  pass.Do("chaos", "lose-stand unit=doom-riders-1");
  pass.Do("chaos", "restore unit=doom-riders-1");
  EXPECT_EQ(pass.Cell("units", "doom-riders-1", "status"), "on-table");
  pass.Do("chaos", "restore unit=doom-riders-1");
  EXPECT_EQ(pass.Digest(), before);
  EXPECT_EQ(pass.Try("chaos", "restore unit=doom-riders-1"), "NO_CHANGE");
  EXPECT_EQ(pass.Try("chaos", "restore unit=warlord-skarn"), "NO_CHANGE");
}

TEST(AmbushCorrections, AnAmendmentCanTurnTheResultAndAChangedSettingMovesNoScore) {
  AmbushCampaign pass;
  pass.DeployAll();
  pass.Do("empire", "escape unit=town-pikes-3");
  pass.Set("zones.rearguard.escape_percent=0");
  pass.Override("award army=Good vp=5");
  EXPECT_EQ(pass.Vp("defender"), "125");
  pass.Do("empire", "destroy unit=town-pikes-1");
  const int64_t slip = pass.Head();
  pass.Do("referee", "agree-end");
  EXPECT_THAT(pass.Told(), HasSubstr("Good wins, by 125 VP to 60."));
  pass.Amend(slip, "unit=ducal-knights-1");
  EXPECT_THAT(pass.Told(), HasSubstr("Evil wins, by 140 VP to 125."));
}

TEST(AmbushAudit, FindsAScoreWithNoCause) {
  AmbushCampaign pass;
  pass.DeployAll();
  pass.Do("empire", "lose-stand unit=town-pikes-1");
  const int64_t entry = pass.Head();
  const Lines faults = pass.FaultsOfForgery(entry, [](v1::Entry& forged) {
    google::protobuf::Any& payload = *forged.mutable_play()->mutable_events(0)->mutable_payload();
    ambush::v1::Event event;
    ASSERT_TRUE(payload.UnpackTo(&event));
    event.mutable_stands_lost()->set_half_vp(500);
    payload.PackFrom(event);
  });
  EXPECT_THAT(faults, Contains(HasSubstr(absl::StrCat("game #", entry))));
}

}  // namespace
}  // namespace muster::test
