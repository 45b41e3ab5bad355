// What people type in a cell, and what spreadsheets make of it.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/descriptor.h"
#include "text/names.h"

namespace muster {

// On one line, with single plain spaces, none at either end, and accents composed.
std::string Tidied(absl::string_view text);

// Takes 1000, 1,000, 1.000, 1 000, 1'000, 1000.0, 1E+03 and 1000 pts. Every number that Muster
// keeps is whole, so a point before three digits can only separate thousands.
absl::StatusOr<int64_t> WholeNumberIn(const std::string& cell);

// The same, but it may have a fraction, as the cost of a unit may: 162.5 or 162,5.
absl::StatusOr<double> NumberIn(const std::string& cell);

// Whether a label is that of a sum: "Total", "Sub-total", "Total points", "Core total".
bool IsTotalLabel(absl::string_view label);
// "Points left", "Remaining", "Limit".
bool IsRemainderLabel(absl::string_view label);

// Whether one of the words of `text`, in lower case, is among `words`.
bool HasWord(absl::string_view text, const std::set<std::string>& words);

// A cell as SetArguments takes it for `field`: plain digits, true or false, or tidied text. A blank
// cell stays blank.
absl::StatusOr<std::string> ValueIn(const std::string& cell,
                                    const google::protobuf::FieldDescriptor& field);

// A name for what has only an id: `orc-boyz` gives "Orc boyz". Any other text is its own name.
std::string NameFrom(const std::string& text);

// A setting's value as a field of a CSV. A whole number stays a number.
std::string CsvCell(absl::string_view text);

}  // namespace muster
