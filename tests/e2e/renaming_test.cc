// A referee renames the campaign, from the command line.
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

using Renaming = Club;

TEST_F(Renaming, KeepsTheIdAndTheLinksThroughARestartAndAnArchive) {
  StartCampaign();
  ExpectFailure(ada_, "muster rename campaign Mine", 4, HasSubstr("referee"));
  organiser_.Run("muster rename campaign 'The Thaw'");
  StopServer();
  StartServer();
  EXPECT_THAT(organiser_.Run("muster campaigns"),
              AllOf(HasSubstr("winter-war"), HasSubstr("The Thaw"), Not(HasSubstr("Winter War"))));
  EXPECT_THAT(ada_.Run("muster status"), HasSubstr("The Thaw"));
  EXPECT_EQ(organiser_.Run("muster head --campaign 'the thaw'"), ada_.Run("muster head"));

  organiser_.Run("muster export --format archive -o war.muster");
  EXPECT_THAT(organiser_.Run("musterd verify war.muster"), HasSubstr("The Thaw"));
  organiser_.Run("muster import war.muster --name Copy");
  EXPECT_THAT(organiser_.Run("muster status --campaign copy"),
              AllOf(HasSubstr("Copy"), Not(HasSubstr("The Thaw"))));
}

TEST_F(Renaming, NeverSendsADeletionToAnotherCampaign) {
  organiser_.Run("muster new 'Summer War' --preset hex-conquest");
  organiser_.Run("muster rename campaign 'Spring War'");
  StartCampaign();
  for (const std::string name : {"'Summer War'", "'spring war'"})
    ExpectFailure(organiser_, "muster rename campaign " + name, 1, HasSubstr("another campaign"));

  organiser_.Run("muster new 'Spring War' --preset hex-conquest");
  ExpectFailure(organiser_, "muster delete 'Spring War' --yes", 1,
                HasSubstr("spring-war or summer-war"));
  organiser_.Run("muster delete summer-war --yes");
  EXPECT_THAT(organiser_.Run("muster campaigns"),
              AllOf(HasSubstr("spring-war"), Not(HasSubstr("summer-war"))));
}

}  // namespace
}  // namespace muster::e2e
