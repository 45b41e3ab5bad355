// Rosters, lists of fallen and casualty rolls.

#include "absl/strings/substitute.h"
#include "muster/v1/log.pb.h"
#include "rules/storm/fixture.h"

namespace muster::test {
namespace {

// Three knights share 100 points, so the last is worth 34.
void FileReiklandsRoster(StormCampaign& war) {
  war.Do("empire",
         "roster army=reikland units.0.name=Halberdiers units.0.models=19 units.0.points=1900 "
         "units.1.name=Knights units.1.models=3 units.1.points=100");
}

void ReportEmpireLosing(StormCampaign& war, int points) {
  war.Do("chaos", "report battle=altdorf winner=draw losses.0.army=reikland losses.0.points=" +
                      std::to_string(points));
}

TEST(Rosters, ArePrivateWhileTheTotalsArePublic) {
  StormCampaign war("casualties");
  FileReiklandsRoster(war);
  EXPECT_THAT(war.Rows("rosters", "empire"),
              ElementsAre("reikland | halberdiers | halberdiers | troops | 19 | 1900 | 0",
                          "reikland | knights | knights | troops | 3 | 100 | 0"));
  EXPECT_THAT(war.Rows("rosters", "chaos"), IsEmpty());
  EXPECT_THAT(war.Rows("rosters", "spectator"), IsEmpty());
  EXPECT_TRUE(war.LastEntry("chaos").hidden());
  EXPECT_EQ(war.Balance("army:reikland"), 2000);
}

TEST(Rosters, NeverComeToMoreThanTheAccount) {
  StormCampaign war("casualties");
  const std::string unit = " units.0.name=Knights units.0.models=3 units.0.points=";
  const Answer large = war.Try("empire", "roster army=reikland" + unit + "2001");
  EXPECT_EQ(large, "ROSTER_TOO_LARGE");
  EXPECT_EQ(large.rule, "Casualties");
  EXPECT_EQ(war.Try("empire", "roster army=reikland" + unit + "2"), "OUT_OF_RANGE");
  EXPECT_EQ(war.Try("empire", "roster army=reikland"), "MISSING_FIELD");
  EXPECT_EQ(war.Try("chaos", "roster army=reikland" + unit + "90"), "NOT_YOUR_ARMY");
}

TEST(Rosters, AreTrimmedAfterAnotherDebitBeforeTheArmyFights) {
  StormCampaign war("casualties");
  FileReiklandsRoster(war);
  war.Adjust("army:reikland", -100);
  war.AttackAltdorf();
  EXPECT_THAT(war.Rows("sheets", "empire"), Contains(HasSubstr("trimmed to 1,900")));
  EXPECT_THAT(war.Rows("sheets", "chaos"), Not(Contains(HasSubstr("trimmed"))));
  EXPECT_EQ(war.Try("empire", "report battle=altdorf winner=draw"), "ROSTER_TOO_LARGE");
  war.Do("chaos", "report battle=altdorf winner=draw");
  EXPECT_EQ(war.Try("empire", "confirm battle=altdorf"), "ROSTER_TOO_LARGE");
  war.Do("empire", "roster army=reikland units.0.name=Guard units.0.models=19 units.0.points=1900");
  EXPECT_EQ(war.Try("empire", "confirm battle=altdorf"), "OK");
}

TEST(Rosters, AreFixedOnceFallenAreListedAndGoWithTheirArmy) {
  StormCampaign war("casualties");
  FileReiklandsRoster(war);
  war.AttackAltdorf();
  war.Do("empire", "report battle=altdorf winner=draw fallen.0.unit=knights fallen.0.models=1");
  EXPECT_EQ(
      war.Try("empire", "roster army=reikland units.0.name=A units.0.models=1 units.0.points=1"),
      "FALLEN_LISTED");
  war.Do("referee", "rule battle=altdorf winner=draw losses.0.army=reikland losses.0.points=2000");
  EXPECT_THAT(war.Rows("rosters"), IsEmpty());
}

TEST(Rosters, GiveTheirUnitsNamesToSentences) {
  StormCampaign war("casualties");
  FileReiklandsRoster(war);
  war.Do("referee", "mark-unavailable army=reikland unit=knights models=1");
  EXPECT_EQ(war.Told(), "Unavailable in The Army of Reikland: 1 × Knights.");
  war.AttackAltdorf();
  const std::string report = "report battle=altdorf winner=draw fallen.0.unit=knights ";
  EXPECT_EQ(war.Try("empire", report + "fallen.0.models=3").sentence,
            "The Army of Reikland cannot have lost 3 × Knights");
  war.Do("empire", report + "fallen.0.models=1");
  EXPECT_THAT(war.Told(), HasSubstr("The Empire lists its fallen: 1 × Knights."));
}

TEST(Casualties, AListPastTwoThousandModelsIsRefusedForThatReason) {
  StormCampaign war("casualties");
  war.Adjust("army:reikland", 1000);
  std::string roster = "roster army=reikland";
  std::string report = "report battle=altdorf winner=draw";
  for (int i = 0; i < 5; ++i) {
    const std::string unit = absl::StrCat(" units.", i, ".");
    absl::StrAppend(&roster, unit, "name=Mob", i, unit, "models=500", unit, "points=500");
    const std::string fallen = absl::StrCat(" fallen.", i, ".");
    if (i < 4) absl::StrAppend(&report, fallen, "unit=mob", i, fallen, "models=500");
  }
  war.Do("empire", roster);
  war.AttackAltdorf();
  const Answer past = war.Try("empire", report + " fallen.4.unit=mob4 fallen.4.models=1");
  EXPECT_EQ(past, "TOO_MANY_FALLEN");
  EXPECT_THAT(past.sentence, HasSubstr("at most 2,000 fallen models"));
  EXPECT_EQ(war.Try("empire", report), "OK");
}

TEST(Casualties, FourToSixEliminatesAndOnlyThoseModelsAreLost) {
  StormCampaign war("casualties");
  FileReiklandsRoster(war);
  war.AttackAltdorf();
  ReportEmpireLosing(war, 600);
  war.Do("empire", "confirm battle=altdorf fallen.0.unit=halberdiers fallen.0.models=6",
         {1, 2, 3, 4, 5, 6, /* timers */ 1, 1, 1, 1, 1, 1, 1, 1, 1});
  EXPECT_EQ(war.Cell("rosters", "reikland/halberdiers", "models"), "16");
  EXPECT_THAT(war.Statement("army:reikland"),
              ElementsAre("+2000 Opening strength", "-300 Losses in the battle at Altdorf"));

  EXPECT_EQ(war.Rolls("empire").size(), 9);
  for (const char* other : {"chaos", "spectator"}) {
    EXPECT_THAT(war.Rolls(other), IsEmpty());
    EXPECT_THAT(war.Rows("replacements", other), IsEmpty());
    EXPECT_THAT(war.Told(other), HasSubstr("lose 300 points"));
    EXPECT_THAT(war.LastEntry(other).DebugString(), Not(HasSubstr("alberdiers")));
  }
}

TEST(Casualties, AModelCostsItsShareAndTheLastKeepsTheRemainder) {
  for (const auto& [dice, lost] : {std::pair{Faces{6, 1, 6, 1, 1, 1, 1, 1, 1}, 66},
                                   {Faces{6, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1, 1}, 100}}) {
    StormCampaign war("casualties");
    FileReiklandsRoster(war);
    war.AttackAltdorf();
    ReportEmpireLosing(war, 100);
    war.Do("empire", "confirm battle=altdorf fallen.0.unit=knights fallen.0.models=3", dice);
    EXPECT_EQ(war.Balance("army:reikland"), 2000 - lost);
    EXPECT_EQ(war.Cell("rosters", "reikland/knights", "points"), lost == 100 ? "absent" : "34");
  }
}

TEST(Casualties, TheAttackerRollsFirstAndTheDearestModelsFirst) {
  StormCampaign war("casualties");
  war.AttackAltdorf();
  war.Do(
      "chaos",
      "report battle=altdorf winner=draw fallen.0.unit=Hounds fallen.0.models=1 fallen.0.cost=10 "
      "fallen.1.unit=Ogres fallen.1.models=1 fallen.1.cost=70");
  war.Do("referee for empire",
         "confirm battle=altdorf fallen.0.unit=Knights fallen.0.models=1 fallen.0.cost=40",
         {4, 1, /* its timer */ 2, 2, 2, /* the knight */ 3});
  EXPECT_EQ(war.Balance("army:swords-of-chaos"), 2000 - 70);
  EXPECT_EQ(war.Balance("army:reikland"), 2000);
}

TEST(Casualties, AListMustBePossible) {
  StormCampaign war("casualties");
  FileReiklandsRoster(war);
  war.AttackAltdorf();
  const std::string draw = "report battle=altdorf winner=draw ";
  const std::string knights = draw + "fallen.0.unit=knights fallen.0.models=";
  EXPECT_EQ(war.Try("empire", knights + "4"), "TOO_MANY_FALLEN");
  EXPECT_EQ(war.Try("empire", knights + "2 fallen.1.unit=knights fallen.1.models=2"),
            "TOO_MANY_FALLEN");
  EXPECT_EQ(war.Try("empire", knights + "1 fallen.0.cost=5"), "BAD_KEY");
  EXPECT_EQ(war.Try("empire", knights + "1 fallen.0.army=swords-of-chaos"), "NOT_IN_BATTLE");
  EXPECT_EQ(war.Try("empire", knights + "1 losses.0.army=reikland losses.0.points=50"),
            "TOTALS_DIFFER");
  EXPECT_EQ(war.Try("empire", draw + "fallen.0.unit=ogres fallen.0.models=1"), "UNKNOWN_NAME");
  EXPECT_EQ(war.Try("empire", draw + "losses.0.army=reikland losses.0.points=50"), "FALLEN_NEEDED");
  // Chaos has no roster, and learns nothing of the Empire's by naming its units.
  EXPECT_EQ(war.Try("chaos", knights + "4").field, "fallen.0.cost");
  EXPECT_EQ(war.Try("chaos", knights + "3 fallen.0.cost=667"), "TOO_MANY_FALLEN");
  EXPECT_THAT(war.Choices("empire", draw, "fallen.0.unit"), ElementsAre("halberdiers", "knights"));
  EXPECT_THAT(war.Choices("chaos", draw, "fallen.0.unit"), IsEmpty());
}

TEST(Casualties, ALongListsFormDoesNotOfferEveryUnitInEveryRow) {
  constexpr int kUnits = 200;  // Their square is four times the limit.
  StormCampaign war("casualties");
  std::string roster = "roster army=reikland";
  std::string report = "report battle=altdorf winner=draw";
  for (int i = 0; i < kUnits; ++i) {
    absl::SubstituteAndAppend(&roster, " units.$0.name=u$0 units.$0.models=2 units.$0.points=2", i);
    absl::SubstituteAndAppend(&report, " fallen.$0.unit=u$0 fallen.$0.models=1", i);
  }
  war.Do("empire", roster);
  war.AttackAltdorf();
  EXPECT_EQ(war.Choices("empire", report, "fallen.0.unit").size(), kUnits);
  EXPECT_THAT(war.Choices("empire", report, "fallen.199.unit"), ElementsAre("u199"));
  EXPECT_EQ(war.Choices("empire", report, "fallen.200.unit").size(), kUnits);
}

TEST(Casualties, WithTwoArmiesEachRowNamesItsOwn) {
  StormCampaign war("casualties");
  war.Put("middenlanders", "altdorf");
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=draw");
  const std::string wolves =
      "confirm battle=altdorf fallen.0.unit=Wolves fallen.0.models=1 fallen.0.cost=50";
  EXPECT_EQ(war.Try("empire", wolves).field, "fallen.0.army");
  war.Do("empire", wolves + " fallen.0.army=middenlanders", {6, 1, 1, 1});
  EXPECT_EQ(war.Balance("army:middenlanders"), 1950);
  EXPECT_EQ(war.Balance("army:reikland"), 2000);
}

TEST(Casualties, AConfirmationThatListsLessThanWasReportedGoesBack) {
  StormCampaign war("casualties");
  FileReiklandsRoster(war);
  war.AttackAltdorf();
  ReportEmpireLosing(war, 300);
  EXPECT_EQ(war.Try("empire", "confirm battle=altdorf"), "FALLEN_NEEDED");
  war.Do("empire", "confirm battle=altdorf fallen.0.unit=halberdiers fallen.0.models=1");
  EXPECT_THAT(war.Waiting(), ElementsAre("chaos: confirm contest"));
  EXPECT_THAT(war.Rows("sheets", "chaos"), Contains(HasSubstr("lost 100 points")));
  EXPECT_THAT(war.Rows("sheets", "chaos"), Not(Contains(HasSubstr("halberdiers"))));
  war.Do("referee for chaos", "confirm battle=altdorf", {6, 1, 1, 1});
  EXPECT_EQ(war.Balance("army:reikland"), 1900);
}

TEST(Casualties, AnAcceptanceWithNoListPostsTheReportedTotal) {
  StormCampaign war("casualties");
  FileReiklandsRoster(war);
  war.AttackAltdorf();
  ReportEmpireLosing(war, 300);
  const int64_t reported = war.Head();
  war.Do("referee", "accept battle=altdorf");
  EXPECT_EQ(war.Balance("army:reikland"), 1700);
  EXPECT_THAT(war.Rows("replacements"), IsEmpty());

  war.RewindTo(reported);
  const std::string listed = "accept battle=altdorf fallen.0.unit=halberdiers fallen.0.models=3";
  EXPECT_EQ(war.Try("referee", listed).field, "side");
  war.Do("referee", listed + " side=empire", {1, 1, 4, 3, 3, 3});
  EXPECT_EQ(war.Balance("army:reikland"), 1900);
}

TEST(Casualties, OverSeveralGamesEachUnitsFallenAreAveragedAndRolledOnce) {
  StormCampaign war("casualties");
  FileReiklandsRoster(war);
  war.AttackAltdorf();
  war.Do("referee", "agree-games battle=altdorf games=2");
  war.Do("chaos", "report battle=altdorf winner=draw");
  war.Do("empire",
         "confirm battle=altdorf fallen.0.unit=halberdiers fallen.0.models=4 "
         "fallen.1.unit=knights fallen.1.models=1");
  war.Do("chaos", "report battle=altdorf winner=draw");
  war.Do("empire", "confirm battle=altdorf fallen.0.unit=halberdiers fallen.0.models=1",
         {6, 6, 1, 1, 1, 1, 1, 1});
  EXPECT_EQ(war.Balance("army:reikland"), 2000 - 2 * 100);
  EXPECT_EQ(war.Cell("rosters", "reikland/knights", "models"), "3");
}

TEST(Casualties, AnArmyWithNoModelToListLosesItsReportedTotal) {
  StormCampaign war("casualties");
  war.Do("empire", "roster army=reikland units.0.name=Knights units.0.models=3 units.0.points=90");
  war.Do("referee", "mark-unavailable army=reikland unit=knights models=3");
  war.AttackAltdorf();
  ReportEmpireLosing(war, 50);
  war.DoWithServerDice("empire", "confirm battle=altdorf");
  EXPECT_EQ(war.Balance("army:reikland"), 1950);
}

TEST(Casualties, ModelsThatARefereeMarksUnavailableCannotFall) {
  StormCampaign war("casualties");
  FileReiklandsRoster(war);
  const std::string mark = "mark-unavailable army=reikland unit=knights models=";
  EXPECT_EQ(war.Try("empire", mark + "2"), "REFEREE_ONLY");
  EXPECT_EQ(war.Try("referee", mark + "4"), "OUT_OF_RANGE");
  war.Do("referee", mark + "2");
  FileReiklandsRoster(war);  // Filing again does not lift the mark.
  war.AttackAltdorf();
  const std::string two =
      "report battle=altdorf winner=draw fallen.0.unit=knights fallen.0.models=2";
  EXPECT_EQ(war.Try("empire", two), "TOO_MANY_FALLEN");
  war.Do("referee", mark + "0");
  EXPECT_EQ(war.Try("empire", two), "OK");
}

TEST(Casualties, TheirDiceAreSettings) {
  StormCampaign war("casualties", "eliminated_on=6 replacement_dice=1");
  EXPECT_EQ(war.TrySet("eliminated_on=7").field, "casualties.eliminated_on");
  EXPECT_EQ(war.TrySet("replacement_dice=0").field, "casualties.replacement_dice");
  EXPECT_EQ(war.TrySet("character_share=101").field, "casualties.character_share");
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=draw");
  war.Do("empire",
         "confirm battle=altdorf fallen.0.unit=Knights fallen.0.models=2 fallen.0.cost=40",
         {5, 6, 2});
  EXPECT_THAT(war.Rows("replacements"),
              ElementsAre("empire | knights | 1 | 40 | reikland | altdorf | 1 | 3 | pending"));
}

}  // namespace
}  // namespace muster::test
