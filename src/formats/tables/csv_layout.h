// Finding a CSV's separator and its row of headings.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace muster {

// Whether a heading means something to the caller.
using IsKnownHeading = std::function<bool(const std::string& heading)>;

struct CsvLayout {
  char separator = ',';
  size_t header = 0;  // Among the rows that are not blank.
  int known = 0;      // Its headings that are known.
  int width = 0;      // The header's cells that are not blank.
};

// The header is the row near the top with the most known headings, under the separator that gives
// it the most, or else the widest row of words. Nothing if there is neither.
std::optional<CsvLayout> ChooseLayout(absl::string_view text, const IsKnownHeading& is_known);

// Whether text that may be anything is a table: it has two known headings, or else most rows under
// its header have a number in a cell of its own.
bool LooksLikeATable(absl::string_view text, const IsKnownHeading& is_known);

}  // namespace muster
