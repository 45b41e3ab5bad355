#include "formats/rosters/roster_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "formats/rosters.h"

namespace muster {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

TEST(ReadRoster, SumsEachSubtreeAndFlagsMachinesInEveryForm) {
  for (const char* name : {"border-watch.ros", "border-watch.rosz", "border-watch.json"}) {
    SCOPED_TRACE(name);
    EXPECT_THAT(UnitsIn(Fixture(name)),
                ElementsAre("Gräfin Odile 1 205", "Pikemen 31 95", "Pikemen 20 50",
                            "Ballistae 8? 110", "War Wagons 2? 180", "Fen Riders 10 160"));
    const v1::ReadRosterResponse read = RosterIn(Fixture(name));
    ASSERT_EQ(read.units_size(), 6);
    EXPECT_THAT(read.findings().notes(), ElementsAre(HasSubstr("it gives no wounds for")));
    EXPECT_THAT(DetailsOf(read.units(0)),
                ElementsAre("role=character", "wounds=3", "leadership=9", "rank=general",
                            "wizard_level=2", "items.0.name=Warding Stone", "items.0.points=25",
                            "items.1.name=Warding Stone", "items.1.points=25"));
    EXPECT_THAT(DetailsOf(read.units(3)), Contains("war_machine=true"));
    EXPECT_THAT(DetailsOf(read.units(5)),
                ElementsAre("role=troops", "cavalry=true", "leadership=7"));
  }
}

TEST(ReadRoster, SaysWhenTheFileDisagreesWithItself) {
  const std::string file = absl::StrReplaceAll(Fixture("border-watch.ros"), {{"800.0", "850"}});
  EXPECT_THAT(RosterIn(file).findings().notes(),
              Contains("list: it says that it comes to 850 points, but its units come to 800"));
  EXPECT_EQ(RosterIn(file).stated_points(), 850);
}

TEST(ReadRoster, ListsEveryNumberThatIsNone) {
  const std::string file = absl::StrReplaceAll(Fixture("border-watch.ros"),
                                               {{"\"31\"", "\"-31\""}, {"\"160\"", "\"NaN\""}});
  EXPECT_THAT(UnitsIn(file), ElementsAre("list: the number of \"Pikeman\" cannot be \"-31\"",
                                         "list: the points of \"Fen Rider\" cannot be \"NaN\""));
}

TEST(ReadRoster, RefusesWhatIsTooLargeOrTooDeepOrHasEntities) {
  EXPECT_THAT(UnitsIn(Fixture("too-large.rosz")),
              ElementsAre(HasSubstr("unpacks to more than 8 MiB")));
  EXPECT_THAT(UnitsIn("<!DOCTYPE roster [<!ENTITY a 'b'>]><roster name='&a;'/>"),
              ElementsAre(HasSubstr("DOCTYPE")));
  EXPECT_THAT(UnitsIn("<roster>" + Repeat("<forces><force>", 1000)),
              ElementsAre(HasSubstr("nested more than")));
  EXPECT_THAT(UnitsIn("<roster>" + Repeat("<forces><force>", 100'000)),
              ElementsAre(HasSubstr("more than 200,000 tags")));
  EXPECT_THAT(UnitsIn(Repeat("{\"forces\":[", 100'000)),
              ElementsAre(HasSubstr("nested more than")));
}

TEST(ReadRoster, RefusesWhatIsDamagedOrNoRoster) {
  EXPECT_THAT(UnitsIn(Fixture("border-watch.rosz").substr(0, 300)),
              ElementsAre(HasSubstr("damaged")));
  EXPECT_THAT(UnitsIn("<roster>\n<forces>\n</roster>"), ElementsAre(HasSubstr("line 3")));
  EXPECT_THAT(UnitsIn("{\"roster\": "), ElementsAre(HasSubstr("not valid JSON")));
  EXPECT_THAT(UnitsIn("<catalogue/>"), ElementsAre(HasSubstr("holds no roster")));
  EXPECT_THAT(UnitsIn("<roster/>"), ElementsAre(HasSubstr("no unit")));
}

TEST(ReadRoster, ReadsXmlInTheEncodingThatTheUserNamesAndNotItsOwn) {
  v1::ReadRosterRequest request;
  request.mutable_file()->set_content(
      "<?xml version='1.0' encoding='windows-1252'?>\n<roster><forces><force><selections>"
      "<selection type='model' name='\xA3owcy'><costs><cost name='pts' value='50'/></costs>"
      "</selection></selections></force></forces></roster>");
  const v1::Findings findings = ReadRoster(request).findings();
  ASSERT_THAT(FaultsOf(findings), ElementsAre(HasSubstr("line 2 is not UTF-8 text")));
  EXPECT_EQ(findings.faults(0).reason(), "AMBIGUOUS_ENCODING");

  request.mutable_file()->set_encoding("windows-1250");
  const v1::ReadRosterResponse read = ReadRoster(request);
  ASSERT_EQ(read.units_size(), 1);
  EXPECT_EQ(read.units(0).name(), "Łowcy");

  request.mutable_file()->set_encoding("klingon");
  EXPECT_EQ(ReadRoster(request).findings().faults(0).reason(), "UNKNOWN_ENCODING");
}

TEST(ReadRoster, SaysThatAnOldWorkbookIsOne) {
  EXPECT_THAT(UnitsIn("\xD0\xCF\x11\xE0\xA1\xB1"), ElementsAre(HasSubstr("it is a workbook")));
}

TEST(ReadRoster, ReadsASpreadsheetInAPlayersOwnWords) {
  const std::string file =
      "My list\nType;Unit;Qty;Pts;Ld\nLord;Odile;;1.200;9\nCore;Pikemen;;95;\nTotal;;;1.295;\n";
  EXPECT_THAT(UnitsIn(file), ElementsAre("Odile 1 1200", "Pikemen 1? 95"));
  EXPECT_THAT(DetailsOf(RosterIn(file).units(0)), IsSupersetOf({"role=character", "leadership=9"}));
}

TEST(ReadRoster, TakesOneArmyFromATableOfSeveral) {
  const std::string file =
      "army,unit,models,points\nreikland,pikemen,20,50\nhorde,wolves,5,60\n,trolls,3,120\n";
  EXPECT_THAT(UnitsIn(file, "horde"), ElementsAre("Wolves 5 60", "Trolls 3 120"));
  EXPECT_THAT(UnitsIn(file, "guard"), ElementsAre(HasSubstr("none is \"guard\"")));
}

TEST(ReadRoster, KnowsAnArmyByItsNameAndSaysWhichRowsItLeaves) {
  const std::string file =
      "army,unit,models,points\nThe Great Horde,wolves,5,60\nhrode,orcs,9,45\n,bats,2,8\n"
      "horde,trolls,3,120\n";
  EXPECT_THAT(UnitsIn(file, "horde"), ElementsAre("Wolves 5 60", "Trolls 3 120"));
  EXPECT_THAT(RosterIn(file, "horde").findings().notes(),
              ElementsAre("list: 2 rows of the army \"hrode\", from row 3, are not read"));
}

TEST(ReadRoster, TakesNoSumForAUnitAndSaysWhenOneIsWrong) {
  const std::string units =
      "name,models,points\nOdile,1,200\nSubtotal,,200\nTotal Carnage,5,60\nCore total,5,60\n";
  const auto disagrees = Contains(HasSubstr("do not come to"));
  for (const char* last : {"Total points,,260\n", "Army total,6,260\n"}) {
    EXPECT_THAT(UnitsIn(units + last), ElementsAre("Odile 1 200", "Total Carnage 5 60"));
    EXPECT_THAT(RosterIn(units + last).findings().notes(), testing::Not(disagrees));
  }
  EXPECT_THAT(RosterIn(units + "Total,,300\n").findings().notes(),
              Contains("list: row 6 says 300 points, which its units do not come to; in all they "
                       "come to 260"));
}

TEST(ReadRoster, TakesNoRemainderForAUnit) {
  EXPECT_THAT(UnitsIn("name,models,points\nLeft Hand,,100\nTotal,,100\nPoints left,,1900\n"),
              ElementsAre("Left Hand 1? 100"));
}

TEST(ReadRoster, RefusesACostThatItsCommaSplitIntoTheNextColumn) {
  const auto faults = RosterIn("name,models,points,type\nGeneral,1,1,500\n").findings().faults();
  ASSERT_EQ(faults.size(), 1);
  EXPECT_THAT(faults[0].sentence(), HasSubstr("the end of the number 1,500"));
}

TEST(ReadRoster, RefusesACostThatItsCommaSplitIntoAColumnOfNumbers) {
  for (const char* file : {"name,models,points,limit\nDragon,1,1,200\n",
                           "name,models,points,inedible\nDragon,1,2,000\n",
                           "name,models,points,leadership\nDragon,1,1,010\n"}) {
    const auto faults = RosterIn(file).findings().faults();
    ASSERT_EQ(faults.size(), 1) << file;
    EXPECT_THAT(faults[0].sentence(), HasSubstr("may be the end of the number"));
  }
  EXPECT_THAT(UnitsIn("name,models,points,inedible\nCart,1,150,100\n"),
              ElementsAre(HasSubstr("Cart 1 150")));
}

TEST(ReadRoster, TellsAModelsCostFromItsUnits) {
  for (const char* columns :
       {"Points (each)\nPikemen,20,6.5", "Pts/model\nPikemen,20,6.5",
        "Points (each),Points (total)\nPikemen,20,6,130", "Points,Total\nPikemen,20,6.5,130"}) {
    EXPECT_THAT(UnitsIn(absl::StrCat("name,models,", columns)), ElementsAre("Pikemen 20 130"))
        << columns;
  }
  EXPECT_THAT(UnitsIn("name,models,points,running total\nOdile,1,200,200\nPikemen,20,130,330\n"),
              ElementsAre("Odile 1 200", "Pikemen 20 130"));
}

TEST(ReadRoster, RoundsTheRunningTotalOfHalfPoints) {
  const auto two_thousand = ElementsAre("Lord 1 1895", "Bows 1 53", "Spears 1 52");
  EXPECT_THAT(UnitsIn("name,models,points\nLord,1,1895\nBows,1,52.5\nSpears,1,\"52,5\"\n"),
              two_thousand);
  const auto model = [](const char* name, const char* number, const char* points) {
    return absl::StrCat("<selection type='model' name='", name, "' number='", number,
                        "'><costs><cost name='pts' value='", points, "'/></costs></selection>");
  };
  const auto roster = [](const std::string& selections) {
    return "<roster><forces><force><selections>" + selections +
           "</selections></force></forces></roster>";
  };
  EXPECT_THAT(UnitsIn(roster(model("Lord", "1", "1895") + model("Bows", "1", "52.5") +
                             model("Spears", "1", "52.5"))),
              two_thousand);
  EXPECT_THAT(UnitsIn(roster(model("Bows", "0", "50"))), ElementsAre("Bows 1? 50"));
}

TEST(ReadRoster, ListsEveryNumberThatTheRulesWouldRefuse) {
  EXPECT_THAT(
      UnitsIn("name;models;points;wounds;leadership\nHorde;3000;3000;;\nOgre;1;40;-1;99\nRats;30;"
              "20;;\n"),
      ElementsAre("list row 2, column B (models): it cannot be 3,000; try a number from 1 to 2,000",
                  "list row 3, column D (wounds): it cannot be -1; try a number from 1 to 20",
                  "list row 3, column E (leadership): it cannot be 99; try a number from 1 to 10",
                  HasSubstr("row 4, column C (points): the unit costs 20 points")));
}

TEST(ReadRoster, ListsEveryFaultyCellAndGivesNoUnit) {
  EXPECT_THAT(UnitsIn("name,models,points,role\nSound,1,10,\n,x,0,Chef\nBand,-2,,\n"),
              ElementsAre(HasSubstr("row 3, column A (name): it needs a letter"),
                          HasSubstr("row 3, column B (models): \"x\" is not a whole number"),
                          HasSubstr("row 3, column C (points): it cannot be 0"),
                          HasSubstr("row 3, column D (role): there is no role called \"Chef\""),
                          HasSubstr("row 4, column B (models): it cannot be -2"),
                          HasSubstr("row 4, column C (points): it is empty")));
}

}  // namespace
}  // namespace muster
