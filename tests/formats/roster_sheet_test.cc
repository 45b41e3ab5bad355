// Rosters in spreadsheets that were made by hand.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "formats/rosters.h"

namespace muster {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(RosterSheet, SectionRowsGiveRoles) {
  for (const std::string& sheet :
       {Sample("section-rows.csv"),
        std::string(
            "Unit,Models,Points\nHeroes,,120\nCaptain,,120\nCore,,180\nSpearmen,20,180\n")}) {
    EXPECT_THAT(UnitsIn(sheet), ElementsAre("Captain 1 120", "Spearmen 20 180"));
    EXPECT_THAT(TraitsIn(sheet), ElementsAre("role=character", "role=troops"));
  }
  EXPECT_THAT(RosterIn("Unit,Models,Points\nLeft flank,,\nLevy,5,20\n").findings().notes(),
              ElementsAre("list: row 2 has no points, and is taken for a heading"));
}

TEST(RosterSheet, OptionRowsAddToTheUnitAbove) {
  EXPECT_THAT(UnitsIn(Sample("option-rows.csv")), ElementsAre("Spearmen 20 190"));
  EXPECT_THAT(UnitsIn("Unit,Models,Points\n• Levy,20,60\n- Slings,20,20\n"),
              ElementsAre("Levy 20 80"));
  for (const char* sheet :
       {"Unit,Models,Points\nSpearmen,20,160\n  Shields,20,20\n  Champion,1,10\n",
        "Unit,Models,Pts/model\nSpearmen,20,8\n+ Shields,20,1\n+ Champion,1,10\n+ Spears,20,free\n",
        "Unit,Option,Models,Points\nSpearmen,,20,160\n,Shields,20,20\n,Champion,,10\n"}) {
    EXPECT_THAT(UnitsIn(sheet), ElementsAre("Spearmen 20 190")) << sheet;
    EXPECT_THAT(TraitsIn(sheet), ElementsAre("rank=champion")) << sheet;
  }
}

TEST(RosterSheet, AnIndentMarksAnOptionAndGearIsPaidForEachModel) {
  EXPECT_THAT(
      TraitsIn("Unit,Models,Points\nHeroes,,\n Captain,1,80\n    Warhorse,1,12\n Seer,1,60\n"),
      ElementsAre("role=character cavalry=true rank=hero", "role=character"));
  const std::string each = "Unit,Models,Pts/model\nSpearmen,20,6\n- Shields,,1\n";
  EXPECT_THAT(UnitsIn(each), ElementsAre("Spearmen 20 140"));
  EXPECT_THAT(TraitsIn(each), ElementsAre("points?"));
  EXPECT_THAT(UnitsIn("Unit,Models,Points,Notes\nCORE,,,a quarter\nLevy,5,20,\n"),
              ElementsAre("Levy 5 20"));
}

TEST(RosterSheet, AUnitIsNoOptionForItsNameOrItsBullet) {
  EXPECT_THAT(TraitsIn("Unit,Models,Points\nKnights,10,280\nCrossbows,10,80\n"),
              ElementsAre("", "name?"));
  EXPECT_THAT(UnitsIn("Unit,Models,Points\nSwords,20,160\nSpears,20,140\n"),
              ElementsAre("Swords 20 160", "Spears 20 140"));
  EXPECT_THAT(UnitsIn("Unit,Models,Points\nCore,,\n- Swords,20,160\n- Levy,10,40\n"),
              ElementsAre("Swords 20 160", "Levy 10 40"));
}

TEST(RosterSheet, StandsAreModelsAndTheirHitsAreFlaggedUnlessGiven) {
  EXPECT_THAT(UnitsIn(Sample("stands.csv")), ElementsAre("General 1 125", "Billmen 3 45"));
  EXPECT_THAT(TraitsIn(Sample("stands.csv")),
              ElementsAre("role=character rank=general", "wounds=3 wounds?"));
  EXPECT_THAT(TraitsIn("Unit,Stands,Hits,Points\nOgres,3,4,105\n"), ElementsAre("wounds=4"));
  for (const char* sheet :
       {"Unit,Qty,Stands,Total\nBillmen,2,3,90\n", "Unit,Qty,Stands,Points each\nBillmen,2,3,45\n"})
    EXPECT_THAT(UnitsIn(sheet), ElementsAre("Billmen 3 45", "Billmen 3 45")) << sheet;
}

TEST(RosterSheet, ACountMayBeInTheName) {
  EXPECT_THAT(UnitsIn("Unit,Points\n20 Spearmen,180\nGiant,200\n"),
              ElementsAre("Spearmen 20 180", "Giant 1? 200"));
}

TEST(RosterSheet, ThreeDecimalsAreAFractionWhereThousandsCannotBeMeant) {
  const auto each = [](const std::string& row) {
    return UnitsIn("name;models;points each\n" + row);
  };
  EXPECT_THAT(each("Ogres;3;133.333"), ElementsAre("Ogres 3 400"));
  EXPECT_THAT(each("Ogres;3;133,333"), ElementsAre("Ogres 3 400"));
  EXPECT_THAT(each("Rats;30;6.667"), ElementsAre("Rats 30 200"));
  EXPECT_THAT(each("Dragon;1;1.250"), ElementsAre("Dragon 1 1250"));
  EXPECT_THAT(each("Linemen;2;50.000"), ElementsAre("Linemen 2 100000"));
  EXPECT_THAT(each("Riders;4;12.500"), ElementsAre(HasSubstr("try 12500 or 12.5")));
  EXPECT_THAT(UnitsIn("name,models,points\nOgre,1,133.333\n"), ElementsAre("Ogre 1 133"));
}

TEST(RosterSheet, AsksWhichColumnIsWhich) {
  v1::ReadRosterRequest request;
  request.mutable_file()->set_content(
      "Mein Heer\nEinheit;Anzahl;Kosten;Farbe\nSpeere;20;180;rot\n");
  const v1::Findings asked = ReadRoster(request).findings();
  EXPECT_THAT(FaultsOf(asked), Contains("row 2: there is no column headed name"));
  ASSERT_EQ(asked.questions_size(), 4);
  EXPECT_EQ(asked.questions(1).sentence(), "What is in column B (Anzahl), such as \"20\"?");

  for (const auto& [subject, field] :
       {std::pair{"einheit", "name"}, {"B", "models"}, {"Kosten", "points"}, {"Farbe", "none"}}) {
    v1::FileAnswer& answer = *request.add_answers();
    answer.set_kind(v1::FILE_QUESTION_KIND_COLUMN);
    answer.set_subject(subject);
    answer.set_answer(field);
  }
  const v1::ReadRosterResponse read = ReadRoster(request);
  ASSERT_EQ(read.units_size(), 1);
  EXPECT_EQ(read.units(0).models(), 20);
  EXPECT_EQ(read.units(0).points(), 180);
  EXPECT_THAT(read.findings().notes(), ElementsAre());
  EXPECT_EQ(read.findings().questions(1).answer(), "models");

  request.mutable_answers(3)->set_answer("colour");
  EXPECT_THAT(FaultsOf(ReadRoster(request).findings()),
              ElementsAre(HasSubstr("there is no field called \"colour\"")));
}

TEST(RosterSheet, WithNoHeadingsLosesNoRowToThem) {
  EXPECT_THAT(UnitsIn("Spearmen,20,180\nArchers,10,100\n"), ElementsAre(HasSubstr("headings")));
}

}  // namespace
}  // namespace muster
