// A command binds only to the report, offer or phase that its giver had seen, in every rule system.

#include "rules/ambush/fixture.h"
#include "rules/conquest/fixture.h"
#include "rules/march/fixture.h"
#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

// It is refused as replaced, in a sentence that tells of `then` and of `now`.
void ExpectReplaced(const Answer& answer, const std::string& then, const std::string& now) {
  EXPECT_EQ(answer, "REPLACED");
  const size_t first = answer.sentence.find(then);
  ASSERT_NE(first, std::string::npos) << answer.sentence;
  EXPECT_THAT(answer.sentence.substr(first + then.size()), HasSubstr(now));
}

TEST(AnswersToAReport, AreRefusedOnceItIsReplaced) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=empire");
  const int64_t seen = war.Head();
  war.Do("chaos", "report battle=altdorf winner=chaos");
  for (const auto& [who, line] :
       {std::pair{"empire", "confirm battle=altdorf"},
        {"empire", "contest battle=altdorf why=No"},
        {"referee", "accept battle=altdorf"},
        {"referee", "accept battle=altdorf side=empire"},
        {"referee", "rule battle=altdorf winner=draw"},
        {"referee for chaos", "report battle=altdorf game=1 winner=draw"}}) {
    SCOPED_TRACE(line);
    ExpectReplaced(war.TryAsOf(seen, who, line), "a win for the Empire", "a win for Chaos");
  }
  EXPECT_EQ(war.TryAsOf(war.Head(), "empire", "confirm battle=altdorf"), "OK");
}

TEST(AnswersToAReport, AreRefusedIfItWasUndoneAndMadeAgainOrAmended) {
  StormCampaign war;
  war.AttackAltdorf();
  const int64_t unreported = war.Head();
  war.Do("chaos", "report battle=altdorf winner=empire");
  const int64_t first = war.Head();
  war.RewindTo(unreported);
  war.Do("chaos", "report battle=altdorf winner=chaos");
  const int64_t second = war.Head();
  EXPECT_EQ(war.TryAsOf(first, "empire", "confirm battle=altdorf"), "REPLACED");
  war.Amend(second, "winner=draw");
  ExpectReplaced(war.TryAsOf(second, "empire", "confirm battle=altdorf"), "for Chaos", "a draw");
}

TEST(AnswersToAReport, StandAfterOtherPlayOrIfItIsSimplyNew) {
  for (const bool read : {false, true}) {
    StormCampaign war;
    war.AttackAltdorf();
    int64_t seen = war.Head();
    war.Do("chaos", "report battle=altdorf winner=draw");
    if (read) seen = war.Head();
    war.Do("spectator", "volunteer battle=altdorf side=chaos");
    EXPECT_EQ(war.TryAsOf(seen, "empire", "confirm battle=altdorf"), "OK");
  }
}

TEST(AnswersToAReport, AreRefusedIfTheOtherSidesListHasLoweredItsLosses) {
  StormCampaign war("casualties");
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=draw losses.0.army=reikland losses.0.points=400");
  const int64_t seen = war.Head();
  war.Do("empire", "confirm battle=altdorf fallen.0.unit=Guard fallen.0.models=1 fallen.0.cost=10");
  const Answer answer = war.TryAsOf(seen, "chaos", "confirm battle=altdorf");
  ExpectReplaced(answer, "400 points", "10 points");
  EXPECT_THAT(answer.sentence, Not(HasSubstr("Guard")));
}

TEST(AnswersToAReport, DoNotPassToAnotherGame) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Do("referee", "agree-games battle=altdorf games=4");
  war.Do("chaos", "report battle=altdorf winner=empire");
  int64_t seen = war.Head();
  war.Do("empire", "confirm battle=altdorf");
  war.Do("chaos", "report battle=altdorf winner=chaos");
  ExpectReplaced(war.TryAsOf(seen, "empire", "confirm battle=altdorf"), "game 1", "game 2");

  seen = war.Head();
  war.Do("chaos", "report battle=altdorf game=3 winner=draw");
  EXPECT_EQ(war.TryAsOf(seen, "empire", "confirm battle=altdorf game=2"), "OK");
  ExpectReplaced(war.TryAsOf(seen, "referee", "close-battle battle=altdorf"), "game 1", "game 2");
}

