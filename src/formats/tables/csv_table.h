// A CSV file as people save it: with commas, semicolons or tabs, and with titles, empty rows and
// totals around the table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/file_report.h"
#include "formats/tables/csv_layout.h"
#include "formats/tables/csv_records.h"

namespace muster {

class CsvTable {
 public:
  static constexpr size_t kMostBytes = size_t{4} << 20;

  // If ChooseLayout finds no header it gives nothing, and the fault suggests `example`. A row that
  // cannot be split into cells is reported and left out. A column that `answers` names has that
  // answer as its heading.
  static std::optional<CsvTable> Read(const v1::File& file, const FileAnswers& answers,
                                      const IsKnownHeading& is_known, const std::string& example,
                                      FileReport& report);

  // For a file of another format that comes to a table.
  static CsvTable Of(const std::vector<std::string>& headings, std::vector<CsvRow> rows);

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
