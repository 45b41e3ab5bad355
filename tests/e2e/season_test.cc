// Whole campaigns, and a server that stops in the middle of them.
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "e2e/fixture.h"
#include "e2e/proxy.h"
#include "support/hledger.h"

namespace muster::e2e {
namespace {

class Season : public Club {
 protected:
  // Each of Chaos's goes is answered by a pass.
  void ChaosSpends(const std::vector<std::string>& orders) {
    for (const std::string& order : orders) {
      ada_.Run("muster do " + order);
      ben_.Run("muster do pass");
    }
  }

  // Kills the server while two members write as fast as they can, and gives the lines that muster
  // printed for them, which it does only once the server has answered.
  std::vector<std::string> KillAmidWrites() {
    ben_.Run("muster dispute open --turn 1 'Was that die cocked?'");
    const std::string argue =
        "for i in {1..5000}; do muster dispute comment 1 \"Remark $i.\" || exit; done";
    const auto ada = ada_.Start(argue);
    const auto ben = ben_.Start(argue);
    EXPECT_TRUE(ada->Await("Remark 5."));
    EXPECT_TRUE(ben->Await("Remark 5."));
    EXPECT_EQ(StopServer(SIGKILL).exit, 128 + SIGKILL);
    return LinesOf(ada->Stop(SIGKILL).out + ben->Stop(SIGKILL).out);
  }

