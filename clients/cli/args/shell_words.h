#pragma once

#include <string>
#include <vector>

#include "cli/errors.h"

namespace muster::cli {

// Quotes and backslashes work as in a shell, and a word that starts with # begins a comment.
absl::StatusOr<std::vector<std::string>> SplitShellWords(absl::string_view line);

}  // namespace muster::cli
