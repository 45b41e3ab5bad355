// A deadline passes, on a server whose clock the test sets.
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

class Deadlines : public Club {
 protected:
  void SetClock(const std::string& time) const { Overwrite(folder_ / "clock", time + "\n"); }
};

TEST_F(Deadlines, PassWhenTheClockIsMovedOn) {
  StopServer();
  SetClock("2030-01-01T18:00:00Z");
  ASSERT_NO_FATAL_FAILURE(StartServer("--clock-file clock"));
  organiser_.Run("muster new Isles --preset hex-conquest && muster do begin-turn");
  const std::string overdue = "muster status --json | jq -c '[.. | .overdue? // empty] | unique'";
  EXPECT_EQ(organiser_.Run("muster status --json | jq -r '[.. | .due? // empty] | unique[]'"),
            "2030-01-08T18:00:00Z\n");

  SetClock("2030-01-08T17:59:00Z");
  EXPECT_EQ(organiser_.Run(overdue), "[]\n");
  SetClock("2030-01-08T18:01:00Z");
  EXPECT_EQ(organiser_.Run(overdue), "[true]\n");
  organiser_.Run("muster do close-phase --yes");
  EXPECT_EQ(organiser_.Run("muster log --json | jq -r '.entries[-1].time'"),
            "2030-01-08T18:01:00Z\n");
}

TEST_F(Deadlines, AClockFileMustHoldATime) {
  SetClock("next Tuesday");
  const Outcome refused =
      organiser_.Try("musterd --data other --listen 127.0.0.1:0 --web off --clock-file clock");
  EXPECT_EQ(refused.exit, 1);
  EXPECT_THAT(refused.err, HasSubstr("2030-01-31T18:00:00Z"));
}

}  // namespace
}  // namespace muster::e2e