TEST(CommandsAboutABattle, DoNotPassToTheNextAtItsPlace) {
  StormCampaign war;
  war.AttackAltdorf();
  const int64_t unreported = war.Head();
  war.Do("chaos", "report battle=altdorf winner=draw");
  const int64_t reported = war.Head();
  war.Do("empire", "confirm battle=altdorf");
  war.Do("chaos", "retreat army=swords-of-chaos to=nuln");
  war.AttackAltdorf();
  for (const char* line :
       {"report battle=altdorf winner=draw", "volunteer battle=altdorf side=chaos",
        "field-ally battle=altdorf ally=skaven"}) {
    ExpectReplaced(war.TryAsOf(unreported, "chaos", line), "Altdorf in turn 1",
                   "Altdorf in turn 2");
  }
  EXPECT_EQ(war.TryAsOf(unreported, "referee", "rule battle=altdorf winner=draw"), "REPLACED");
  war.Do("chaos", "report battle=altdorf winner=draw");
  EXPECT_EQ(war.TryAsOf(reported, "empire", "confirm battle=altdorf"), "REPLACED");
}

TEST(AnswersInStorm, ToAnOfferOfGamesOrOfASizeAreRefusedOnceItChanges) {
  StormCampaign war;
  war.Do("chaos", "agree-size points=1500");
  int64_t seen = war.Head();
  war.Do("chaos", "agree-size points=3000");
  ExpectReplaced(war.TryAsOf(seen, "empire", "agree-size points=1500"), "1,500", "3,000");

  war.AttackAltdorf();
  war.Do("chaos", "agree-games battle=altdorf games=2");
  seen = war.Head();
  war.Do("chaos", "agree-games battle=altdorf games=5");
  ExpectReplaced(war.TryAsOf(seen, "empire", "agree-games battle=altdorf games=2"), "2 games",
                 "5 games");
}

TEST(AnswersInStorm, APassIsForOneGoAndSpendingForOneTurn) {
  StormCampaign war;
  war.Begin(3, 3);
  const int64_t seen = war.Head();
  const std::string fortify = "fortify territory=" + war.Cell("armies", "swords-of-chaos", "at");
  war.Do("chaos", "pass");
  war.DoWithServerDice("empire", "spy");
  ExpectReplaced(war.TryAsOf(seen, "chaos", "pass"), "1st go of turn 1", "2nd go of turn 1");
  EXPECT_EQ(war.TryAsOf(seen, "chaos", "spy"), "OK");

  war.RewindTo(seen);
  war.PassAll();
  war.Begin(3, 3);
  for (const std::string& line :
       {std::string("spy"), fortify, std::string("capture army=swords-of-chaos"),
        std::string("move army=swords-of-chaos to=praag")}) {
    ExpectReplaced(war.TryAsOf(seen, "chaos", line), "turn 1", "turn 2");
  }
}

TEST(AnswersInStorm, ARetreatIsFromOneBattle) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Fight("altdorf", "draw");
  const int64_t seen = war.Head();
  const std::string retreat = "retreat army=swords-of-chaos to=nuln";
  war.Do("chaos", retreat);
  war.AttackAltdorf();
  war.Fight("altdorf", "empire");
  ExpectReplaced(war.TryAsOf(seen, "chaos", retreat), "in good order", "Defeated");
}

TEST(BeginTurn, DoesNotBeginALaterOne) {
  StormCampaign storm;
  ConquestCampaign conquest;
  MarchCampaign march({.formations = {"red host 0305 1000", "blue host 0601 1000"}});
  const std::map<Campaign*, int64_t> seen = {
      {&storm, storm.Head()}, {&conquest, conquest.Head()}, {&march, march.Head()}};
  storm.IdleThrough(1);
  conquest.Idle();
  march.March();
  for (const auto& [campaign, entry] : seen) {
    ExpectReplaced(campaign->TryAsOf(entry, "referee", "begin-turn"), "turn 1", "turn 2");
  }
}

TEST(AnswersInConquest, ToATreatyAreRefusedIfItWasOfferedAgainOnOtherTerms) {
  ConquestCampaign realm;
  const std::string propose = "propose-treaty name=Peace turns=6 partners.0.seat=east penalty=";
  realm.Do("north", propose + "100");
  const int64_t seen = realm.Head();
  realm.Do("north", "decline-treaty treaty=peace");
  realm.Do("north", propose + "9000");
  for (const char* line : {"accept-treaty treaty=Peace", "accept-treaty treaty=peace-2",
                           "decline-treaty treaty=Peace"}) {
    ExpectReplaced(realm.TryAsOf(seen, "east", line), "100 points", "9,000 points");
  }

  const int64_t second = realm.Head();
  realm.Amend(second, "turns=60");
  ExpectReplaced(realm.TryAsOf(second, "east", "accept-treaty treaty=Peace"), "6 turns",
                 "60 turns");
}

