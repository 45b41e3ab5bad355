// The rows of a CSV that are not blank, as libcsv splits them.
#pragma once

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

class CsvRecords {
 public:
  static constexpr size_t kMostColumns = 256;

  // It keeps one row more than `most`, to show that there are more. Likewise with columns.
  CsvRecords(absl::string_view text, char separator, size_t most, bool strict);

  // Where it stopped.
  int row() const { return next_.number; }
  int column() const { return static_cast<int>(next_.cells.size()); }

  std::vector<CsvRow> rows;
  bool well_quoted = true;

 private:
  static void OnCell(void* bytes, size_t size, void* records);
  static void OnRow(int ending, void* records);

  size_t most_;
  CsvRow next_{1};
  bool at_start_ = true;
};

}  // namespace muster
