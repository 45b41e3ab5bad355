// The owner deletes a campaign, from the command line.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

class Deleting : public Club {
 protected:
  bool IsListed() const {
    return absl::StrContains(organiser_.Run("muster campaigns"), "winter-war");
  }
};

TEST_F(Deleting, AsksFirstAndSavesAnArchiveUnlessToldNotTo) {
  StartCampaign();
  BeginTurn();
  const std::string digest = organiser_.Run("muster digest --json | jq -r .digest");
  ExpectFailure(ada_, "muster delete winter-war --yes", 4, HasSubstr("owner"));
  ExpectFailure(organiser_, "muster delete winter-war", 2, HasSubstr("--yes"));
  EXPECT_THAT(organiser_.Converse("muster delete winter-war", {"n"}).out,
              HasSubstr("ends every member's link"));
  EXPECT_TRUE(IsListed());

  Overwrite(folder_ / "winter-war.muster", "an older one");
  const Outcome deleted = organiser_.Converse("muster delete 'Winter War'", {"y", "y"});
  EXPECT_THAT(deleted.out, HasSubstr("Deleted Winter War."));
  EXPECT_FALSE(IsListed());
  EXPECT_EQ(ContentOf(folder_ / "winter-war.muster"), "an older one");
  EXPECT_THAT(ada_.Try("muster status").err, HasSubstr("has deleted the campaign"));

  organiser_.Run("muster import winter-war-2.muster");
  EXPECT_EQ(organiser_.Run("muster digest --campaign 'Winter War' --json | jq -r .digest"), digest);
}

TEST_F(Deleting, DoesNothingIfTheArchiveCannotBeSaved) {
  StartCampaign();
  ExpectFailure(organiser_, "muster delete winter-war --yes --archive absent/war.muster", 1,
                HasSubstr("absent"));
  EXPECT_TRUE(IsListed());
}

TEST_F(Deleting, SurvivesABackupARestoreAndARepair) {
  StartCampaign();
  organiser_.Run("muster new Other --preset storm-of-chaos");
  organiser_.Run("muster delete winter-war --yes");
  ASSERT_EQ(organiser_.Try("muster backup backups").exit, 0);
  StopServer(SIGKILL);
  for (const char* line :
       {"musterd restore backups --data restored", "musterd repair --data data"}) {
    const Outcome outcome = organiser_.Try(line);
    EXPECT_EQ(outcome.exit, 0) << line << outcome.err;
    EXPECT_THAT(outcome.out, testing::AnyOf(HasSubstr("other"), HasSubstr("in 1 campaign")))
        << line;
  }
  for (const char* line : {"true", "rm -r data/store && mv restored/store data"}) {
    organiser_.Run(line);
    ASSERT_NO_FATAL_FAILURE(StartServer());
    EXPECT_FALSE(IsListed());
    StopServer();
  }
}

}  // namespace
}  // namespace muster::e2e
