// Small pieces of English.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace muster {

// "1,200" and "+1,200".
std::string Grouped(int64_t number);
std::string Signed(int64_t number);

// "1st", "12th".
std::string Ordinal(int64_t number);

// "1 model", "2 models". Give `plural` if it is not `noun` and an s.
std::string Count(int64_t number, absl::string_view noun, absl::string_view plural = "");

// "a, b and c".
std::string Listed(const std::vector<std::string>& items, absl::string_view last = "and");

// "the Empire" gives "The Empire".
std::string Capitalised(absl::string_view text);

// "heavy-snow" gives "Heavy snow".
std::string Titled(absl::string_view id);

// Whether a name reads as a plural: "the Dwarves", "Knights of Bretonnia", but not "Chaos".
bool IsPlural(absl::string_view name);

// A name and what it does: "Chaos has its go", "the Dwarves have their go". `predicate` is written
// for the singular, begins with its verb, and may have another after "and". It must hold no name.
std::string WithVerb(absl::string_view name, absl::string_view predicate);

// "the Empire's", "Chaos's", "the Greenskins'".
std::string Possessive(absl::string_view name);

// "64 KiB" or "2,048 MiB", rounded down. Less than 1 KiB is given in bytes.
std::string InBinaryUnits(uint64_t bytes);

}  // namespace muster
