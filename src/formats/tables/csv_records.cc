#include "formats/tables/csv_records.h"

#include <csv.h>

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "formats/tables/cells.h"

namespace muster {
namespace {

// Removes what people add to keep a spreadsheet from changing a cell: '=Host, ="0306".
std::string WithoutFormulaGuard(absl::string_view cell) {
  cell = absl::StripAsciiWhitespace(cell);
  if (cell.size() > 1 && cell[0] == '\'' && absl::StrContains("=+-@0", cell[1])) {
    cell.remove_prefix(1);
  } else if (cell.size() > 2 && absl::StartsWith(cell, "=\"") && cell.back() == '"') {
    cell = cell.substr(2, cell.size() - 3);
  }
  return std::string(cell);
}

}  // namespace

std::string CsvRow::operator[](const Heading& heading) const {
  return heading.index >= 0 && heading.index < std::ssize(cells) ? cells[heading.index] : "";
}

CsvRecords::CsvRecords(absl::string_view text, char separator, size_t most, bool strict)
    : most_(most) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL | (strict ? CSV_STRICT : 0));
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char letter) -> int { return letter == ' '; });
  // A line at a time, since libcsv drops the indent that marks an option in a roster.
  constexpr size_t kChunk = 4096;
  while (well_quoted && !text.empty() && rows.size() <= most_) {
    const absl::string_view line =
        text.substr(0, std::min(kChunk, text.substr(0, kChunk).find('\n')) + 1);
    if (std::exchange(at_start_, false)) {
      const absl::string_view start = absl::StripPrefix(line, "\"");
      next_.indent = static_cast<int>(std::min(start.find_first_not_of(' '), start.size()));
    }
    well_quoted = csv_parse(&parser, line.data(), line.size(), OnCell, OnRow, this) == line.size();
    text.remove_prefix(line.size());
  }
  if (well_quoted && rows.size() <= most_) {
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    well_quoted = csv_fini(&parser, OnCell, OnRow, this) == 0;
  }
  csv_free(&parser);
}

void CsvRecords::OnCell(void* bytes, size_t size, void* records) {
  std::vector<std::string>& cells = static_cast<CsvRecords*>(records)->next_.cells;
  if (cells.size() > kMostColumns) return;
  cells.push_back(size == 0 ? "" : WithoutFormulaGuard({static_cast<const char*>(bytes), size}));
}

void CsvRecords::OnRow(int /*ending*/, void* records) {
  CsvRecords& self = *static_cast<CsvRecords*>(records);
  CsvRow row = std::exchange(self.next_, {self.next_.number + 1});
  self.at_start_ = true;
  const auto blank = [](const std::string& cell) { return cell.empty() || Tidied(cell).empty(); };
  if (!std::ranges::all_of(row.cells, blank) && !absl::StartsWith(row.cells[0], "```")) {
    row.cells.shrink_to_fit();
    self.rows.push_back(std::move(row));
  }
}

}  // namespace muster
