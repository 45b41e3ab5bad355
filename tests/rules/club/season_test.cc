// The standings, players who come and go, rounds and the ending.
#include "rules/club/fixture.h"

namespace muster::test {
namespace {

TEST(ClubStandings, TiesAreBrokenInTheOrderOfTheRanking) {
  ClubCampaign club;
  club.Play("birch", "ash", "birch", "score=1 opponent_score=0");
  club.Play("ash", "cedar", "ash", "score=9 opponent_score=0");
  EXPECT_THAT(club.Keys("standings"), ElementsAre("birch", "ash", "damson", "cedar"));
  club.Set("ranking=points,score-difference");
  EXPECT_THAT(club.Keys("standings"), ElementsAre("ash", "birch", "damson", "cedar"));
  club.Set("ranking=opponents-points");
  EXPECT_EQ(club.Cell("standings", "cedar", "opponents-points"), "3");
  EXPECT_EQ(club.Cell("standings", "cedar", "rank"), "1");
  EXPECT_EQ(club.Cell("standings", "damson", "rank"), "4");
}

TEST(ClubStandings, AChangeOfPointsMovesNoEarlierTotal) {
  ClubCampaign club;
  club.Play("ash", "birch", "ash");
  club.Set("points.win=10");
  club.Play("ash", "birch", "ash");
  club.Do("referee", "award side=ash points=2 why=Painting");
  EXPECT_EQ(club.Record("ash"), "2 2 0 0 15");
}

TEST(ClubPlayers, AGameStaysWithTheTeamThatThePlayerHad) {
  ClubCampaign club("", "seats.0.team=North seats.1.team=South");
  club.Play("ash", "birch", "ash");
  club.Do("ash", "set-team team=south");
  club.Play("ash", "cedar", "draw");
  EXPECT_EQ(club.Record("north", "teams"), "1 1 0 0 3");
  EXPECT_EQ(club.Record("south", "teams"), "2 0 1 1 1");
  EXPECT_EQ(club.Try("ash", "set-team side=birch team=East"), "NOT_YOURS");
}

TEST(ClubPlayers, WhoLeavesKeepsTheirRecordAndEscapesNoResult) {
  ClubCampaign club;
  club.Do("referee", "arrange side=ash opponent=cedar");
  club.Do("damson", "challenge opponent=ash");
  club.Do("birch", "report opponent=ash winner=ash");
  EXPECT_EQ(club.Try("ash", "leave"), "RESULT_PENDING");
  club.Do("ash", "confirm");
  club.Do("ash", "leave");
  EXPECT_THAT(club.Waiting(), IsEmpty());
  EXPECT_EQ(club.Record("ash"), "1 1 0 0 3");
  EXPECT_EQ(club.Record("cedar"), "0 0 0 0 0");
  EXPECT_EQ(club.Keys("standings").back(), "ash");
  EXPECT_EQ(club.Try("ash", "report opponent=birch winner=ash"), "PLAYER_LEFT");
  EXPECT_EQ(club.Try("birch", "report opponent=ash winner=birch"), "PLAYER_LEFT");
  club.Do("referee", "rejoin");
  EXPECT_EQ(club.Keys("standings").front(), "ash");
}

TEST(ClubEnding, ComesOnPointsAfterTheLastRoundOrByTheReferee) {
  ClubCampaign on_points("points_to_win = 4");
  on_points.Play("ash", "birch", "ash");
  EXPECT_EQ(on_points.Ending(), "");
  on_points.Play("ash", "birch", "draw");
  EXPECT_EQ(on_points.Ending(), "ash by points");

  ClubCampaign teams("last_round = 2\nteams_win = true",
                     "seats.0.team=North seats.1.team=North seats.2.team=South");
  teams.Do("referee", "next-round");
  teams.Do("birch", "report opponent=cedar winner=birch");
  EXPECT_EQ(teams.Try("referee", "next-round"), "RESULT_PENDING");
  EXPECT_EQ(teams.TryOverride("end-campaign"), "RESULT_PENDING");
  teams.Do("cedar", "confirm");
  teams.Do("referee", "next-round");
  EXPECT_EQ(teams.View().ending(), "The campaign goes to North (Ash and Birch).");

  ClubCampaign level;
  level.Override("end-campaign");
  EXPECT_EQ(level.Ending(), "draw by standings");
}

TEST(ClubRounds, PhasesLimitThePlayersAndDatesMakeGamesDue) {
  // The tests' clock starts on 2023-11-14.
  ClubCampaign club(R"(rounds = [{name='Thaw', ends=2023-11-16}]
      phases = [{id='games', allows=['report']}, {id='upkeep', allows=['make']}])");
  EXPECT_EQ(club.View().turn_title(), "Round 1: Thaw");
  EXPECT_EQ(club.Try("ash", "make name=Guard"), "WRONG_PHASE");
  club.Do("ash", "report opponent=birch winner=ash");
  EXPECT_EQ(club.Cell("battles", "ash-v-birch-1", "due"), "2023-11-16");
  club.Wait(72);
  EXPECT_THAT(club.Waiting(),
              ElementsAre("referee: next-phase (overdue)", "birch: confirm contest (overdue)"));
  const int64_t seen = club.Head();
  club.Do("referee", "next-phase");
  club.Do("birch", "confirm");
  club.Do("ash", "make name=Guard");
  EXPECT_EQ(club.Try("ash", "report opponent=birch winner=ash"), "WRONG_PHASE");
  club.Do("referee", "next-round");
  EXPECT_EQ(club.Phase(), "games");
  EXPECT_EQ(club.TryAsOf(seen, "referee", "next-round"), "REPLACED");
}

}  // namespace
}  // namespace muster::test
