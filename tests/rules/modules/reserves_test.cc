// Income and resupply.

#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

TEST(Reserves, OpenAtAThousandAndTakeEachTurnsIncomeItemised) {
  StormCampaign war("reserves");
  war.Give("chaos", {"hel-fenn"});
  war.Begin();
  EXPECT_THAT(war.Statement("reserve:chaos"),
              ElementsAre("+1000 Opening reserve",
                          "+215 Income: Erengrad 75, Hel Fenn 15, Karak Kadrin 125"));
  EXPECT_EQ(war.Fact("reserve:empire", "spectator"), "1200");
  EXPECT_THAT(war.Statement("army:reikland"), ElementsAre("+2000 Opening strength"));
}

TEST(Reserves, ACapturePaysItsNewOwnerFromTheNextTurn) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Fight("altdorf", "chaos");
  war.Do("empire", "retreat army=reikland to=nuln", {2});
  EXPECT_EQ(war.Balance("reserve:chaos"), 1200);
  war.Begin();
  EXPECT_EQ(war.Balance("reserve:chaos"), 1200 + 275);
  EXPECT_EQ(war.Balance("reserve:empire"), 1200 + 125);
}

TEST(Reserves, ArmiesFightAtTheirOwnStrengthAndAreDestroyedAtZero) {
  StormCampaign war("reserves");
  war.SetBalance("army:swords-of-chaos", 1234);
  war.SetBalance("army:kurgan-horde", 0);
  EXPECT_EQ(war.Army("kurgan-horde"), "destroyed");
  EXPECT_NE(war.TryAdjust("army:kurgan-horde", 100).reason, "OK");
  war.AttackAltdorf();
  EXPECT_THAT(war.Sheet("chaos"), Contains("swords-of-chaos | 1234 | Attacking"));
}

TEST(Resupply, CostsNeitherACpNorTheGoAndStopsAtTheArmySize) {
  StormCampaign war("reserves");
  war.SetBalance("army:reikland", 1500);
  war.Begin(1, 1);
  war.Do("empire", "resupply army=reikland points=300");
  EXPECT_EQ(war.Balance("army:reikland"), 1800);
  EXPECT_EQ(war.Balance("reserve:empire"), 900);
  EXPECT_EQ(war.Cp("empire"), 1);
  EXPECT_EQ(war.Go(), "chaos");
  const Answer full = war.Try("empire", "resupply army=reikland points=201");
  EXPECT_EQ(full, "ARMY_FULL");
  EXPECT_EQ(full.hint, "at most 200 points");
  EXPECT_THAT(war.Choices("empire", "resupply", "army"),
              ElementsAre("reikland", "middenlanders, ARMY_FULL"));
  EXPECT_EQ(war.Try("empire", "resupply army=reikland points=200"), "OK");
}

TEST(Resupply, FollowsAnAgreedSize) {
  StormCampaign war("reserves");
  war.Do("chaos", "agree-size points=2100");
  war.Do("empire", "agree-size points=2100");
  EXPECT_EQ(war.Cell("armies", "reikland", "points"), "2000");
  war.Begin(1);
  EXPECT_EQ(war.Try("empire", "resupply army=reikland points=101"), "ARMY_FULL");
  EXPECT_EQ(war.Try("empire", "resupply army=reikland points=100"), "OK");
}

TEST(Resupply, IsForAFitArmyInItsOwnQuietTerritoryDuringSpending) {
  constexpr char kResupply[] = "resupply army=reikland points=100";
  StormCampaign war("reserves");
  war.SetBalance("army:reikland", 500);
  EXPECT_EQ(war.Try("empire", kResupply), "WRONG_PHASE");
  war.Begin(1);
  EXPECT_EQ(war.Try("chaos", kResupply), "NOT_YOUR_ARMY");
  const Answer poor = war.Try("empire", "resupply army=reikland points=1201");
  EXPECT_EQ(poor, "RESERVE_TOO_SMALL");
  EXPECT_EQ(poor.rule, "Reserves");
  war.Put("reikland", "nuln");
  EXPECT_EQ(war.Try("empire", kResupply), "NOT_YOUR_TERRITORY");
  war.Put("reikland", "altdorf");
  war.Override("set-status army=reikland status=defeated");
  EXPECT_EQ(war.Try("empire", kResupply), "NOT_FIT");
  war.Override("set-status army=reikland status=fit");
  war.Put("swords-of-chaos", "altdorf");
  EXPECT_EQ(war.Try("empire", kResupply), "IN_BATTLE");
}

