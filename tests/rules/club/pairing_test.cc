// Pairing the players.
#include <set>

#include "rules/club/fixture.h"

namespace muster::test {
namespace {

// Each open game goes to the first seat in its id.
void RuleOnEveryGame(ClubCampaign& club) {
  for (const std::string& game : club.OpenGames()) {
    club.Do("referee",
            absl::StrCat("rule battle=", game, " winner=", game.substr(0, game.find("-v-"))));
  }
}

void AddPlayers(ClubCampaign& club, int count) {
  for (int i = 0; i < count; ++i) club.Do("referee", absl::StrCat("add-player name=p", 100 + i));
}

// Adds each open game's two players to `met`.
void NoteMeetings(const ClubCampaign& club, std::set<std::string>& met) {
  for (const std::string& game : club.OpenGames()) met.insert(game.substr(0, game.rfind('-')));
}

TEST(ClubPairing, InARoundRobinEveryoneMeetsEveryoneOnce) {
  for (const int players : {4, 5, 10}) {
    ClubCampaign club;
    AddPlayers(club, players - 4);
    for (int round = 0; round < players - 1 + players % 2; ++round)
      club.Do("referee", "pair method=round-robin");
    EXPECT_EQ(std::ssize(club.OpenGames()), players * (players - 1) / 2);
    std::set<std::string> met;
    NoteMeetings(club, met);
    EXPECT_EQ(met.size(), club.OpenGames().size());
    EXPECT_EQ(club.Record("ash"), "0 0 0 0 0") << "to sit out is worth nothing";
  }
}

TEST(ClubPairing, TheSwissSystemPairsNeighboursWhoHaveNotMet) {
  ClubCampaign club;
  club.Do("referee", "pair method=swiss");
  EXPECT_THAT(club.OpenGames(), ElementsAre("ash-v-birch-p1", "cedar-v-damson-p1"));
  RuleOnEveryGame(club);
  club.Do("referee", "pair method=swiss");
  EXPECT_THAT(club.OpenGames(), ElementsAre("ash-v-cedar-p2", "birch-v-damson-p2"));
  RuleOnEveryGame(club);
  club.Do("referee", "pair method=swiss");
  EXPECT_THAT(club.OpenGames(), ElementsAre("ash-v-damson-p3", "birch-v-cedar-p3"));
}

TEST(ClubPairing, AnAmendedResultDoesNotChangeWhoWasPairedAfterIt) {
  ClubCampaign club;
  club.Play("ash", "birch", "ash");
  const int64_t report = club.Head() - 1;
  club.Play("cedar", "damson", "cedar");
  club.Do("referee", "pair method=swiss");
  club.Amend(report, "winner=birch");
  EXPECT_THAT(club.OpenGames(), ElementsAre("ash-v-cedar-p1", "birch-v-damson-p1"));
}

TEST(ClubPairing, TheByeGoesToTheLowestWhoHasHadNone) {
  ClubCampaign club("points = { bye = 0 }");
  club.Do("referee", "add-player name=Elm");
  club.Do("referee", "pair method=swiss");
  EXPECT_THAT(club.Told(), HasSubstr("Elm sits out."));
  club.Set("points.bye=2");
  club.Do("referee", "pair method=swiss");
  EXPECT_EQ(club.Record("damson"), "0 0 0 0 2");
}

TEST(ClubPairing, ARandomPairingFollowsTheDiceAndKeepsTeamMatesApart) {
  ClubCampaign club;
  club.Do("referee", "pair method=random", {4, 2, 1});  // Damson, Birch, Ash, and so Cedar.
  EXPECT_THAT(club.OpenGames(), ElementsAre("birch-v-damson-p1", "ash-v-cedar-p1"));
  ClubCampaign teams("", "seats.0.team=North seats.1.team=North");
  teams.Do("referee", "pair method=random", {1, 1, 1});
  EXPECT_THAT(teams.OpenGames(), ElementsAre("ash-v-cedar-p1", "birch-v-damson-p1"));
}

TEST(ClubPairing, ALeagueOfThreeHundredPlaysThreeRoundsWithNoRematch) {
  ClubCampaign club;
  AddPlayers(club, 296);
  std::set<std::string> met;
  for (const char* method : {"random", "swiss", "swiss"}) {
    club.DoWithServerDice("referee", absl::StrCat("pair method=", method));
    EXPECT_EQ(club.OpenGames().size(), 150);
    NoteMeetings(club, met);
    RuleOnEveryGame(club);
  }
  EXPECT_EQ(met.size(), 450);
  EXPECT_EQ(club.Record("ash"), "3 3 0 0 9");
}

}  // namespace
}  // namespace muster::test
