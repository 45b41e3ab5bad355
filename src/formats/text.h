// Text files as editors save them.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster {

// Gives UTF-8 with "\n" line ends and no byte order mark, from UTF-8 or UTF-16. Anything else is
// refused by its line, since a guess at a code page would misspell names for good.
absl::StatusOr<std::string> DecodeText(absl::string_view bytes);

// The same for a kind of file that Windows programs save in their code page. What has no byte order
// mark and is not UTF-8 is read as Windows-1252, and `guessed` is then set, so that it can be said.
absl::StatusOr<std::string> DecodeWindowsText(absl::string_view bytes, bool& guessed);

}  // namespace muster
