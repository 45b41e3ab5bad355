// Rewinding, amending and adjusting round a battle.

#include "muster/v1/log.pb.h"
#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

TEST(BattleCorrections, ARewindRestoresMapArmiesReserveAndTimersTogether) {
  StormCampaign war("weather reserves casualties");
  war.Do("chaos",
         "roster army=swords-of-chaos units.0.name=Ogres units.0.models=4 units.0.points=400");
  war.AttackAltdorf();
  const int64_t before = war.Head();
  const auto everything = [&] {
    return std::vector{war.Rows("territories"),
                       war.Rows("armies"),
                       war.Rows("rosters"),
                       war.Rows("replacements"),
                       war.Statement("reserve:chaos"),
                       war.Waiting()};
  };
  const std::vector<Lines> unfought = everything();
  const std::string digest = war.Digest();

  war.Do("chaos", "report battle=altdorf winner=chaos fallen.0.unit=ogres fallen.0.models=2");
  war.Do("referee for empire", "confirm battle=altdorf", {6, 6, 1, 2, 3, 4, 5, 6});
  war.Do("empire", "retreat army=reikland to=nuln", {1});
  war.Begin(1);
  war.Do("chaos", "resupply-models army=swords-of-chaos unit=ogres models=1");
  const int64_t after = war.Head();
  const std::vector<Lines> fought = everything();
  for (size_t part = 0; part < fought.size(); ++part) EXPECT_NE(fought[part], unfought[part]);

  war.RewindTo(before);
  EXPECT_EQ(everything(), unfought);
  EXPECT_EQ(war.Digest(), digest);
  war.RewindTo(after);
  EXPECT_EQ(everything(), fought);
}

TEST(BattleCorrections, LossesAreAmendedWeeksLaterAndTheRefereeAcceptsThem) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("chaos",
         "report battle=altdorf winner=empire losses.0.army=reikland losses.0.points=1100");
  const int64_t report = war.Head();
  war.Do("empire", "confirm battle=altdorf");
  war.Do("chaos", "retreat army=swords-of-chaos to=nuln", {2});
  war.IdleThrough(3);
  war.Wait(int64_t{21} * 24);
  war.Begin(0, 1);
  war.Do("empire", "resupply army=reikland points=100");
  ASSERT_EQ(war.Balance("army:reikland"), 1000);
  const Lines map = war.Rows("territories");

  const Lines fates = war.Amend(report, "losses.0.points=110");
  EXPECT_THAT(fates, Contains("#" + std::to_string(report) + " changed"));
  EXPECT_THAT(fates, Contains("#" + std::to_string(report + 1) + " accepted"));
  EXPECT_EQ(war.Balance("army:reikland"), 2000 - 110 + 100);
  EXPECT_EQ(war.Balance("reserve:empire"), 1000 + 4 * 200 - 100);
  EXPECT_EQ(war.Rows("territories"), map);
  EXPECT_EQ(war.Army("swords-of-chaos"), "nuln fit");
}

TEST(BattleCorrections, AnAmendmentKeepsTheConfirmersFallenAndTheirDice) {
  StormCampaign war("casualties");
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=draw");
  const int64_t report = war.Head();
  war.Do("empire",
         "confirm battle=altdorf fallen.0.unit=Knights fallen.0.models=2 fallen.0.cost=40",
         {4, 3, 2, 2, 2});
  const Lines timers = war.Rows("replacements", "empire");
  ASSERT_EQ(timers.size(), 1);

  war.Amend(report, "winner=empire");
  EXPECT_EQ(war.LastEntry().verb(), "accept");
  EXPECT_EQ(war.Rows("replacements", "empire"), timers);
  EXPECT_EQ(war.Balance("army:reikland"), 1960);
  EXPECT_THAT(war.LastEntry("chaos").DebugString(), Not(HasSubstr("Knights")));
}

TEST(BattleCorrections, AnArmyIsNotCutFromUnderItsBattle) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  EXPECT_EQ(war.TryAdjust("army:reikland", -2000), "IN_BATTLE");
  EXPECT_EQ(war.TryAdjust("army:reikland", -100), "OK");
  war.Do("chaos", "report battle=altdorf winner=draw");
  EXPECT_EQ(war.TryAdjust("army:reikland", -100), "IN_BATTLE");
  EXPECT_EQ(war.TryAdjust("army:reikland", 100), "OK");
}

}  // namespace
}  // namespace muster::test
