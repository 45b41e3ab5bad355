// Text as a terminal shows it and as people type it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace muster::cli {

// A byte that is not UTF-8 becomes U+FFFD.
std::u32string Decoded(absl::string_view text);
std::string Encoded(char32_t point);
std::string MadeUtf8(absl::string_view text);

// Whether a terminal would obey the character rather than show it: an escape, a line break, a
// change of direction.
bool IsControl(char32_t point);

// `text` with a space for each tab or line break, and U+FFFD for any other control character.
std::string Harmless(absl::string_view text);
// The same, but tabs and line breaks are kept.
std::string HarmlessLines(absl::string_view text);

// The columns that it takes in a terminal: two for 城, none for a combining accent.
int Width(char32_t point);
int Width(absl::string_view text);

// Lines no wider than `width`, broken at spaces where there are any.
std::vector<std::string> Wrapped(absl::string_view text, int width);

// "1,200", and "+1,200".
std::string Grouped(int64_t number);
std::string Signed(int64_t number);
// "1 entry", "2 entries".
std::string Counted(int64_t count, absl::string_view one, absl::string_view many);
// "#14".
std::string Numbered(int64_t entry);
// "#3, #7 to #12".
std::string Numbered(std::vector<int64_t> entries);

// Reads a number in any form that muster prints one: "1200", "+1,200", "#14".
std::optional<int64_t> ParseNumber(absl::string_view text);

// Whether two names are the same but for case, accents, spaces and punctuation.
bool SameName(absl::string_view a, absl::string_view b);
// The one of `known` that `typed` most likely meant, if any is close.
std::optional<std::string> NearMiss(absl::string_view typed, const std::vector<std::string>& known);

}  // namespace muster::cli
