// What passes between muster and the completion scripts beside this file.
//
// At a Tab, a script runs `muster __complete SHELL LINE [TAIL]`, with the line as far as the
// cursor. The first line of the answer is `files`, `stems` (which want no space after them) or
// `words`, and each further line is one candidate.
#pragma once

#include <string>
#include <vector>

#include "cli/output/console.h"

namespace muster::cli::completion {

inline constexpr char kRequest[] = "__complete";

absl::string_view ScriptFor(const std::string& shell);

// `request` is what follows `kRequest`. It is silent about a server that is unreachable or slow.
absl::Status PrintCandidates(const std::vector<std::string>& request, Console& console);

}  // namespace muster::cli::completion
