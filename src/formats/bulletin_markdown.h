// The Markdown that Discord and forums have in common.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace muster::markdown {

// Discord's limit. It is counted here in UTF-16 code units, the strictest way to count characters.
inline constexpr size_t kMessageLength = 2000;

// `text` on one line, such that it shows as written: it cannot format, link or mention anyone.
std::string Plain(absl::string_view text);

struct Section {
  std::string heading;
  std::vector<std::string> lines;
};

// A section with no lines is left out, a short one is kept whole, a heading stays with its first
// line, and only a line that would fill most of a message is broken.
std::vector<std::string> Messages(const std::string& title, const std::vector<Section>& sections);

}  // namespace muster::markdown
