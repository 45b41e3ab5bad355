#include "base/names.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace {

constexpr char32_t kNotUtf8 = 0xFFFFFFFF;

// Nearly every name is, and then needs no Unicode tables.
bool IsAscii(absl::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::u32string CodePoints(absl::string_view text) {
  if (IsAscii(text)) return {text.begin(), text.end()};
  std::u32string points;
  while (!text.empty()) {
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t used = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &point);
    points += used > 0 ? static_cast<char32_t>(point) : kNotUtf8;
    text.remove_prefix(used > 0 ? used : 1);
  }
  return points;
}

void AppendUtf8(char32_t point, std::string& text) {
  if (point < 0x80) return text.push_back(static_cast<char>(point));
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto used = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
  text.append(bytes.begin(), bytes.begin() + used);
}

// Control characters, and those that turn the direction of the text round them.
bool IsControl(char32_t point) {
  return point < 0x20 || (point >= 0x7F && point < 0xA0) || (point >= 0x2028 && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069);
}

bool IsLetterOrDigit(char32_t point) {
  if (point < 0x80) return absl::ascii_isalnum(static_cast<unsigned char>(point));
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(point));
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         category == UTF8PROC_CATEGORY_ND;
}

// In lower case and without accents. Empty if it is not UTF-8.
std::u32string Folded(absl::string_view name) {
  if (IsAscii(name)) return CodePoints(absl::AsciiStrToLower(name));
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                     UTF8PROC_STRIPMARK));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
  if (size <= 0) return {};
  return CodePoints({reinterpret_cast<const char*>(mapped), static_cast<size_t>(size)});
}

// What is left of a name when it is matched.
std::u32string Letters(absl::string_view name) {
  std::u32string letters = Folded(name);
  std::erase_if(letters, [](char32_t point) { return !IsLetterOrDigit(point); });
  return letters;
}

// Whether Letters(name) is `letters`, which nearly always shows at the first of them.
bool HasLetters(absl::string_view name, std::u32string_view letters) {
  if (!IsAscii(name)) return Letters(name) == letters;
  for (const unsigned char byte : name) {
    if (!absl::ascii_isalnum(byte)) continue;
    if (!letters.starts_with(static_cast<char32_t>(absl::ascii_tolower(byte)))) return false;
    letters.remove_prefix(1);
  }
  return letters.empty();
}

size_t EditDistance(const std::u32string& a, const std::u32string& b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char32_t letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
  }
  return row.back();
}

// A near miss if there is one, and otherwise what there is to choose from.
std::string Suggestion(const std::u32string& typed, const std::vector<Named>& known) {
  const size_t near = std::max<size_t>(typed.size() < 4 ? 1 : 2, typed.size() / 3);
  size_t best = near + 1;
  std::string suggestion;
  for (const Named& named : known) {
    for (const std::u32string& letters : {Letters(named.id), Letters(named.name)}) {
      if (letters.empty()) continue;
      const bool part = typed.size() >= 3 && letters.find(typed) != std::u32string::npos;
      const size_t distance = std::min(EditDistance(typed, letters), part ? near : best);
      if (distance < best) {
        best = distance;
        suggestion = named.id;
      }
    }
  }
  if (!suggestion.empty() || known.empty()) return suggestion;
  constexpr size_t kMostListed = 30;
  std::vector<std::string> ids;
  for (const Named& named : known) {
    if (ids.size() < kMostListed) ids.push_back(named.id);
  }
  return absl::StrCat("one of ", absl::StrJoin(ids, ", "),
                      ids.size() < known.size() ? ", ..." : "");
}

absl::Status CheckText(absl::string_view text, absl::string_view what, size_t limit,
                       std::u32string_view allowed) {
  if (text.size() > limit) {
    return Invalid("TOO_LONG", what, " is longer than ", Grouped(static_cast<int64_t>(limit)),
                   " bytes");
  }
  for (const char32_t point : CodePoints(text)) {
    if (point == kNotUtf8) return Invalid("BAD_TEXT", what, " is not valid UTF-8");
    if (IsControl(point) && allowed.find(point) == std::u32string_view::npos) {
      return Invalid("BAD_TEXT", what, " holds a control character (U+",
                     absl::Hex(static_cast<uint32_t>(point), absl::kZeroPad4), ")");
    }
  }
  return absl::OkStatus();
}

}  // namespace

std::string IdFrom(absl::string_view name) {
  std::string id;
  bool gap = false;
  for (const char32_t point : Folded(name)) {
    if (IsLetterOrDigit(point)) {
      if (gap && !id.empty()) id += '-';
      AppendUtf8(point, id);
      gap = false;
    } else if (point != U'\'' && point != U'’') {
      gap = true;
    }
  }
  return id;
}

std::string FreeId(const std::string& id, const std::function<bool(const std::string&)>& taken) {
  std::string free = id;
  for (int suffix = 2; taken(free); ++suffix) free = absl::StrCat(id, "-", suffix);
  return free;
}

bool SameName(absl::string_view a, absl::string_view b) { return HasLetters(a, Letters(b)); }

absl::StatusOr<std::string> MatchName(absl::string_view typed, const std::vector<Named>& known,
                                      absl::string_view kind) {
  for (const Named& named : known) {
    if (named.id == typed) return named.id;
  }
  const std::u32string letters = Letters(typed.substr(0, limits::kNameBytes));
  for (const auto member : {&Named::id, &Named::name}) {
    std::vector<std::string> matches;
    for (const Named& named : known) {
      if (!letters.empty() && HasLetters(named.*member, letters)) matches.push_back(named.id);
    }
    if (matches.size() == 1) return matches[0];
    if (matches.size() > 1) {
      return Invalid("AMBIGUOUS_NAME", "more than one ", kind, " is called ", Quoted(typed))
          .Try(Listed(matches, "or"));
    }
  }
  return Unknown("UNKNOWN_NAME", "there is no ", kind, " called ", Quoted(typed))
      .Try(Suggestion(letters, known));
}

absl::Status CheckName(absl::string_view name, absl::string_view what) {
  return CheckText(name, what, limits::kNameBytes, U"");
}

absl::Status CheckNote(absl::string_view note, absl::string_view what) {
  return CheckText(note, what, limits::kNoteBytes, U"\t\r\n");
}

std::string Quoted(absl::string_view text) {
  constexpr size_t kLongest = 60;
  const std::u32string points = CodePoints(text.substr(0, 4 * kLongest + 4));
  std::string quoted = "\"";
  for (const char32_t point : points.substr(0, kLongest)) {
    AppendUtf8(point == kNotUtf8 || IsControl(point) ? U'\uFFFD' : point, quoted);
  }
  return quoted + (points.size() > kLongest ? "...\"" : "\"");
}

}  // namespace muster
