// What the units of a roster's spreadsheet cost: for the whole unit, for each model, or both.
#pragma once

#include <cstdint>
#include <optional>

#include "formats/report.h"
#include "formats/tables/sheet.h"

namespace muster {

class CostColumns {
 public:
  // Takes them from `sheet`.
  CostColumns(Sheet& sheet, FileReport& report);

  // The column that a row's cost comes from. Its index is -1 if the sheet has none.
  const Heading& Of(const SheetRow& row) const;

  // The cost of the whole unit, which is above 0. Nothing if there is a fault, which is reported.
  std::optional<double> Read(const SheetRow& row, int64_t models, FileReport& report) const;

 private:
  Heading whole_;
  Heading each_;
};

}  // namespace muster
