// The forms of verbs that do not list their own options.
#include "absl/strings/str_format.h"
#include "rules/conquest/fixture.h"

namespace muster::test {
namespace {

using ::testing::SizeIs;

TEST(EveryChoice, OffersASeatItsOwnArmiesAndARefereeThemAll) {
  const ConquestCampaign campaign(
      {.armies = {"north a 0505 1500", "north b 0506 1500", "east c 0808 1500"}});
  EXPECT_THAT(campaign.Choices("north", "declare-cavalry", "army"),
              ElementsAre("north-a", "north-b"));
  EXPECT_THAT(campaign.Choices("referee", "set-position", "army"),
              UnorderedElementsAre("north-a", "north-b", "east-c", "south-army", "west-army"));
}

TEST(EveryChoice, JudgesEachValueWithTheFieldsGivenSoFar) {
  const ConquestCampaign campaign({.armies = {"north a 0505 1500", "north b 0506 1500"}});
  EXPECT_THAT(campaign.Choices("referee", "set-position", "at"),
              AllOf(Contains("0505"), Contains("0506")));
  EXPECT_THAT(campaign.Choices("referee", "set-position army=north-a", "at"),
              AllOf(Contains("0505, NO_CHANGE"), Contains("0506")));
  EXPECT_THAT(campaign.Choices("referee", "set-position at=0506", "army"),
              AllOf(Contains("north-a"), Contains("north-b, NO_CHANGE")));
}

TEST(EveryChoice, LeavesAnOptionalFieldOptionalOnlyIfItCanBeLeftOut) {
  const ConquestCampaign campaign({.hexes = {"0505 town north", "0506"}});
  EXPECT_FALSE(campaign.Form("referee", "set-owner hex=0505").fields(1).required());
  EXPECT_TRUE(campaign.Form("referee", "set-owner hex=0506").fields(1).required());
}

TEST(EveryChoice, GivesALongListWholeOnceTheFieldsBeforeItAreFilledIn) {
  ConquestSetup start{.armies = {"north a 0505 1500"}};
  for (int column = 1; column <= 12; ++column) {
    for (int row = 2; row <= 11; ++row)
      start.hexes.push_back(absl::StrFormat("%02d%02d", column, row));
  }
  const ConquestCampaign campaign(start);
  EXPECT_THAT(campaign.Choices("referee", "set-position", "at"), SizeIs(1));
  // Those 120 hexes and the four homes.
  EXPECT_THAT(campaign.Choices("referee", "set-position army=north-a", "at"), SizeIs(124));
}

}  // namespace
}  // namespace muster::test
