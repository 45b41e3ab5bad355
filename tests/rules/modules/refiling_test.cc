// A roster that would lose honours.

#include "muster/v1/form.pb.h"
#include "rules/modules/fixture.h"

namespace muster::test {
namespace {

constexpr char kGuard[] = "name=Guard models=3 points=60 rank=champion";
constexpr char kCaptain[] = "name=Captain models=1 points=100 role=character";
constexpr char kLevy[] = "name=Levy models=5 points=20";

std::string RosterLine(const Lines& units, const std::string& army = "reikland") {
  return "roster army=" + army + InRows("units", units);
}

class HonouredArmy : public BattleSeries {
 public:
  HonouredArmy() : BattleSeries({kGuard, kCaptain, kLevy}, "casualties veterans") {
    AddTeamMate("empire-2", "empire");
    Do("empire", "elite army=reikland unit=guard rerolls=2");
    Do("empire", "feat army=reikland unit=guard name=Parry");
    Do("empire", "feat army=reikland unit=captain name=Slayer");
  }

  // What filing it would lose, or "OK" once it is filed.
  std::string LostBy(const Lines& units, const std::string& army = "reikland") {
    const Answer answer = Try("empire-2", RosterLine(units, army));
    if (answer != "HONOURS_LOST") return answer.reason;
    return answer.sentence.substr(std::string("this roster would lose the honours of ").size());
  }
};

TEST(Refiling, SaysWhichHonoursWouldBeLostAndWaitsToBeTold) {
  HonouredArmy army;
  const Answer answer = army.Try("empire-2", RosterLine({kLevy}));
  EXPECT_EQ(answer, "HONOURS_LOST");
  EXPECT_EQ(answer.sentence,
            "this roster would lose the honours of Guard (2 elite re-rolls and the feat Parry) and "
            "Captain (the feat Slayer)");
  EXPECT_EQ(answer.field, "drop_honours");
  EXPECT_THAT(army.Choices("empire-2", RosterLine({kLevy}), "drop_honours"),
              ElementsAre("false, HONOURS_LOST", "true"));

  army.Do("empire-2", RosterLine({kLevy}) + " drop_honours=true");
  EXPECT_THAT(army.Rows("veterans"), IsEmpty());
}

TEST(Refiling, AsksWhateverCostsAUnitItsHonours) {
  HonouredArmy army;
  EXPECT_EQ(army.LostBy({"name=Guards models=3 points=60 rank=champion", kCaptain}),
            "Guard (2 elite re-rolls and the feat Parry)");
  EXPECT_EQ(army.LostBy({"name=Guard models=3 points=60", kCaptain}), "Guard (the feat Parry)");
  EXPECT_EQ(army.LostBy({kGuard, "name=Captain models=1 points=100"}), "Captain (the feat Slayer)");
  EXPECT_EQ(army.LostBy({kCaptain, "name=Guard models=9 points=180 rank=champion"}), "OK");
}

TEST(Refiling, CountsExperienceAmongTheHonours) {
  HonouredArmy army;
  army.Suffer({});
  EXPECT_EQ(army.LostBy({kGuard, kCaptain}), "Levy (1 battle lost)");
}

TEST(Refiling, LooksAfterAUnitOnItsWayToAnotherArmy) {
  HonouredArmy army;
  army.Do("empire", RosterLine({kGuard}) + " drop_honours=true");
  EXPECT_EQ(army.LostBy({"name=Captain models=1 points=100"}, "middenlanders"),
            "Captain (the feat Slayer)");
  EXPECT_EQ(army.LostBy({kCaptain}, "middenlanders"), "OK");
  EXPECT_EQ(army.Cell("veterans", "middenlanders/captain", "feats"), "Slayer");
}

TEST(Refiling, TellsARivalNothing) {
  HonouredArmy army;
  EXPECT_EQ(army.Try("chaos", RosterLine({kLevy})), "NOT_YOUR_ARMY");
  EXPECT_THAT(army.Form("chaos", RosterLine({kLevy})).DebugString(), Not(HasSubstr("Parry")));
  const int64_t seen = army.Head();
  army.Do("empire", RosterLine({kGuard, kCaptain}));
  EXPECT_EQ(army.TryAsOf(seen, "chaos", RosterLine({kLevy})), "NOT_YOUR_ARMY");
}

TEST(Refiling, IsRefusedOverARosterOrHonoursThatItsGiverHasNotSeen) {
  HonouredArmy army;
  int64_t seen = army.Head();
  army.Do("empire", "feat army=reikland unit=captain name=Lunge");
  const Answer more = army.TryAsOf(seen, "empire-2", RosterLine({kGuard}) + " drop_honours=true");
  EXPECT_EQ(more, "REPLACED");
  EXPECT_THAT(more.sentence, HasSubstr("the feat Lunge"));
  EXPECT_EQ(army.TryAsOf(seen, "empire-2", RosterLine({kGuard, kCaptain})), "OK");

  seen = army.Head();
  army.Do("empire", RosterLine({kGuard, kCaptain, kLevy}));
  EXPECT_EQ(army.TryAsOf(seen, "empire-2", RosterLine({kGuard, kCaptain})), "REPLACED");
}

}  // namespace
}  // namespace muster::test
