// Team-mates who play a battle's games side by side, and who may replace a report.

#include "muster/v1/form.pb.h"
#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

// Two players a side, at the start of a battle at Altdorf.
class TeamBattle : public StormCampaign {
 public:
  explicit TeamBattle(int games, const std::string& modules = "reserves") : StormCampaign(modules) {
    AddTeamMate("chaos-2", "chaos");
    AddTeamMate("empire-2", "empire");
    AttackAltdorf();
    if (games > 1) Do("referee", "agree-games battle=altdorf games=" + std::to_string(games));
  }

  Lines Games() const {
    Lines games = Sheet("");
    std::erase_if(games, [](const std::string& line) {
      return !line.starts_with("report") && !line.starts_with("game-");
    });
    return games;
  }
};

TEST(EachReport, IsItsOwnGame) {
  TeamBattle war(3);
  war.Do("chaos", "report battle=altdorf winner=chaos");
  war.Do("chaos-2", "report battle=altdorf winner=empire");
  EXPECT_EQ(war.Told("empire"),
            "Chaos reports game 2 of the battle at Altdorf: a win for the Empire.");
  EXPECT_THAT(war.Games(), ElementsAre("report |  | Game 1, by Chaos: a win for Chaos",
                                       "report |  | Game 2, by Chaos 2: a win for the Empire"));
  EXPECT_THAT(war.Waiting(), ElementsAre("empire: confirm contest", "empire: confirm contest"));

  war.Do("empire-2", "confirm battle=altdorf game=2");
  EXPECT_THAT(war.Games(), ElementsAre("game-2 |  | A win for the Empire",
                                       "report |  | Game 1, by Chaos: a win for Chaos"));
  war.Do("empire", "confirm battle=altdorf");
  war.Fight("altdorf", "chaos");
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "winner"), "chaos");  // +1 -1 +1.
}

TEST(EachReport, MustBeNamedByAnAnswerThatCouldMeanAnother) {
  TeamBattle war(3);
  war.Do("chaos", "report battle=altdorf winner=chaos");
  war.Do("chaos-2", "report battle=altdorf winner=draw");
  const Answer which = war.Try("empire", "confirm battle=altdorf");
  EXPECT_EQ(which, "GAME_NEEDED");
  EXPECT_EQ(which.sentence,
            "say which game you mean: Chaos's report of game 1 of the battle at Altdorf (a win for "
            "Chaos) or Chaos's report, by Chaos 2, of game 2 of the battle at Altdorf (a draw)");
  EXPECT_EQ(war.Try("empire", "contest battle=altdorf why=No"), "GAME_NEEDED");
  EXPECT_EQ(war.Try("referee", "accept battle=altdorf"), "GAME_NEEDED");
  EXPECT_THAT(war.Choices("empire", "confirm battle=altdorf", "game"), ElementsAre("1", "2"));
  EXPECT_TRUE(war.Form("empire", "confirm battle=altdorf").fields(1).required());
  EXPECT_EQ(war.Try("empire", "confirm battle=altdorf game=3"), "NOT_REPORTED");
  EXPECT_EQ(war.Try("empire", "confirm battle=altdorf game=0"), "OUT_OF_RANGE");

  war.Do("empire-2", "contest battle=altdorf game=2 why='I won'");
  EXPECT_THAT(war.Waiting(), ElementsAre("empire: confirm contest", "referee: accept rule"));
  war.Do("referee", "accept battle=altdorf game=2");
  EXPECT_EQ(war.Try("empire", "confirm battle=altdorf game=2"), "GAME_COUNTED");
  EXPECT_EQ(war.Try("chaos-2", "report battle=altdorf game=2 winner=chaos"), "GAME_COUNTED");
}

TEST(EachReport, IsReplacedOnlyByItsAuthorOrAReferee) {
  for (const int games : {1, 3}) {
    TeamBattle war(games);
    war.Do("chaos", "report battle=altdorf winner=chaos");
    const std::string again = "report battle=altdorf game=1 winner=";
    EXPECT_EQ(war.Try("chaos-2", again + "draw"), "NOT_YOUR_REPORT");
    EXPECT_EQ(war.Try("empire", again + "draw"), "ALREADY_REPORTED");
    war.Do("chaos", again + "draw");
    EXPECT_THAT(war.Told(), HasSubstr(", in place of the earlier report: a draw."));
    war.Do("referee for chaos", again + "empire");
    EXPECT_THAT(war.Games(), ElementsAre(HasSubstr("win for the Empire")));
  }
}

TEST(EachReport, OfASingleGameIsNotReplacedUnawares) {
  TeamBattle war(1);
  war.Do("chaos", "report battle=altdorf winner=chaos");
  const std::string draw = "report battle=altdorf winner=draw";
  EXPECT_EQ(war.Try("chaos-2", draw), "NOT_YOUR_REPORT");
  EXPECT_EQ(war.Try("referee for chaos", draw), "GAME_NEEDED");
  war.Do("empire", "contest battle=altdorf why='It was a draw'");
  EXPECT_EQ(war.Try("chaos-2", draw), "NOT_YOUR_REPORT");
}

TEST(EachReport, SaysItsGameIfItCouldBeACorrectionOrTheSameGameAgain) {
  TeamBattle war(3);
  war.Do("chaos", "report battle=altdorf winner=chaos");
  const Answer own = war.Try("chaos", "report battle=altdorf winner=draw");
  EXPECT_EQ(own, "GAME_NEEDED");
  EXPECT_EQ(own.hint, "game=1 to replace it, or game=2 if yours is another game");
  EXPECT_EQ(war.Try("empire", "report battle=altdorf winner=chaos"), "ALREADY_REPORTED");
  EXPECT_THAT(war.Choices("empire", "report battle=altdorf", "game"), ElementsAre("2", "3"));

  war.Do("empire-2", "report battle=altdorf game=3 winner=empire");
  war.Do("chaos", "report battle=altdorf game=2 winner=draw");
  war.Do("chaos-2", "confirm battle=altdorf");
  EXPECT_EQ(war.Try("chaos-2", "report battle=altdorf winner=chaos"), "ALL_REPORTED");
}

// Game 1 costs the Empire 6 models and game 2 costs it 2, so 4 roll. One is eliminated.
TEST(EachReport, KeepsItsOwnFallen) {
  TeamBattle war(2, "casualties");
  const std::string guard = " fallen.0.unit=Guard fallen.0.cost=10 fallen.0.models=";
  war.Do("empire", "report battle=altdorf winner=draw" + guard + "6");
  war.Do("empire-2", "report battle=altdorf winner=draw" + guard + "2");
  war.Do("chaos-2", "confirm battle=altdorf game=2");
  war.Do("referee for chaos", "confirm battle=altdorf", {6, 1, 1, 1, /* its wait */ 2, 2, 2});
  EXPECT_EQ(war.Balance("army:reikland"), 1990);
}

TEST(EachReport, IsAmendedWithoutTouchingAnother) {
  TeamBattle war(2);
  const std::string draw = "report battle=altdorf winner=draw losses.0.army=reikland";
  war.Do("chaos", draw + " losses.0.points=100");
  war.Do("chaos-2", draw + " losses.0.points=3000");
  const int64_t slip = war.Head();
  war.Do("empire-2", "confirm battle=altdorf game=2");
  war.Amend(slip, "losses.0.points=300");
  EXPECT_THAT(war.Told(), HasSubstr("The referee accepts the report of game 2"));
  war.Do("empire", "confirm battle=altdorf");
  EXPECT_EQ(war.Balance("army:reikland"), 2000 - (100 + 300) / 2);
}

}  // namespace
}  // namespace muster::test
