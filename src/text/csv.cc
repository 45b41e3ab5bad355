#include "text/csv.h"

#include <csv.h>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace muster {

std::string CsvField(absl::string_view text) {
  const absl::string_view start = absl::StripLeadingAsciiWhitespace(text);
  const bool formula = !start.empty() && absl::StrContains("=+-@", start.front());
  std::string field = absl::StrCat(formula ? "'" : "", text);
  // Some spreadsheets split at semicolons too.
  if (field.find_first_of(",;\"\r\n") == std::string::npos) return field;
  std::string quoted(csv_write(nullptr, 0, field.data(), field.size()), '\0');
  csv_write(quoted.data(), quoted.size(), field.data(), field.size());
  return quoted;
}

}  // namespace muster
