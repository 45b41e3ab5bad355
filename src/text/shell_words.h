// Splitting a line into words as a shell does.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster {

// Quotes and backslashes work as in a shell, and a word that starts with # begins a comment.
absl::StatusOr<std::vector<std::string>> SplitShellWords(absl::string_view line);

}  // namespace muster
