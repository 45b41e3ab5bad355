// Text files as editors save them.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster {

// Gives UTF-8 with "\n" line ends and no byte order mark, from UTF-8 or UTF-16. Anything else is
// refused by its line, since a guess at a code page would misspell names for good.
absl::StatusOr<std::string> DecodeText(absl::string_view bytes);

}  // namespace muster
