// A map in Text Mapper's format. Each hex has a line: `0102 light-green hill "Old Barrow"`.
// Its hexes are laid out as Muster's are, with the even columns half a hex lower.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/file_report.h"

namespace muster {

struct MappedHex {
  int line = 0;
  std::string id;
  std::vector<std::string> words;  // In the order in which they are drawn, the topmost last.
  std::string label;
};

// Whether some line is that of a hex, and none is a row of a CSV.
bool IsTextMapper(absl::string_view text);

// Takes UTF-8. It follows no `include`, and notes what else it leaves out.
std::vector<MappedHex> ReadTextMapper(absl::string_view text, FileReport& report);

}  // namespace muster
