#include "formats/tables/csv_layout.h"

#include <algorithm>
#include <set>
#include <span>

#include "absl/strings/ascii.h"
#include "formats/tables/cells.h"
#include "formats/tables/csv_records.h"
#include "muster/limits.h"

namespace muster {
namespace {

constexpr size_t kRowsAboveHeader = 30;

int WidthOf(const CsvRow& row) {
  return static_cast<int>(row.cells.size() - std::ranges::count(row.cells, ""));
}

// The first of the widest rows, if it has only words and there are others like it.
std::optional<CsvLayout> FindRowOfWords(absl::string_view text) {
  std::optional<CsvLayout> best;
  for (const char separator : {',', ';', '\t'}) {
    const CsvRecords top(text, separator, kRowsAboveHeader, /*strict=*/false);
    const auto widest = std::ranges::max_element(top.rows, {}, WidthOf);
    const auto is_heading = [](const std::string& cell) {
      return cell.size() <= limits::kNameBytes && std::ranges::none_of(cell, absl::ascii_isdigit);
    };
    if (widest == top.rows.end() || WidthOf(*widest) <= (best ? best->width : 1) ||
        !std::ranges::all_of(widest->cells, is_heading) ||
        std::none_of(widest + 1, top.rows.end(),
                     [](const auto& row) { return WidthOf(row) > 1; })) {
      continue;
    }
    best = {separator, static_cast<size_t>(widest - top.rows.begin()), 0, WidthOf(*widest)};
  }
  return best;
}

CsvLayout FindLayout(absl::string_view text, const IsKnownHeading& is_known) {
  CsvLayout best;
  for (const char separator : {',', ';', '\t'}) {
    const CsvRecords top(text, separator, kRowsAboveHeader, /*strict=*/false);
    for (size_t i = 0; i < top.rows.size() && i <= kRowsAboveHeader; ++i) {
      std::set<std::string> known;
      for (const std::string& cell : top.rows[i].cells) {
        if (cell.size() <= limits::kNameBytes && is_known(cell)) known.insert(IdFrom(cell));
      }
      if (std::ssize(known) <= best.known) continue;
      best = {separator, i, static_cast<int>(known.size()), WidthOf(top.rows[i])};
    }
  }
  return best;
}

}  // namespace

// One known word may be only a title, or a value under headings that are not known.
std::optional<CsvLayout> ChooseLayout(absl::string_view text, const IsKnownHeading& is_known) {
  const CsvLayout known = FindLayout(text, is_known);
  if (known.known > 1) return known;
  const std::optional<CsvLayout> words = FindRowOfWords(text);
  const bool doubtful = words && (known.width == 1 || words->header < known.header);
  return known.known == 0 || doubtful ? words : known;
}

bool LooksLikeATable(absl::string_view text, const IsKnownHeading& is_known) {
  if (FindLayout(text, is_known).known > 1) return true;
  const std::optional<CsvLayout> layout = FindRowOfWords(text);
  if (!layout) return false;
  const CsvRecords top(text, layout->separator, kRowsAboveHeader, /*strict=*/false);
  const auto has_number = [](const CsvRow& row) {
    return WidthOf(row) > 1 &&
           std::ranges::any_of(row.cells, [](const auto& cell) { return NumberIn(cell).ok(); });
  };
  const std::span body = std::span(top.rows).subspan(layout->header + 1);
  return 2 * std::ranges::count_if(body, has_number) >= std::ssize(body);
}

}  // namespace muster
