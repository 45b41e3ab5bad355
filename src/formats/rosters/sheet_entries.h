// Which rows of a roster's spreadsheet are units. One made by hand also has rows for sections, for
// a unit's options and for sums.
#pragma once

#include <vector>

#include "base/file_report.h"
#include "formats/rosters/csv_costs.h"
#include "formats/rosters/selection.h"

namespace muster {

struct SheetColumns {
  Heading name;
  Heading models;
  Heading options;
  const CostColumns& costs;
};

struct SheetEntry {
  const CsvRow* row = nullptr;
  bool is_sum = false;
  // A unit's name, its section and its options. Its points are only those of the options.
  Selection described;
};

// It notes each row that is neither a unit nor plainly something else.
std::vector<SheetEntry> EntriesOfSheet(const std::vector<const CsvRow*>& rows,
                                       const SheetColumns& columns, FileReport& report);

}  // namespace muster
