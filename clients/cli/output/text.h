// Text as a terminal shows it and as people type it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace muster::cli {

// `text` with a space for each tab or line break, and U+FFFD for any other character that a
// terminal would obey rather than show.
std::string StripControls(absl::string_view text);
// The same, but tabs and line breaks are kept.
std::string StripControlsKeepingLines(absl::string_view text);

// The columns that it takes in a terminal: two for 城, none for a combining accent.
int Width(char32_t point);
int Width(absl::string_view text);

// Lines no wider than `width`, broken at spaces where there are any.
std::vector<std::string> Wrapped(absl::string_view text, int width);

// "#14".
std::string Numbered(int64_t entry);
// "#3, #7 to #12".
std::string Numbered(std::vector<int64_t> entries);

// Reads a number in any form that muster prints one: "1200", "+1,200", "#14".
std::optional<int64_t> ParseNumber(absl::string_view text);

}  // namespace muster::cli