  std::string PlayDemo() {
    return organiser_.Run(absl::StrCat("MUSTER_SERVER=", address_, " MUSTER_TOKEN=", OwnerToken(),
                                       " '" MUSTER_SOURCE_DIR "/tools/demo'"));
  }
};

TEST_F(Season, IsPlayedToVictoryThroughAKilledServer) {
  StartCampaign("--with reserves");
  BeginTurn();
  ChaosSpends({"move army=kurgan-horde to=kislev --dice 4", "capture army=kurgan-horde",
               "move army=kurgan-horde to=praag --dice 2",
               "move army=swords-of-chaos to=middle-mountains --dice 4",
               "move army=swords-of-chaos to=middenheim --dice 4"});
  ada_.Run(
      "muster do report battle=middenheim-turn-1 winner=chaos "
      "losses.0.army=middenlanders losses.0.points=600");
  const std::string log = ada_.Run("muster log");
  const std::string digest = ada_.Run("muster digest");

  const std::vector<std::string> acknowledged = KillAmidWrites();
  StartServer();

  EXPECT_GE(acknowledged.size(), 10);
  const std::string log_after = ada_.Run("muster log");
  EXPECT_THAT(log_after, StartsWith(log));
  EXPECT_EQ(ada_.Run("muster digest"), digest);
  std::set<std::string> kept;
  for (const std::string& line : LinesOf(log_after)) {
    const std::vector<std::string> columns = absl::StrSplit(line, '\t');
    kept.insert(columns.front() + "  " + columns.back());
  }
  EXPECT_THAT(kept, ::testing::IsSupersetOf(acknowledged));

  ben_.Run("muster do confirm battle=middenheim-turn-1");
  ben_.Run("muster do retreat army=middenlanders to=altdorf --dice 3");
  BeginTurn();
  ChaosSpends({"capture army=kurgan-horde", "move army=kurgan-horde to=kislev --dice 2",
               "move army=kurgan-horde to=talabheim --dice 3", "capture army=kurgan-horde",
               "move army=swords-of-chaos to=marienburg --dice 3"});
  // Marienburg gives Chaos one more die. Empty wilds fall at the turn's end.
  organiser_.Run("muster do begin-turn --dice 2,1,1,1,1,6,1");
  ChaosSpends({"move army=kurgan-horde to=hel-fenn --dice 4",
               "move army=swords-of-chaos to=middenheim --dice 3",
               "move army=swords-of-chaos to=middle-mountains --dice 4"});
  ada_.Run("muster do pass");  // Even with no CP, it could try the mountains' free move.
  organiser_.Run("muster do begin-turn --dice 1,1,1,1,1,6,1");
  ChaosSpends({"move army=kurgan-horde to=vanhaldenschlosse --dice 5"});
  EXPECT_THAT(ada_.Run("muster do pass"), HasSubstr("Chaos wins the campaign, holding 10 of 13"));

  EXPECT_EQ(ben_.Run("muster table territories --format csv | grep -c ,chaos"), "10\n");
  EXPECT_THAT(ben_.Run("muster status --json"), HasSubstr(R"("winners":["chaos"])"));
  EXPECT_EQ(ben_.Balance("army:middenlanders"), 2000 - 600);
  ExpectFailure(organiser_, "muster do begin-turn", 1, HasSubstr("the campaign is over"));
  ben_.Run("muster audit");
}

TEST_F(Season, TheServerStopsCleanlyAndAWatcherCarriesOnWithNoGapOrRepeat) {
  StartCampaign();
  const auto watcher = ben_.Start("exec muster watch --after 0");
  BeginTurn();
  ASSERT_TRUE(watcher->Await("Turn 1 begins."));

  EXPECT_EQ(StopServer(SIGTERM).exit, 0);
  ASSERT_TRUE(watcher->Await("Lost the server."));
  StartServer();
  ada_.Run("muster do pass");
  ben_.Run("muster do pass --note 'The last word'");
  ASSERT_TRUE(watcher->Await("The last word"));

  const std::vector<std::string> lines = LinesOf(watcher->Stop(SIGTERM).out);
  ASSERT_EQ(lines.size(), ben_.Head());
  for (size_t i = 0; i < lines.size(); ++i) EXPECT_EQ(EntryIn(lines[i]), i + 1);
}

TEST_F(Season, ACommandWaitsForAServerThatIsBrieflyAway) {
  StartCampaign();
  BeginTurn();
  StopServer();
  const auto pass = ada_.Start("echo sent; muster do pass");
  ASSERT_TRUE(pass->Await("sent"));
  StartServer();
  EXPECT_EQ(pass->Finish().exit, 0);
}

TEST_F(Season, ALostReplyDoesNotSpendTwice) {
  StartCampaign();
  organiser_.Run("muster do begin-turn --dice 3,4,1,1,6,1");
  const int64_t head = ada_.Head();
  const Proxy forgetful(address_, {.lost_replies = 2});

  const std::string reply =
      organiser_.Run(absl::StrCat("muster do spy --as chaos --campaign winter-war --server ",
                                  forgetful.address(), " --token ", OwnerToken()));

  EXPECT_EQ(EntryIn(reply), head + 1);
  EXPECT_EQ(ada_.Head(), head + 1);
  EXPECT_EQ(ada_.Balance("cp:chaos"), 5 - 1);
}

TEST_F(Season, TheDemoUsesEveryModuleAndIsTheSameEachTime) {
  PlayDemo();
  organiser_.Run("muster use demo && muster audit");
  const std::string log = organiser_.Run("muster log --void --json");
  for (const char* part :
       {R"("verb":"move")", R"("verb":"roster")", R"("verb":"confirm")", R"("verb":"resupply")",
        R"("count":2,"sides":6)", R"("count":3,"sides":6)", R"("rewound":)"}) {
    EXPECT_THAT(log, HasSubstr(part));
  }
  EXPECT_THAT(log, Not(HasSubstr(R"("source":"server")")));
  const std::string digest = organiser_.Run("muster digest");

  StopServer();
  std::filesystem::remove_all(folder_ / "data");
  SetUp();
  PlayDemo();
  EXPECT_EQ(organiser_.Run("muster digest --campaign demo"), digest);
}

TEST_F(Season, HledgerAgreesWithTheReserves) {
  PlayDemo();
  organiser_.Run("muster use demo && muster adjust reserve:empire -35 --reason 'A fine' --yes");

  const auto report = Hledger(organiser_.Run("muster export --format hledger"),
                              "balance --no-total --empty --output-format csv army: reserve:");

  ASSERT_TRUE(report.has_value());
  std::vector<std::string> expected = {R"("account","balance")"};
  for (const std::string& line :
       LinesOf(organiser_.Run("muster reserves --format csv | tail -n +2"))) {
    const std::vector<std::string> columns = absl::StrSplit(line, ',');
    expected.push_back(absl::StrCat("\"", columns.front(), "\",\"", columns.back(), " pts\""));
  }
  EXPECT_EQ(expected.size(), 1 + 4 + 2) << "a heading, four armies and two reserves";
  EXPECT_THAT(LinesOf(*report), ::testing::UnorderedElementsAreArray(expected));
}

}  // namespace
}  // namespace muster::e2e
