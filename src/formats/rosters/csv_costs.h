// What the units of a roster's spreadsheet cost: for the whole unit, for each model, or both.
#pragma once

#include <cstdint>
#include <optional>

#include "base/file_report.h"
#include "formats/tables/csv_table.h"

namespace muster {

class CostColumns {
 public:
  // Takes them from `csv`.
  CostColumns(CsvTable& csv, FileReport& report);

  // The column that a row's cost comes from. Its index is -1 if the CSV has none.
  const Heading& Of(const CsvRow& row) const;
  bool IsOfEach(const CsvRow& row) const { return Of(row).index == each_.index; }

  // The cost of the whole row. A unit's is above 0, and an option may be free. Nothing if there is
  // a fault, which is reported.
  std::optional<double> Read(const CsvRow& row, int64_t models, bool is_option,
                             FileReport& report) const;

 private:
  Heading whole_;
  Heading each_;
};

}  // namespace muster
