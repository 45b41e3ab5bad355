// The backups that a server takes by itself, on a clock that the test sets.
#include "e2e/web_club.h"

namespace muster::e2e {
namespace {

using ::testing::ElementsAre;

class DailyBackups : public WebClub {
 protected:
  void PassDay(int day) const {
    SetClock(absl::StrCat("2030-01-0", day, "T19:00:00Z"));
    Eventually(organiser_,
               absl::StrCat("test -f data/backups/muster-daily-2030010", day, "T190000Z.backup"));
  }
};

TEST_F(DailyBackups, AreTakenByDefaultAndRestoreTheCampaign) {
  StartCampaign();
  PlayQuietTurn();
  PassDay(1);
  EXPECT_THAT(organiser_.Run("muster backups"),
              AllOf(HasSubstr("1 of at most 7"), HasSubstr("2030-01-01 19:00")));
  EXPECT_EQ(organiser_.Run("stat -c %a data/backups data/backups/*"), "700\n600\n");
  ExpectFailure(ada_, "muster backups", 4, HasSubstr("owner"));
  EXPECT_THAT(
      organiser_.Run("musterd verify data/backups && musterd restore data/backups --data restored"),
      HasSubstr("Restored 1 campaign and 8 entries"));
}

TEST_F(DailyBackups, KeepTheStatedNumberAndLeaveOtherFilesAlone) {
  StartCampaign();
  StopServer();
  ASSERT_NO_FATAL_FAILURE(StartServer(Flags() + " --keep-backups 2"));
  PassDay(1);
  organiser_.Run("muster backup by-hand.backup && mv by-hand.backup data/backups");
  PlayQuietTurn();
  PassDay(2);
  PassDay(3);
  Eventually(organiser_, "muster backups | grep '2 of at most 2'");
  EXPECT_THAT(LinesOf(organiser_.Run("ls data/backups")),
              ElementsAre("by-hand.backup", "muster-daily-20300102T190000Z.backup",
                          "muster-daily-20300103T190000Z.backup"));
}

TEST_F(DailyBackups, TheOwnerIsToldOfOneThatFailsAndOfOneThatIsOld) {
  StartCampaign();
  PassDay(1);
  organiser_.Run("mkdir -p data/backups/muster-daily.unchecked/in-the-way");
  SetClock("2030-01-02T19:00:00Z");
  Eventually(organiser_, "(muster backups 2>&1 || true) | grep 'the last daily backup failed'");
  SetClock("2030-01-04T19:00:00Z");
  ExpectFailure(organiser_, "muster backups", 1, HasSubstr("is 3 days old"));
  organiser_.Run("rm -r data/backups/muster-daily.unchecked");
  PassDay(5);
  Eventually(organiser_, "muster backups");
}

TEST_F(DailyBackups, NoneIsDeletedThatHoldsWhatTheStoreHasLost) {
  StopServer();
  const std::string flags = Flags() + " --keep-backups 1";
  ASSERT_NO_FATAL_FAILURE(StartServer(flags));
  StartCampaign();
  StopServer();
  organiser_.Run("cp -a data earlier");
  ASSERT_NO_FATAL_FAILURE(StartServer(flags));
  PlayQuietTurn();
  PassDay(1);
  StopServer();
  organiser_.Run("mv data/backups earlier && rm -r data && mv earlier data");
  ASSERT_NO_FATAL_FAILURE(StartServer(flags));
  PassDay(2);
  Eventually(organiser_, "(muster backups 2>&1 || true) | grep 'It will be kept'");
  EXPECT_EQ(LinesOf(organiser_.Run("ls data/backups")).size(), 2);
  StopServer();
  ASSERT_NO_FATAL_FAILURE(StartServer(flags));
  Eventually(organiser_, "(muster backups 2>&1 || true) | grep 'It will be kept'");
  organiser_.Run("mv data/backups/muster-daily-20300101* .");
  Eventually(organiser_, "muster backups");
}

TEST_F(DailyBackups, AServerThatNeverRunsForLongTakesOneAndANewFolderRestoresIt) {
  StartCampaign();
  StopServer();
  SetClock("2030-01-08T19:00:00Z");
  ASSERT_NO_FATAL_FAILURE(StartServer(Flags()));
  PassDay(8);
  StopServer();
  organiser_.Run("mv data lost && mkdir data && mv lost/backups data");
  ASSERT_NO_FATAL_FAILURE(StartServer(Flags()));
  EXPECT_THAT(organiser_.Run("muster campaigns --token " + OwnerToken()), HasSubstr("winter-war"));
}

}  // namespace
}  // namespace muster::e2e
