// A CSV file as people save it: with commas, semicolons or tabs, and with titles, empty rows and
// totals around the table.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/file_report.h"

namespace muster {

struct CsvRow {
  int number = 0;  // As a spreadsheet shows it.
  std::vector<std::string> cells;
  int indent = 0;  // The spaces that were before its first cell.

  // Blank for a column that the file lacks.
  std::string operator[](const Heading& heading) const;
};

class CsvTable {
 public:
  static constexpr size_t kMostBytes = size_t{4} << 20;

  // Whether a heading means something to the caller.
  using IsKnownHeading = std::function<bool(const std::string& heading)>;

  // The header is the row near the top with the most known headings, under the separator that gives
  // it the most, or else the widest row of words. If there is none it gives nothing, and the fault
  // suggests `example`. A row that cannot be split into cells is reported and left out. A column
  // that `answers` names has that answer as its heading.
  static std::optional<CsvTable> Read(const v1::File& file, const FileAnswers& answers,
                                      const IsKnownHeading& is_known, const std::string& example,
                                      FileReport& report);

  // For a file of another format that comes to a table.
  static CsvTable Of(const std::vector<std::string>& headings, std::vector<CsvRow> rows);

  // The most known headings that any row near the top of `text` has.
  static int CountKnownHeadings(absl::string_view text, const IsKnownHeading& is_known);
  // Whether it looks like a table whatever its headings: most of its rows have a number in a cell
  // of its own.
  static bool IsGrid(absl::string_view text);

  int header_row() const { return header_row_; }
  const std::vector<CsvRow>& rows() const { return rows_; }
  // The last row, if it is labelled as a total. It is not among the rows.
  const std::optional<CsvRow>& total() const { return total_; }

  // Takes the column that has the first of `names`, among those not yet taken. Two such columns are
  // a fault.
  Heading Take(const std::vector<std::string>& names, FileReport& report);
  void Take(const Heading& heading);

  // A table of just these columns, without the rows in which the last of them is blank.
  CsvTable WithOnly(std::vector<Heading> columns) const;

  // The columns that have not been taken.
  const std::vector<Heading>& rest() const { return rest_; }

  // Notes that the rest are not read. One that looks like a misspelling of one of `lacking` is a
  // fault, since its values would be lost.
  void SkipRest(const std::vector<std::string>& lacking, FileReport& report) const;

  // Asks which of `fields` each of the rest is, and repeats the questions that have been answered.
  void AskAboutRest(const std::vector<std::string>& fields, FileReport& report) const;

  // Reports each cell of a column that may be the end of a number such as 1,500, whose start is in
  // the column before. SkipRest does so for the rest. If the column `holds_hundreds` of its own,
  // that is only a cell that starts with a zero.
  void CheckForSplitNumbers(const Heading& heading, FileReport& report,
                            bool holds_hundreds = false) const;

 private:
  void RenameColumns(const FileAnswers& answers, const IsKnownHeading& is_known,
                     FileReport& report);
  // The first few values of a column. Empty if it has none.
  std::vector<std::string> ExamplesOf(const Heading& heading) const;

  char separator_ = ',';
  int header_row_ = 0;
  std::vector<Heading> rest_;
  std::vector<std::pair<Heading, std::string>> answered_;  // As in the file, with each answer.
  std::vector<CsvRow> rows_;
  std::optional<CsvRow> total_;
};

// Refuses an .xlsx, .ods or .xls file, or any other zip archive.
absl::Status CheckNotWorkbook(absl::string_view bytes);

// A heading as it is matched: "Points (pts)" gives "points".
std::string HeadingKey(absl::string_view heading);

}  // namespace muster
