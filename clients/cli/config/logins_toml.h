// A person's logins as the TOML of their config file.
#pragma once

#include <string>

#include "cli/config/logins.h"

namespace muster::cli {

// `path` only names the file in a failure.
absl::StatusOr<Config> ParseConfig(const std::string& text, const std::string& path);
std::string ConfigText(const Config& config);

}  // namespace muster::cli
