// Replacement timers, and how the models come back.

#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

// Reikland hold Altdorf in turn 1 and list these fallen. Each is eliminated, and rolls its wait.
void LoseAtAltdorf(StormCampaign& war, const std::string& fallen, const Faces& waits) {
  Faces dice(waits.size(), 6);
  for (const int wait : waits) dice.insert(dice.end(), {wait / 3, (wait + 1) / 3, (wait + 2) / 3});
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=draw");
  war.Do("empire", "confirm battle=altdorf " + fallen, dice);
  war.Do("chaos", "retreat army=swords-of-chaos to=nuln");
}

void LoseKnights(StormCampaign& war, const Faces& waits) {
  LoseAtAltdorf(
      war, "fallen.0.unit=Knights fallen.0.cost=40 fallen.0.models=" + std::to_string(waits.size()),
      waits);
}

// How many of a unit's models are ready.
int Ready(const StormCampaign& war, const std::string& unit) {
  int models = 0;
  for (int turn = 1; turn <= 20; ++turn) {
    const std::string row = "reikland/" + unit + "/1/" + std::to_string(turn);
    if (war.Cell("replacements", row, "status") != "ready") continue;
    models += std::stoi(war.Cell("replacements", row, "models"));
  }
  return models;
}

TEST(Replacements, EachIsReadyAfterItsOwnRoll) {
  StormCampaign war("casualties");
  LoseAtAltdorf(war,
                "fallen.0.unit=Boss fallen.0.models=1 fallen.0.cost=30 "
                "fallen.1.unit=Goblins fallen.1.models=11 fallen.1.cost=3",
                {9, 5, 7, 9, 9, 10, 11, 11, 13, 15, 16, 18});
  for (const auto& [turns_on, bosses, goblins] :
       {std::tuple{4, 0, 0}, {8, 0, 2}, {9, 1, 4}, {11, 1, 7}, {17, 1, 10}, {18, 1, 11}}) {
    war.IdleThrough(1 + turns_on);
    EXPECT_EQ(Ready(war, "boss"), bosses) << turns_on;
    EXPECT_EQ(Ready(war, "goblins"), goblins) << turns_on;
  }
}

TEST(Replacements, TheScaleStretchesTheWaitEvenWithoutWeather) {
  for (const auto& [scale, roll, wait] :
       {std::tuple{"monthly", 3, 1}, {"monthly", 4, 2}, {"monthly", 18, 9}, {"weekly", 18, 36}}) {
    StormCampaign war("casualties", std::string("calendar.scale=") + scale);
    LoseKnights(war, {roll});
    EXPECT_THAT(war.Rows("replacements"),
                ElementsAre("empire | knights | 1 | 40 | reikland | altdorf | 1 | " +
                            std::to_string(1 + wait) + " | pending"));
  }
}

TEST(Replacements, AChangedScaleMovesNoRunningTimer) {
  StormCampaign war("casualties");
  LoseKnights(war, {3});
  war.Set("calendar.scale=weekly");
  war.IdleThrough(4);
  EXPECT_EQ(Ready(war, "knights"), 1);
}

TEST(Replacements, JoinFreeAnArmyAtTheirHomeOnceTheyAreReady) {
  StormCampaign war("reserves casualties");
  EXPECT_EQ(war.Try("empire", "rejoin army=reikland unit=knights"), "NO_REPLACEMENTS");
  LoseKnights(war, {3, 3, 9});
  war.IdleThrough(3);
  EXPECT_EQ(war.Try("empire", "rejoin army=reikland unit=knights"), "NO_REPLACEMENTS");
  war.DoWithServerDice("referee", "begin-turn");
  EXPECT_THAT(war.Told("empire"), HasSubstr("2 × Knights at Altdorf"));
  EXPECT_THAT(war.Told("chaos"), Not(HasSubstr("Knights")));

  war.Put("reikland", "talabheim");
  EXPECT_EQ(war.Try("empire", "rejoin army=reikland unit=knights"), "NO_REPLACEMENTS");
  war.Put("reikland", "altdorf");
  EXPECT_EQ(war.Try("empire", "rejoin army=reikland unit=knights models=3"), "OUT_OF_RANGE");
  const int64_t reserve = war.Balance("reserve:empire");
  war.Do("empire", "rejoin army=reikland unit=knights");
  EXPECT_EQ(war.Balance("army:reikland"), 2000 - 40);
  EXPECT_EQ(war.Balance("reserve:empire"), reserve);
  EXPECT_THAT(war.Told("chaos"), HasSubstr("gain 80 points"));
  EXPECT_THAT(war.Told("chaos"), Not(HasSubstr("Knights")));
}

TEST(Replacements, NeverTakeAnArmyAboveTheArmySize) {
  StormCampaign war("casualties");
  LoseKnights(war, {3, 3});
  war.IdleThrough(4);
  war.SetBalance("army:reikland", 1950);
  EXPECT_EQ(war.Try("empire", "rejoin army=reikland unit=knights"), "ARMY_FULL");
  war.Do("empire", "rejoin army=reikland unit=knights models=1");
  EXPECT_EQ(war.Balance("army:reikland"), 1990);
  EXPECT_EQ(Ready(war, "knights"), 1);
}

