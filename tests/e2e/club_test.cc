// A club's own campaign through the real programs: the demo, army lists, exports and bad settings.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"
#include "support/hledger.h"

namespace muster::e2e {
namespace {

using ::testing::ElementsAre;

class ClubDemo : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    organiser_.Run(absl::StrCat("MUSTER_SERVER=", address_, " MUSTER_TOKEN=", OwnerToken(),
                                " '" MUSTER_SOURCE_DIR "/tools/demo' club"));
    organiser_.Run("muster use demo-club");
  }
};

// A narrow win is worth 3 and 1, a crushing one 5 and 0, and a draw 2. The Wardens and the
// Ironbound have not met, and the Ironbound have the better score difference.
TEST_F(ClubDemo, HasTheStandingsAndTotalsThatItsRulesGive) {
  EXPECT_THAT(
      LinesOf(organiser_.Run("muster table standings --format csv")),
      ElementsAre("rank,seat,team,played,won,drawn,lost,points,score-difference",
                  "1,pilgrims,crown,2,1,1,0,7,12", "2,ironbound,crown,2,1,0,1,6,11",
                  "3,wardens,crown,2,2,0,0,6,10", "4,corsairs,free-port,2,1,1,0,5,2",
                  "5,lantern,free-port,2,0,0,2,2,-18", "6,reavers,free-port,2,0,0,2,1,-17"));
  // 200 to start with and 20 in each of three rounds, less two units and a gift.
  EXPECT_EQ(organiser_.Balance("crowns:wardens"), 200 + 3 * 20 - 60 - 120 - 25);
  EXPECT_THAT(organiser_.Run("muster export --format csv"),
              HasSubstr(",crowns:lantern,25,crowns,145,given,"));
  EXPECT_THAT(Hledger(organiser_.Run("muster export --format hledger"), "balance crowns:ironbound")
                  .value_or(""),
              HasSubstr("175 crowns"));
  EXPECT_THAT(organiser_.Run("muster bulletin"),
              AllOf(HasSubstr("- 1st: **The Grey Pilgrims**, 7 points"),
                    HasSubstr("**The Harbour Wardens**: 55 crowns (-5)")));
}

TEST_F(ClubDemo, TakesAnArmyListAndLetsAPlayerVerifyTheServersDice) {
  Invite(ada_, "wardens");
  Overwrite(folder_ / "list.csv",
            "name,models,points,role\nCaptain Orla,1,75,character\nArchers,6,90,troops\n");
  ada_.Run("muster roster import wardens list.csv --yes");
  EXPECT_THAT(
      ada_.Run("muster table unit --format csv"),
      AllOf(HasSubstr("wardens-captain-orla,wardens,,1,75,3\n"),
            HasSubstr("wardens-archers,wardens,,6,90,0\n"), HasSubstr("wardens-gate-watch")));
  ada_.Run("muster do roll dice=2D6 why=Loot");
  organiser_.Run("muster dice rotate");
  EXPECT_THAT(ada_.Run("muster dice verify"), HasSubstr("Verified 2 server rolls"));
}

TEST_F(ClubDemo, KeepsTheStatusOfALargeLeagueShort) {
  organiser_.Run("for n in $(seq 10 49); do muster do add-player name=P$n; done");
  organiser_.Run("muster do pair method=swiss");
  const std::string status = organiser_.Run("muster status --as p49");
  EXPECT_THAT(status, AllOf(HasSubstr("muster table standings"), HasSubstr("Grey Pilgrims"),
                            HasSubstr("Waiting on: P49"), Not(HasSubstr("P30"))));
  EXPECT_LT(LinesOf(status).size(), 30);
}

TEST_F(Club, AClubsBadSettingsAreRefusedWithTheLineAndTheCause) {
  Overwrite(
      folder_ / "club.toml",
      "system = 'club'\n\n[[club.tables]]\nid = 'loot'\ndice = '2D6'\nrows = [{ up_to = 11 }]\n");
  const Outcome outcome = organiser_.Try("muster new League --file club.toml");
  EXPECT_NE(outcome.exit, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("line 6"), HasSubstr("2D6 can come to 12")));
}

}  // namespace
}  // namespace muster::e2e
