// An army list as text, from any of the common builders or typed by hand. They all give each unit
// a line with its points, under headings, and put its options after it.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "formats/rosters/selection.h"

namespace muster {

// Takes UTF-8. The tree is empty if no line has a unit with points.
absl::StatusOr<SelectionTree> ReadTextList(const std::string& text);

}  // namespace muster
