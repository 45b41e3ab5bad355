#include "cli/output/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <numeric>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace muster::cli {
namespace {

constexpr char32_t kReplacement = U'\uFFFD';

const utf8proc_uint8_t* Utf8In(absl::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// What is left of a name when it is matched.
std::u32string LettersOf(absl::string_view name) {
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(Utf8In(name), std::ssize(name), &folded,
                   static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                                  UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(folded, &std::free);
  if (size <= 0) return {};
  std::u32string letters = Decoded({reinterpret_cast<char*>(folded), static_cast<size_t>(size)});
  std::erase_if(letters, [](char32_t point) {
    const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(point));
    return category != UTF8PROC_CATEGORY_ND &&
           (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_LO);
  });
  return letters;
}

size_t EditsBetween(const std::u32string& from, const std::u32string& to) {
  std::vector<size_t> above(to.size() + 1);
  std::iota(above.begin(), above.end(), 0);
  for (const char32_t letter : from) {
    std::vector<size_t> row = {above[0] + 1};
    for (size_t i = 0; i < to.size(); ++i) {
      row.push_back(std::min({above[i] + (letter == to[i] ? 0 : 1), above[i + 1] + 1, row[i] + 1}));
    }
    above = std::move(row);
  }
  return above.back();
}

// Adds a word to the last of `lines`, cutting it only if it is wider than a whole line.
void AddWord(absl::string_view word, int width, std::vector<std::string>& lines) {
  int used = Width(lines.back());
  for (const char32_t point : Decoded(word)) {
    if (used > 0 && used + Width(point) > width) {
      lines.emplace_back();
      used = 0;
    }
    lines.back() += Encoded(point);
    used += Width(point);
  }
}

}  // namespace

std::u32string Decoded(absl::string_view text) {
  std::u32string points;
  while (!text.empty()) {
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(Utf8In(text), std::ssize(text), &point);
    points += size > 0 ? static_cast<char32_t>(point) : kReplacement;
    text.remove_prefix(std::max<utf8proc_ssize_t>(size, 1));
  }
  return points;
}

std::string Encoded(char32_t point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
  return {bytes.begin(), bytes.begin() + size};
}

std::string MadeUtf8(absl::string_view text) {
  std::string valid;
  for (const char32_t point : Decoded(text)) valid += Encoded(point);
  return valid;
}

bool IsControl(char32_t point) {
  const bool ansi = point < 0x20 || (point >= 0x7F && point <= 0x9F);
  return ansi || (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

std::string HarmlessLines(absl::string_view text) {
  std::string harmless;
  for (const char32_t point : Decoded(absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}}))) {
    const bool obeyed = IsControl(point) && point != U'\n' && point != U'\t';
    harmless += Encoded(obeyed ? kReplacement : point);
  }
  return harmless;
}

std::string Harmless(absl::string_view text) {
  return absl::StrReplaceAll(HarmlessLines(text), {{"\n", " "}, {"\t", " "}});
}

int Width(char32_t point) { return utf8proc_charwidth(static_cast<utf8proc_int32_t>(point)); }

int Width(absl::string_view text) {
  int width = 0;
  for (const char32_t point : Decoded(text)) width += Width(point);
  return width;
}

std::vector<std::string> Wrapped(absl::string_view text, int width) {
  std::vector<std::string> lines(1);
  std::string gap;
  for (const absl::string_view word : absl::StrSplit(text, ' ')) {
    if (!word.empty()) {
      if (lines.back().empty() || Width(lines.back() + gap) + Width(word) <= width) {
        lines.back() += gap;
      } else {
        lines.emplace_back();
      }
      AddWord(word, width, lines);
      gap.clear();
    }
    gap += ' ';
  }
  return lines;
}

std::string Grouped(int64_t number) {
  std::string digits = absl::StrCat(number);
  const int first = number < 0 ? 1 : 0;
  for (auto comma = std::ssize(digits) - 3; comma > first; comma -= 3) digits.insert(comma, ",");
  return digits;
}

std::string Signed(int64_t number) { return (number > 0 ? "+" : "") + Grouped(number); }

std::string Counted(int64_t count, absl::string_view one, absl::string_view many) {
  return absl::StrCat(Grouped(count), " ", count == 1 ? one : many);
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

bool SameName(absl::string_view a, absl::string_view b) { return LettersOf(a) == LettersOf(b); }

std::optional<std::string> NearMiss(absl::string_view typed,
                                    const std::vector<std::string>& known) {
  const std::u32string letters = LettersOf(typed);
  size_t fewest = std::max<size_t>(2, letters.size() / 3) + 1;
  std::optional<std::string> nearest;
  for (const std::string& name : known) {
    if (const size_t edits = EditsBetween(letters, LettersOf(name)); edits < fewest) {
      fewest = edits;
      nearest = name;
    }
  }
  return nearest;
}

}  // namespace muster::cli