TEST(AnswersInConquest, ToATreatyAreAskedForWithAllItsTerms) {
  ConquestCampaign realm;
  realm.Do("north",
           "propose-treaty name=Peace turns=6 penalty=600 terms=Wine partners.0.seat=east");
  const auto details = ElementsAre(HasSubstr("for 6 turns with a penalty of 600 points: Wine"));
  EXPECT_THAT(realm.Rows("offers", "east"), details);
  EXPECT_THAT(realm.Choices("east", "accept-treaty", "treaty"), details);
}

TEST(AnswersInConquest, ToATreatyStandAfterOtherPlayOrIfItIsSimplyNew) {
  ConquestCampaign realm;
  const std::string details = " turns=6 penalty=100 partners.0.seat=east";
  realm.Do("north", "propose-treaty name=Peace partners.1.seat=west" + details);
  const int64_t seen = realm.Head();
  realm.Do("west", "accept-treaty treaty=peace");
  realm.Do("south", "propose-treaty name=Truce" + details);
  realm.Idle();
  EXPECT_EQ(realm.TryAsOf(seen, "east", "accept-treaty treaty=truce"), "OK");
  EXPECT_EQ(realm.TryAsOf(seen, "east", "accept-treaty treaty=peace"), "OK");
}

TEST(AnswersInConquest, ToAnAdvanceAreForOneBattle) {
  ConquestCampaign realm({.hexes = {"0505", "0604 plains east"},
                          .armies = {"north army 0505 3000", "east army 0505 1500"}});
  realm.March({});
  realm.Rule("winner=north");
  const int64_t seen = realm.Head();
  realm.Do("north", "hold");
  realm.Override("set-position army=east-army at=0505");
  realm.March({});
  realm.Rule("winner=north");
  for (const char* line : {"hold", "advance army=north-army to=0504"}) {
    ExpectReplaced(realm.TryAsOf(seen, "north", line), "turn 1", "turn 2");
  }
}

TEST(AnswersInAMarch, ToATollAreForOneOverrun) {
  MarchCampaign war({.formations = {"red host 0305 1000", "blue host 0305 100",
                                    "blue rear 0601 100", "blue main 0602 1000"},
                     .modules = "casualties"});
  war.March();
  const int64_t seen = war.Head();
  war.Close();
  war.Override("set-position army=blue-rear at=0305");
  war.March();
  ExpectReplaced(
      war.TryAsOf(seen, "red", "take-losses army=red-host unit=Knights models=1 cost=40"), "turn 1",
      "turn 2");
}

TEST(AnswersInAnAmbush, ToAnOfferToStopAreForTheScoreAsItStood) {
  AmbushCampaign pass;
  pass.DeployAll();
  pass.Do("empire", "agree-end");
  const int64_t seen = pass.Head();
  pass.Do("empire", "escape unit=town-pikes-3");
  pass.Do("empire", "agree-end");
  ExpectReplaced(pass.TryAsOf(seen, "chaos", "agree-end"), "at 0 VP for Good",
                 "at " + pass.Vp("defender") + " VP for Good");
  EXPECT_EQ(pass.Ending(), "");
}

TEST(AnswersInAnAmbush, ToTheColumnAreRefusedIfItWasFormedAgain) {
  AmbushCampaign pass;
  const int64_t start = pass.Head();
  pass.Do("empire", "send-outrider unit=town-pikes-1 real=odd");
  pass.FormColumn();
  const int64_t seen = pass.Head();
  pass.Do("reavers", "deploy sections=0-1");
  EXPECT_EQ(pass.TryAsOf(seen, "chaos", "deploy sections=0-1"), "OK");
  pass.RewindTo(1);
  pass.FormColumn();
  ExpectReplaced(pass.TryAsOf(seen, "chaos", "deploy sections=0-1"), "1 outrider", "0 outriders");
  EXPECT_EQ(pass.TryAsOf(start, "chaos", "deploy sections=0-1"), "OK");
}

// The army, its roster and its battle are all later than the first entry.
TEST(AnEarlierScene, MayLackWhatACommandNames) {
  ConquestCampaign realm({.armies = {"north army 0101 1500"}, .modules = "casualties veterans"});
  realm.Begin();
  realm.Do("north", "split army=north-army name=Wing points=600");
  realm.Close();
  EXPECT_EQ(realm.TryAsOf(1, "north", "take-gift army=north-wing points=1"), "NO_GIFT");
  EXPECT_EQ(realm.TryAsOf(1, "north",
                          "roster army=north-wing units.0.name=Bows units.0.models=5 "
                          "units.0.points=50 drop_honours=true"),
            "OK");
}

}  // namespace
}  // namespace muster::test
