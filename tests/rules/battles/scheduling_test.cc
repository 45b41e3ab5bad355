// Volunteers, battles of several games, and the referee's rulings.

#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

TEST(Volunteers, AnyoneMayOfferAndMayChangeSides) {
  StormCampaign war;
  EXPECT_EQ(war.Try("spectator", "volunteer battle=altdorf side=chaos"), "NO_BATTLE");
  war.AttackAltdorf();
  war.Do("spectator", "volunteer battle=altdorf side=chaos player=Ada");
  EXPECT_THAT(war.Sheet("chaos"), Contains("volunteer |  | Ada"));
  war.Do("spectator", "volunteer battle=altdorf side=empire player=Ada");
  EXPECT_THAT(war.Sheet("empire"), Contains("volunteer |  | Ada"));
  EXPECT_THAT(war.Sheet("chaos"), Not(Contains("volunteer |  | Ada")));
}

TEST(SeveralGames, AreAgreedByBothSidesBeforeTheFirstReport) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Do("chaos", "agree-games battle=altdorf games=3");
  war.Do("empire", "agree-games battle=altdorf games=2");
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "games"), "1");
  war.Do("chaos", "agree-games battle=altdorf games=2");
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "games"), "2");
  EXPECT_EQ(war.Try("chaos", "agree-games battle=altdorf games=0"), "OUT_OF_RANGE");
  EXPECT_EQ(war.Try("chaos", "agree-games battle=altdorf games=10"), "OUT_OF_RANGE");
  war.Do("chaos", "report battle=altdorf winner=chaos");
  EXPECT_EQ(war.Try("referee", "agree-games battle=altdorf games=3"), "BATTLE_BEGUN");
}

TEST(SeveralGames, TheSignOfTheirSumDecides) {
  const std::map<Lines, std::string> cases = {{{"chaos", "empire", "draw"}, "draw"},
                                              {{"chaos", "chaos", "empire"}, "chaos"},
                                              {{"draw", "draw", "empire"}, "empire"},
                                              {{"draw", "draw", "draw"}, "draw"}};
  for (const auto& [games, winner] : cases) {
    StormCampaign war;
    war.AttackAltdorf();
    war.Do("referee", "agree-games battle=altdorf games=3");
    for (const std::string& game : games) {
      EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "status"), "to-play");
      war.Fight("altdorf", game);
    }
    EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "winner"), winner);
  }
}

TEST(SeveralGames, LossesAreAveragedAndRoundedDown) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("referee", "agree-games battle=altdorf games=3");
  for (const std::string points : {"500", "0", "300"}) {
    EXPECT_EQ(war.Balance("army:reikland"), 2000);
    war.Do("chaos",
           "report battle=altdorf winner=draw losses.0.army=reikland losses.0.points=" + points);
    war.Do("empire", "confirm battle=altdorf");
  }
  EXPECT_EQ(war.Balance("army:reikland"), 2000 - 266);
}

TEST(SeveralGames, ARefereeMayCloseThemEarlyOnThoseThatCounted) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("referee", "agree-games battle=altdorf games=5");
  war.Do("empire", "report battle=altdorf winner=empire losses.0.army=reikland losses.0.points=90");
  EXPECT_EQ(war.Try("referee", "close-battle battle=altdorf"), "NO_GAME_COUNTED");
  war.Do("chaos", "confirm battle=altdorf");
  war.Do("chaos", "report battle=altdorf winner=chaos");
  EXPECT_EQ(war.Try("empire", "close-battle battle=altdorf"), "REFEREE_ONLY");
  war.Do("referee", "close-battle battle=altdorf");
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "winner"), "empire");
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "games"), "1");
  EXPECT_EQ(war.Balance("army:reikland"), 1910);
}

TEST(Rulings, AForfeitARulingAndAPlayedResultAreDistinct) {
  StormCampaign war;
  war.AttackAltdorf();
  const int64_t unplayed = war.Head();
  const auto expect = [&](const std::string& basis, const std::string& sentence) {
    EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "basis"), basis);
    EXPECT_THAT(war.Told("spectator"), HasSubstr(sentence));
    EXPECT_EQ(war.Territory("altdorf"), "chaos DV0");
    war.RewindTo(unplayed);
  };
  war.Do("referee", "rule battle=altdorf winner=chaos forfeit=true");
  expect("forfeit", "Chaos wins the battle at Altdorf by forfeit.");
  war.Do("referee", "rule battle=altdorf winner=chaos");
  expect("ruling", "Chaos wins the battle at Altdorf by a ruling.");
  war.Fight("altdorf", "chaos");
  expect("played", "Chaos wins the battle at Altdorf.");
}

TEST(Rulings, AForfeitHasAWinnerAndNoLosses) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  EXPECT_EQ(war.Try("chaos", "rule battle=altdorf winner=chaos forfeit=true"), "REFEREE_ONLY");
  EXPECT_EQ(war.Try("referee", "rule battle=altdorf winner=draw forfeit=true"), "BAD_FORFEIT");
  EXPECT_EQ(war.Try("referee",
                    "rule battle=altdorf winner=chaos forfeit=true losses.0.army=reikland "
                    "losses.0.points=1"),
            "BAD_FORFEIT");
}

TEST(Rulings, TakeThePlaceOfAnyGamesPlayed) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("referee", "agree-games battle=altdorf games=3");
  war.Fight("altdorf", "chaos");
  war.Fight("altdorf", "chaos");
  war.Do("referee", "rule battle=altdorf winner=empire losses.0.army=reikland losses.0.points=90");
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "winner"), "empire");
  EXPECT_EQ(war.Balance("army:reikland"), 1910);
}

}  // namespace
}  // namespace muster::test
