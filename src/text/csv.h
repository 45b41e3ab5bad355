// Writing CSV that is safe to open in a spreadsheet.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace muster {

// One field of text, quoted if it needs to be. Text that a spreadsheet would run as a formula gets
// a leading apostrophe. So would a negative number: write numbers without this.
std::string CsvField(absl::string_view text);

}  // namespace muster
