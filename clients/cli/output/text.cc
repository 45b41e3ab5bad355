#include "cli/output/text.h"

#include <utf8proc.h>

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "text/english.h"
#include "text/unicode.h"

namespace muster::cli {
namespace {

// Adds a word to the last of `lines`, cutting it only if it is wider than a whole line.
// `used` is the width of the last line.
void AddWord(absl::string_view word, int width, std::vector<std::string>& lines, int& used) {
  for (const char32_t point : CodePoints(word)) {
    if (used > 0 && used + Width(point) > width) {
      lines.emplace_back();
      used = 0;
    }
    lines.back() += ToUtf8(point);
    used += Width(point);
  }
}

}  // namespace

std::string StripControlsKeepingLines(absl::string_view text) {
  std::string stripped;
  for (const char32_t point :
       CodePoints(absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}}))) {
    const bool obeyed = IsControl(point) && point != U'\n' && point != U'\t';
    stripped += ToUtf8(obeyed ? kReplacementCharacter : point);
  }
  return stripped;
}

std::string StripControls(absl::string_view text) {
  return absl::StrReplaceAll(StripControlsKeepingLines(text), {{"\n", " "}, {"\t", " "}});
}

int Width(char32_t point) { return utf8proc_charwidth(static_cast<utf8proc_int32_t>(point)); }

int Width(absl::string_view text) {
  int width = 0;
  for (const char32_t point : CodePoints(text)) width += Width(point);
  return width;
}

std::vector<std::string> Wrapped(absl::string_view text, int width) {
  std::vector<std::string> lines(1);
  std::string gap;
  int used = 0;
  for (const absl::string_view word : absl::StrSplit(text, ' ')) {
    if (!word.empty()) {
      if (lines.back().empty() || used + Width(gap) + Width(word) <= width) {
        lines.back() += gap;
        used += Width(gap);
      } else {
        lines.emplace_back();
        used = 0;
      }
      AddWord(word, width, lines, used);
      gap.clear();
    }
    gap += ' ';
  }
  return lines;
}

std::string Numbered(int64_t entry) { return absl::StrCat("#", entry); }

std::string Numbered(std::vector<int64_t> entries) {
  std::ranges::sort(entries);
  std::vector<std::string> runs;
  for (size_t first = 0, last = 0; first < entries.size(); first = ++last) {
    while (last + 1 < entries.size() && entries[last + 1] == entries[last] + 1) ++last;
    runs.push_back(Numbered(entries[first]));
    if (last > first) runs.back() += (last > first + 1 ? " to " : ", ") + Numbered(entries[last]);
  }
  return absl::StrJoin(runs, ", ");
}

std::optional<int64_t> ParseNumber(absl::string_view text) {
  text = absl::StripPrefix(text, "#");
  int64_t number = 0;
  if (!absl::SimpleAtoi(absl::StrReplaceAll(text, {{",", ""}}), &number)) return std::nullopt;
  // A comma anywhere but between thousands is a slip, or a decimal comma.
  const bool has_commas = text.find(',') != absl::string_view::npos;
  if (has_commas && absl::StripPrefix(text, "+") != Grouped(number)) return std::nullopt;
  return number;
}

}  // namespace muster::cli
