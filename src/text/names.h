// Comparing names as people type them, and making ids from them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace muster {

// "Vardek Crom's Hörde" gives "vardek-croms-horde". Letters of any script are kept. It is empty if
// the name has no letter or digit.
std::string IdFrom(absl::string_view name);

// `id`, or the first of `id-2`, `id-3` and so on that is not taken.
std::string FreeId(const std::string& id, const std::function<bool(const std::string&)>& taken);

// The letters and digits of a name, in lower case and without accents.
std::string NameKey(absl::string_view name);

// Whether NameKey(name) is `key`. It is faster than making the key.
bool HasNameKey(absl::string_view name, absl::string_view key);

// Whether two names are the same but for case, accents, spaces and punctuation.
bool SameName(absl::string_view a, absl::string_view b);

// The index of the one of `known` that `typed` most likely meant, if any is close.
std::optional<size_t> IndexOfNearMiss(absl::string_view typed,
                                      const std::vector<std::string>& known);
std::optional<std::string> NearMiss(absl::string_view typed, const std::vector<std::string>& known);

}  // namespace muster