TEST(Replacements, WaitForTheirOnePermittedRegimentToComeHome) {
  StormCampaign war("casualties");
  war.Do("empire",
         "roster army=reikland units.0.name=Miners units.0.models=10 units.0.points=100 "
         "units.0.limit=1");
  LoseAtAltdorf(war, "fallen.0.unit=miners fallen.0.models=5", {3, 3, 3, 3, 3});
  war.Put("reikland", "talabheim");
  war.Put("middenlanders", "altdorf");
  war.SetBalance("army:middenlanders", 1000);
  war.IdleThrough(4);
  EXPECT_EQ(war.Try("empire", "rejoin army=middenlanders unit=miners"), "REGIMENT_LIMIT");
  war.IdleThrough(6);
  war.Put("reikland", "altdorf");
  war.Do("empire", "rejoin army=reikland unit=miners");
  EXPECT_EQ(war.Row("rosters", "reikland/miners"),
            "reikland | miners | miners | troops | 10 | 100 | 0");
}

TEST(Replacements, EnterARegimentOfTheirTypeOrStartOne) {
  StormCampaign war("casualties");
  war.Do("empire",
         "roster army=reikland units.0.name=Greys units.0.type=Pikes units.0.models=1 "
         "units.0.points=10 units.1.name=Blues units.1.type=Pikes units.1.models=2 "
         "units.1.points=20 units.2.name=Guns units.2.models=1 units.2.points=5");
  LoseAtAltdorf(war, "fallen.0.unit=greys fallen.0.models=1 fallen.1.unit=guns fallen.1.models=1",
                {3, 3});
  war.IdleThrough(4);
  war.Do("empire", "rejoin army=reikland unit=greys");
  war.Do("empire", "rejoin army=reikland unit=guns");
  EXPECT_THAT(war.Rows("rosters"), ElementsAre("reikland | blues | pikes | troops | 3 | 30 | 0",
                                               "reikland | guns | guns | troops | 1 | 5 | 0"));
}

TEST(Replacements, CharactersStayWithinTheirShareOfTheSeatsPoints) {
  StormCampaign war("casualties");
  war.Do("empire",
         "roster army=reikland units.0.name=Karl units.0.role=character units.0.models=1 "
         "units.0.points=1500 units.1.name=Guard units.1.models=1 units.1.points=100");
  LoseAtAltdorf(war, "fallen.0.unit=karl fallen.0.models=1", {3});
  war.IdleThrough(4);
  war.SetBalance("army:reikland", 100);
  war.SetBalance("army:middenlanders", 399);
  EXPECT_EQ(war.Try("empire", "rejoin army=reikland unit=karl"), "CHARACTER_SHARE");
  war.SetBalance("army:middenlanders", 400);  // 1,500 of 2,000 is just 75%.
  EXPECT_EQ(war.Try("empire", "rejoin army=reikland unit=karl"), "OK");
}

TEST(Replacements, DoNotDefendTheirHomeNorJoinWhileABattleIsPending) {
  StormCampaign war("casualties");
  LoseKnights(war, {3});
  war.IdleThrough(4);
  war.AttackAltdorf();
  EXPECT_THAT(war.Sheet("empire"), Contains("reikland | 1960 | Defending"));
  EXPECT_EQ(war.Try("empire", "rejoin army=reikland unit=knights"), "IN_BATTLE");
}

TEST(Replacements, MayBePaidForNowWhichEndsTheLongestTimer) {
  constexpr char kPay[] = "resupply-models army=reikland unit=knights models=1";
  StormCampaign war("reserves casualties");
  LoseKnights(war, {18, 5});
  EXPECT_EQ(war.Try("empire", kPay), "WRONG_PHASE");
  war.Begin(1);
  war.SetBalance("reserve:empire", 79);
  war.Do("empire", kPay);
  EXPECT_EQ(war.Balance("reserve:empire"), 39);
  EXPECT_EQ(war.Balance("army:reikland"), 1960);
  EXPECT_THAT(war.Rows("replacements"),
              ElementsAre("empire | knights | 1 | 40 | reikland | altdorf | 1 | 6 | pending"));
  EXPECT_EQ(war.Try("empire", kPay), "RESERVE_TOO_SMALL");
  EXPECT_EQ(StormCampaign("casualties").Try("empire", kPay), "UNKNOWN_NAME");
}

TEST(Replacements, AreLostWithTheirHomeAndNoTimerStartsUntilItIsRetaken) {
  StormCampaign war("casualties");
  LoseKnights(war, {3, 18});
  war.IdleThrough(4);
  war.Give("chaos", {"middenheim"});
  EXPECT_EQ(war.Rows("replacements").size(), 2);
  war.Put("reikland", "talabheim");
  war.Begin(2);
  war.Do("chaos", "move army=swords-of-chaos to=altdorf", {2});
  war.Do("empire", "pass");
  war.Do("chaos", "capture army=swords-of-chaos");
  EXPECT_THAT(war.Rows("replacements"), IsEmpty());
  war.PassAll();

  const auto lose_a_knight = [&](const Faces& dice) {
    war.Put("kurgan-horde", "talabheim");
    war.Begin();
    war.PassAll();
    war.Do("chaos", "report battle=talabheim winner=draw");
    war.Do("empire",
           "confirm battle=talabheim fallen.0.unit=Knights fallen.0.models=1 fallen.0.cost=40",
           dice);
    war.Do("chaos", "retreat army=kurgan-horde to=kislev");
  };
  lose_a_knight({6});
  EXPECT_THAT(war.Rows("replacements"), IsEmpty());
  war.Put("swords-of-chaos", "nuln");
  war.Give("empire", {"altdorf"});
  lose_a_knight({6, 1, 1, 1});
  EXPECT_EQ(war.Rows("replacements").size(), 1);
}

}  // namespace
}  // namespace muster::test
