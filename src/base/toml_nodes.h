// Parsing TOML, and looking up its keys as leniently as names are matched elsewhere.
#pragma once

#include <toml++/toml.h>

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster {

// From a file as it was saved. A refusal names the line.
absl::StatusOr<toml::table> ParseToml(absl::string_view bytes);

// "a table", "a whole number".
std::string KindOf(const toml::node& node);

// A string, whole number or flag as text. It is empty for anything else.
std::string TextOf(const toml::node& node);

// The value under a key, whatever its case and hyphens, or null.
const toml::node* FindKey(const toml::table& table, absl::string_view name);

// One step down a setting's path, by a key or by a row's number or id, or null.
const toml::node* FindChild(const toml::node& node, absl::string_view name);

}  // namespace muster
