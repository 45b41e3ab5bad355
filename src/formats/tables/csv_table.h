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

  // Blank for a column that the file lacks.
  std::string operator[](const Heading& heading) const;
};

class CsvTable {
 public:
  static constexpr size_t kMostBytes = size_t{4} << 20;

  // Whether a heading means something to the caller.
  using IsKnownHeading = std::function<bool(const std::string& heading)>;

  // The header is the row near the top with the most known headings, under the separator that gives
  // it the most. If there is none it gives nothing, and the fault suggests `example`. A row that
  // cannot be split into cells is reported and left out.
  static std::optional<CsvTable> Read(const v1::File& file, const IsKnownHeading& is_known,
                                      const std::string& example, FileReport& report);

  int header_row() const { return header_row_; }
  const std::vector<CsvRow>& rows() const { return rows_; }
  // The last row, if it is labelled as a total. It is not among the rows.
  const std::optional<CsvRow>& total() const { return total_; }

  // Takes the column that has the first of `names`, among those not yet taken. Two such columns are
  // a fault.
  Heading Take(const std::vector<std::string>& names, FileReport& report);
  void Take(const Heading& heading);

  // The columns that have not been taken.
  const std::vector<Heading>& rest() const { return rest_; }

  // Notes that the rest are not read. One that looks like a misspelling of one of `lacking` is a
  // fault, since its values would be lost.
  void SkipRest(const std::vector<std::string>& lacking, FileReport& report) const;

  // Reports each cell of a column that may be the end of a number such as 1,500, whose start is in
  // the column before. SkipRest does so for the rest. If the column `holds_hundreds` of its own,
  // that is only a cell that starts with a zero.
  void CheckForSplitNumbers(const Heading& heading, FileReport& report,
                            bool holds_hundreds = false) const;

 private:
  char separator_ = ',';
  int header_row_ = 0;
  std::vector<Heading> rest_;
  std::vector<CsvRow> rows_;
  std::optional<CsvRow> total_;
};

// Refuses an .xlsx, .ods or .xls file, or any other zip archive.
absl::Status CheckNotWorkbook(absl::string_view bytes);

// A heading as it is matched: "Points (pts)" gives "points".
std::string HeadingKey(absl::string_view heading);

}  // namespace muster
