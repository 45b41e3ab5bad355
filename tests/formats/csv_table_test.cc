#include "formats/tables/csv_table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "formats/findings.h"
#include "formats/tables/cells.h"

namespace muster {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Its rows as "name=points", and then its faults.
std::vector<std::string> RowsIn(const std::string& bytes, const std::string& encoding = "") {
  v1::File file;
  file.set_content(bytes);
  file.set_encoding(encoding);
  v1::Findings findings;
  FileReport report("f.csv", findings);
  const auto is_known = [](const std::string& heading) {
    return HeadingKey(heading) == "name" || HeadingKey(heading) == "points";
  };
  std::vector<std::string> lines;
  if (std::optional<CsvTable> csv = CsvTable::Read(file, {}, is_known, "name,points", report)) {
    const Heading name = csv->Take({"name"}, report);
    const Heading points = csv->Take({"points"}, report);
    csv->SkipRest({"difficulty"}, report);
    for (const CsvRow& row : csv->rows()) lines.push_back(Tidied(row[name]) + "=" + row[points]);
  }
  for (const std::string& fault : FaultsOf(findings)) lines.push_back(fault);
  return lines;
}

TEST(CsvTable, GivesTheSameRowsHoweverItWasSaved) {
  const std::string clean = "name,points\nHörde,5\n\"Red, White\",7\n";
  const std::string western = absl::StrReplaceAll(clean, {{"ö", "\xF6"}});
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char latin1 : western) {
    little += {latin1, '\0'};
    big += {'\0', latin1};
  }
  for (const std::string& file : std::vector<std::string>{
           clean,
           little,
           big,
           "\xEF\xBB\xBF" + clean,
           absl::StrReplaceAll(clean, {{"\n", "\r\n"}}),
           absl::StrReplaceAll(clean, {{"\n", "\r"}}),
           absl::StrReplaceAll(clean, {{"ö", "o\u0308"}}),
           "sep=;\nname;points\nHörde;5\nRed, White;7",
           "name\tpoints\t\nHörde\t5\t\n\t\t\nRed, White\t7\t\n",
           absl::StrCat("Armies, turn 3\nName\n\n POINTS (pts) , Name ,Owner\n",
                        "5, Hörde ,x\n  \n7, \"Red,\nWhite\"\n"),
           "```csv\n" + clean + "Total,12\n,\n```\n",
       }) {
    EXPECT_THAT(RowsIn(file), ElementsAre("Hörde=5", "Red, White=7")) << file;
  }
  EXPECT_THAT(RowsIn(western, "windows-1252"), ElementsAre("Hörde=5", "Red, White=7"));
  EXPECT_THAT(RowsIn(western), ElementsAre(HasSubstr("f.csv: line 2 is not UTF-8 text")));
}

TEST(CsvTable, TakesOffWhatGuardsACellFromASpreadsheet) {
  EXPECT_THAT(RowsIn("name,points\n" + CsvCell("=Host") + ",=\"0306\"\n'Ardboyz,1\n12\" Gun,2\n"),
              ElementsAre("=Host=0306", "'Ardboyz=1", "12\" Gun=2"));
  EXPECT_EQ(CsvCell("=Host"), "'=Host");
}

TEST(CsvTable, NamesTheRowAndColumnOfWhatCannotBeSplit) {
  EXPECT_THAT(RowsIn("name,points\n\nHost,1,000\nBand,2\n"),
              ElementsAre("Band=2", HasSubstr("f.csv row 3, column C: \"000\" is beyond")));
  EXPECT_THAT(RowsIn("name,points\nBand,2\nHost,\"1\n"),
              ElementsAre("Band=2", HasSubstr("row 3, column B: a quote is opened")));
  // The next quote would otherwise close it, and a row would be lost without a word.
  EXPECT_THAT(RowsIn("name,points\n\"Host,1\n\"Band\",2\n"),
              ElementsAre(HasSubstr("row 2, column A: a quote is opened")));
}

TEST(CsvTable, RefusesANumberThatItsCommaHasSplit) {
  EXPECT_THAT(RowsIn("name,points,\nHost,1,500\n"),
              ElementsAre(HasSubstr("row 2, column C: \"500\" is beyond")));
  for (const char* file : {"name,points,notes\nHost,1,500\n", "points,,name\n1,500,Host\n"}) {
    EXPECT_THAT(RowsIn(file), testing::Contains(HasSubstr("the end of the number 1,500"))) << file;
  }
  for (const char* file : {"name;points;notes\nHost;1;500\n", "name,points,notes\nHost,1,50\n",
                           "name,points,strength\nHost,1,500\n"}) {
    EXPECT_THAT(RowsIn(file), ElementsAre("Host=1")) << file;
  }
}

TEST(CsvTable, RefusesHeadingsThatWouldLoseValues) {
  EXPECT_THAT(
      RowsIn("name,points,Points,dificulty\nBand,2,3,4\n"),
      ElementsAre("Band=2", HasSubstr("column C (Points): it repeats column B (points)"),
                  HasSubstr("column D (dificulty): the table has no such column; try difficulty")));
}

TEST(CsvTable, RefusesWhatIsNoTable) {
  EXPECT_THAT(RowsIn(" \n"), ElementsAre("f.csv: it is empty"));
  EXPECT_THAT(RowsIn("Band,2\n"), ElementsAre(HasSubstr("try a first row of name,points")));
  EXPECT_THAT(RowsIn("PK\x03\x04 and so on"), ElementsAre(HasSubstr("it is a workbook")));
  EXPECT_THAT(RowsIn("name\n" + absl::StrJoin(std::vector<std::string>(10'002, "a"), "\n")),
              ElementsAre(HasSubstr("at most 10,000 rows")));
  EXPECT_THAT(RowsIn("name" + std::string(1000, ',')), ElementsAre(HasSubstr("256 columns")));
}

TEST(WholeNumberIn, TakesEachWayToWriteAThousand) {
  for (const char* cell :
       {"1000", "1,000", "1.000", "1 000", "1\u00A0000", "1\u202F000", "1'000", "+1000", "1000.0",
        "1.000,00", "1,000.00", "1E+03", "1000 pts", "１０００"}) {
    EXPECT_EQ(WholeNumberIn(cell).value_or(0), 1000) << cell;
  }
  EXPECT_EQ(WholeNumberIn("−1.234.567").value(), -1'234'567);
  for (const char* cell : {"", "1,5", "0.500", "10,00,0", "1.000.5", "1,000.500", "NaN", "inf",
                           "#REF!", "about 1000", "1e99", "0x10"}) {
    EXPECT_FALSE(WholeNumberIn(cell).ok()) << cell;
  }
}

TEST(ColumnTitle, CountsAsASpreadsheetDoes) {
  EXPECT_EQ(ColumnTitle({25, "x"}), "column Z (x)");
  EXPECT_EQ(ColumnTitle({26}), "column AA");
}

}  // namespace
}  // namespace muster