TEST(Resupply, MakesGoodALossFromTheNextTurn) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("referee", "rule battle=altdorf winner=draw losses.0.army=reikland losses.0.points=90");
  EXPECT_EQ(war.Try("empire", "resupply army=reikland points=90"), "WRONG_PHASE");
  war.Do("chaos", "retreat army=swords-of-chaos to=nuln");
  war.Begin(1);
  EXPECT_EQ(war.Balance("army:reikland"), 1910);
  EXPECT_EQ(war.Try("empire", "resupply army=reikland points=90"), "OK");
}

TEST(Reserves, AreNoPartOfACampaignWithoutTheModule) {
  StormCampaign war;
  EXPECT_EQ(war.Try("empire", "resupply army=reikland points=1"), "UNKNOWN_NAME");
  EXPECT_NE(war.TryAdjust("army:reikland", 1).reason, "OK");
  EXPECT_EQ(war.Fact("reserve:empire"), "absent");
}

TEST(Reserves, IncomeIsPaidOnceAfterARewindToAnyEntryRoundATurnsStart) {
  // Turn 2 begins at the fourth step.
  const std::vector<std::pair<std::string, std::string>> steps = {
      {"referee", "begin-turn"}, {"chaos", "pass"}, {"empire", "pass"},
      {"referee", "begin-turn"}, {"chaos", "pass"}, {"empire", "pass"}};
  StormCampaign war("weather reserves casualties");
  std::vector<int64_t> entries;
  const auto play_from = [&](size_t first) {
    for (size_t step = first; step < steps.size(); ++step) {
      const auto& [who, line] = steps[step];
      war.Do(who, line, who == "referee" ? Faces{4, 4, 1, 1, 1, 1, 6, 1} : Faces{});
      entries.push_back(war.Head());
    }
  };
  play_from(0);
  const std::string digest = war.Digest();
  for (size_t kept = 1; kept < steps.size(); ++kept) {
    war.RewindTo(entries[kept - 1]);
    EXPECT_EQ(war.Balance("reserve:chaos"), kept < 4 ? 1200 : 1400);
    play_from(kept);
    EXPECT_EQ(war.Balance("reserve:chaos"), 1400);
    EXPECT_EQ(war.Digest(), digest);
  }
}

TEST(Reserves, AChangedSettingMovesNoEarlierTotal) {
  StormCampaign war("reserves");
  war.Begin();
  war.Set("reserves.income.castle.points=500 opening_reserve=5 army_points=900");
  EXPECT_EQ(war.Balance("reserve:chaos"), 1200);
  EXPECT_EQ(war.Balance("army:reikland"), 2000);
  war.Begin();
  EXPECT_THAT(war.Statement("reserve:chaos"),
              ElementsAre("+1000 Opening reserve", "+200 Income: Erengrad 75, Karak Kadrin 125",
                          "+575 Income: Erengrad 75, Karak Kadrin 500"));
}

TEST(Reserves, NegativeAndHugeAmountsAreRefused) {
  StormCampaign war("reserves casualties");
  war.SetBalance("army:reikland", 1000);
  const auto expect_refused = [&](const std::string& line) {
    const std::string key = line.substr(line.rfind(' ') + 1);
    for (const char* amount : {"-1", "1000000001", "9223372036854775807", "-9223372036854775808",
                               "99999999999999999999"}) {
      EXPECT_EQ(war.Try("empire", line + "=" + amount).field, key) << line << "=" << amount;
    }
  };
  expect_refused("agree-size points");
  expect_refused("roster army=reikland units.0.name=Knights units.0.models=1 units.0.points");
  expect_refused("roster army=reikland units.0.name=Knights units.0.points=9 units.0.models");
  war.Begin(1);
  expect_refused("resupply army=reikland points");
  war.Put("swords-of-chaos", "altdorf");
  war.PassAll();
  const std::string draw = "report battle=altdorf winner=draw ";
  expect_refused(draw + "losses.0.army=swords-of-chaos losses.0.points");
  expect_refused(draw + "fallen.0.unit=Knights fallen.0.models=2 fallen.0.cost");
  expect_refused(draw + "fallen.0.unit=Knights fallen.0.cost=2 fallen.0.models");
  EXPECT_EQ(war.TryAdjust("reserve:empire", -1201), "BELOW_ZERO");
  EXPECT_EQ(war.TryAdjust("reserve:empire", INT64_MAX), "OUT_OF_RANGE");
  EXPECT_EQ(war.TrySet("reserves.income.castle.points=-1"), "OUT_OF_RANGE");
}

}  // namespace
}  // namespace muster::test
