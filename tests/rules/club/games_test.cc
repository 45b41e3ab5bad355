// Reporting, challenging and ruling on games.
#include "muster/club/v1/events.pb.h"
#include "rules/club/fixture.h"

namespace muster::test {
namespace {

constexpr char kGrades[] =
    "grades = [{id='minor', winner=3, loser=1}, {id='major', winner=5, loser=0}]\n";

TEST(ClubGames, AGameCountsOnlyOnceTheOtherSideConfirms) {
  ClubCampaign club;
  club.Do("ash", "report opponent=birch winner=ash");
  EXPECT_EQ(club.Record("ash"), "0 0 0 0 0");
  EXPECT_THAT(club.Waiting(), ElementsAre("birch: confirm contest"));
  EXPECT_EQ(club.Try("ash", "confirm battle=ash-v-birch-1"), "ALREADY_AGREED");
  EXPECT_EQ(club.Try("cedar", "confirm battle=ash-v-birch-1"), "NOT_IN_BATTLE");
  club.Do("birch", "confirm");
  EXPECT_EQ(club.Record("ash"), "1 1 0 0 3");
  EXPECT_EQ(club.Record("birch"), "1 0 0 1 0");
  club.Play("birch", "ash", "draw");
  EXPECT_EQ(club.Record("ash"), "2 1 1 0 4");
  EXPECT_EQ(club.Record("birch"), "2 0 1 1 1");
  EXPECT_THAT(club.Waiting(), IsEmpty());
}

TEST(ClubGames, AFieldIsLeftOutOnlyIfItHasOneValue) {
  ClubCampaign club;
  club.Do("ash", "report opponent=birch winner=ash");
  club.Do("cedar", "report opponent=birch winner=cedar");
  EXPECT_EQ(club.Try("birch", "confirm").hint, "battle=ash-v-birch-1 or birch-v-cedar-1");
  EXPECT_EQ(club.Try("damson", "report winner=damson"), "MISSING_FIELD");
  EXPECT_EQ(club.Try("damson", "report opponent=ash"), "MISSING_FIELD");
  club.Do("birch", "confirm battle=birch-v-cedar-1");
  EXPECT_FALSE(club.Form("birch", "confirm").has_problem());
}

TEST(ClubGames, ABareConfirmationIsOfWhatItsSenderSaw) {
  ClubCampaign club;
  club.Do("ash", "report opponent=birch winner=birch");
  const int64_t seen = club.Head();
  club.Do("ash", "report battle=ash-v-birch-1 winner=ash");
  EXPECT_EQ(club.TryAsOf(seen, "birch", "confirm"), "REPLACED");
  club.Do("referee", "void-battle");
  club.Do("cedar", "report opponent=birch winner=cedar");
  EXPECT_EQ(club.TryAsOf(seen, "birch", "confirm"), "REPLACED");
  const int64_t now = club.Head();
  club.Do("ash", "note text=Hello");
  EXPECT_EQ(club.TryAsOf(now, "birch", "confirm"), "OK");
}

TEST(ClubGames, OneGameIsNotCountedTwiceByMistake) {
  ClubCampaign club;
  club.Do("ash", "report opponent=birch winner=ash");
  EXPECT_EQ(club.Try("birch", "report opponent=ash winner=ash"), "ALREADY_REPORTED");
  EXPECT_EQ(club.Try("ash", "report opponent=birch winner=ash"), "GAME_NEEDED");
  club.Do("ash", "report opponent=birch battle=another winner=draw");
  EXPECT_THAT(club.OpenGames(), ElementsAre("ash-v-birch-1", "ash-v-birch-2"));
}

TEST(ClubGames, RefusesWhatCannotBeAGame) {
  ClubCampaign club(kGrades);
  EXPECT_EQ(club.Try("ash", "report opponent=ash winner=ash"), "SAME_PLAYER");
  EXPECT_EQ(club.Try("ash", "report opponent=birch winner=cedar grade=minor"), "NOT_IN_BATTLE");
  EXPECT_EQ(club.Try("ash", "report opponent=birch winner=ash"), "MISSING_FIELD");
  EXPECT_EQ(club.Try("ash", "report opponent=birch winner=draw grade=minor"), "BAD_GRADE");
  EXPECT_EQ(club.Try("ash", "report opponent=birch winner=draw score=3"), "MISSING_FIELD");
  EXPECT_EQ(club.Try("ash", "report opponent=birch winner=draw others.0.side=birch"),
            "REPEATED_ROW");
}

TEST(ClubGames, GradesAndScoresGoIntoTheStandings) {
  ClubCampaign club(kGrades);
  club.Play("ash", "birch", "birch", "grade=minor score=12 opponent_score=15");
  club.Play("ash", "birch", "ash", "grade=major score=20 opponent_score=4");
  EXPECT_EQ(club.Record("ash"), "2 1 0 1 6");
  EXPECT_EQ(club.Record("birch"), "2 1 0 1 3");
  EXPECT_EQ(club.Cell("standings", "ash", "score-difference"), "13");
  EXPECT_EQ(club.Cell("battles", "ash-v-birch-2", "detail"), "major, Ash 20, Birch 4");
}

TEST(ClubGames, AlliesWinTogetherOnceEveryPlayerHasConfirmed) {
  ClubCampaign club;
  club.Do("ash",
          "report opponent=birch winner=cedar others.0.side=cedar others.0.ally_of=ash "
          "others.1.side=damson");
  club.Do("birch", "confirm");
  club.Do("cedar", "confirm");
  EXPECT_EQ(club.Record("ash"), "0 0 0 0 0");
  club.Do("damson", "confirm");
  for (const char* winner : {"ash", "cedar"}) EXPECT_EQ(club.Record(winner), "1 1 0 0 3");
  for (const char* loser : {"birch", "damson"}) EXPECT_EQ(club.Record(loser), "1 0 0 1 0");
}

TEST(ClubGames, ARulingAForfeitAndAGameThatIsCalledOffAreDistinct) {
  ClubCampaign club("points = { win = 3, draw = 2, loss = 1 }");
  club.Do("ash", "report opponent=birch winner=ash");
  club.Do("birch", "contest why='I won'");
  club.Do("referee", "rule winner=birch");
  EXPECT_EQ(club.Record("ash"), "1 0 0 1 1");
  club.Do("referee", "arrange side=cedar opponent=damson");
  club.Do("referee", "void-battle");
  EXPECT_EQ(club.Record("cedar"), "0 0 0 0 0");
  club.Do("referee", "arrange side=cedar opponent=damson");
  club.Do("referee", "rule winner=cedar forfeit=true");
  EXPECT_EQ(club.Record("cedar"), "1 1 0 0 3");
  EXPECT_EQ(club.Record("damson"), "1 0 0 1 0");
  EXPECT_EQ(club.Cell("battles", "cedar-v-damson-2", "basis"), "forfeit");
}

TEST(ClubGames, TheWinnerOfAChallengeTakesTheStakeWithAllThatIsInIt) {
  ClubCampaign club("territories = [{id='mill', owner='birch'}, {id='ford', owner='cedar'}]");
  club.Do("birch", "make kind=unit name=Garrison inside=mill");
  EXPECT_EQ(club.Try("ash", "challenge opponent=birch stake=ford"), "BAD_STAKE");
  club.Do("ash", "challenge opponent=birch stake=mill");
  club.Do("damson", "challenge opponent=birch stake=mill");
  EXPECT_EQ(club.Try("ash", "accept-challenge challenge=ash:birch"), "NOT_YOURS");
  club.Do("birch", "accept-challenge challenge=ash:birch");
  EXPECT_EQ(club.Try("birch", "accept-challenge challenge=damson:birch"), "AT_STAKE");
  EXPECT_EQ(club.Try("birch", "hand-over thing=mill to=cedar"), "AT_STAKE");
  club.Do("birch", "decline-challenge");
  club.Play("birch", "ash", "ash");
  EXPECT_EQ(club.Cell("territory", "mill", "owner"), "ash");
  EXPECT_EQ(club.Cell("unit", "birch-mill-garrison", "owner"), "ash");
  EXPECT_EQ(club.View().map().places(1).owner(), "ash");
  EXPECT_THAT(club.Waiting(), IsEmpty());
}

TEST(ClubGames, NobodyAcceptsAStakeThatTheyHaveNotSeen) {
  ClubCampaign club("territories = [{id='mill', owner='birch'}]");
  club.Do("ash", "challenge opponent=birch");
  const int64_t seen = club.Head();
  club.Do("ash", "withdraw-challenge");
  club.Do("ash", "challenge opponent=birch stake=mill");
  EXPECT_EQ(club.TryAsOf(seen, "birch", "accept-challenge"), "REPLACED");
}

TEST(ClubGames, AnAmendedResultMovesThePointsAndTheStake) {
  ClubCampaign club("territories = [{id='mill'}]");
  club.Do("referee", "arrange side=ash opponent=birch stake=mill");
  club.Play("ash", "birch", "ash");
  club.Amend(club.Head() - 1, "winner=birch");
  EXPECT_EQ(club.Record("ash"), "1 0 0 1 0");
  EXPECT_EQ(club.Cell("territory", "mill", "owner"), "birch");
}

TEST(ClubGames, NothingLeavesAStakeWhileItIsPlayedForOrConsidered) {
  ClubCampaign club("territories = [{id='mill', owner='ash'}]");
  club.Do("ash", "make kind=unit name=Guard inside=mill");
  club.Do("ash", "make kind=unit name=Scouts inside=mill");
  club.Do("ash", "challenge opponent=birch stake=mill");
  const int64_t seen = club.Head();
  club.Do("ash", "put thing=Scouts");
  EXPECT_EQ(club.TryAsOf(seen, "birch", "accept-challenge challenge=ash:birch"), "REPLACED");
  club.Do("birch", "accept-challenge");
  for (const char* line :
       {"put thing=Guard", "remove thing=Guard", "hand-over thing=Guard to=cedar"})
    EXPECT_EQ(club.Try("ash", line), "AT_STAKE") << line;
}

TEST(ClubGames, DroppingOrInsertingAGameLeavesTheLaterGamesOfThosePlayers) {
  ClubCampaign club;
  const int64_t start = TipOf(club);
  club.Play("ash", "birch", "ash");
  const int64_t confirmed = club.Head();
  club.Play("birch", "ash", "draw");
  Amend(club, {Drop(confirmed - 1), Drop(confirmed)});
  EXPECT_EQ(club.Record("ash"), "1 0 1 0 1");
  Amend(club, {Insert(start, "ash", "report opponent=birch winner=birch"),
               Insert(start, "birch", "confirm")});
  EXPECT_EQ(club.Record("birch"), "2 1 1 0 4");
}

TEST(ClubGames, ARulingStaysWithItsGameWhenAnEarlierOneIsDropped) {
  ClubCampaign club("territories = [{id='mill'}]");
  club.Play("ash", "birch", "draw");
  const int64_t confirmed = club.Head();
  club.Do("referee", "arrange side=ash opponent=birch stake=mill");
  club.Do("referee", "arrange side=ash opponent=birch");
  club.Do("referee", "rule battle=ash-v-birch-2 winner=birch");
  Amend(club, {Drop(confirmed - 1), Drop(confirmed)});
  EXPECT_EQ(club.Cell("territory", "mill", "owner"), "birch");
}

TEST(ClubGames, TheAuditFindsPointsThatTheResultDoesNotGive) {
  ClubCampaign club;
  club.Play("ash", "birch", "ash");
  const int64_t entry = club.Head();
  const auto forge = [](v1::Entry& forged) {
    google::protobuf::Any& payload =
        *forged.mutable_play()->mutable_events()->rbegin()->mutable_payload();
    ::muster::club::v1::Event event;
    ASSERT_TRUE(payload.UnpackTo(&event));
    event.mutable_game_scored()->mutable_sides(0)->set_points(4);
    payload.PackFrom(event);
  };
  EXPECT_THAT(club.FaultsOfForgery(entry, forge), ElementsAre(absl::StrCat("game #", entry)));
}

}  // namespace
}  // namespace muster::test
