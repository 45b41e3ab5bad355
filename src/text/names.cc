#include "text/names.h"

#include <utf8proc.h>

#include <algorithm>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "text/unicode.h"

namespace muster {
namespace {

bool IsLetterOrDigit(char32_t point) {
  if (point < 0x80) return absl::ascii_isalnum(static_cast<unsigned char>(point));
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(point));
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         category == UTF8PROC_CATEGORY_ND;
}

// In lower case and without accents. Empty if it is not valid UTF-8.
std::u32string Folded(absl::string_view name) {
  if (ValidUtf8(name) != name) return {};
  return CodePoints(Normalised(name, NormalForm::kFolded));
}

// To swap two neighbouring letters is one edit.
size_t EditDistance(const std::u32string& a, const std::u32string& b) {
  std::vector<size_t> earlier(b.size() + 1);
  std::vector<size_t> last(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    earlier.swap(last);
    last.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), last[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], earlier[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string IdFrom(absl::string_view name) {
  std::string id;
  bool gap = false;
  const auto add = [&](char32_t point) {
    if (IsLetterOrDigit(point)) {
      if (gap && !id.empty()) id += '-';
      point < 0x80 ? id += static_cast<char>(point) : id += ToUtf8(point);
      gap = false;
    } else if (point != U'\'' && point != U'’') {
      gap = true;
    }
  };
  // Nearly every name is ASCII, which needs no Unicode tables.
  if (IsAscii(name)) {
    for (const unsigned char byte : name) add(absl::ascii_tolower(byte));
  } else {
    std::ranges::for_each(Folded(name), add);
  }
  return id;
}

std::string FreeId(const std::string& id, const std::function<bool(const std::string&)>& taken) {
  std::string free = id;
  for (int suffix = 2; taken(free); ++suffix) free = absl::StrCat(id, "-", suffix);
  return free;
}

std::string NameKey(absl::string_view name) {
  std::string key = IsAscii(name) ? absl::AsciiStrToLower(name) : IdFrom(name);
  std::erase_if(key, [](unsigned char byte) { return byte < 0x80 && !absl::ascii_isalnum(byte); });
  return key;
}

bool HasNameKey(absl::string_view name, absl::string_view key) {
  if (!IsAscii(name)) return NameKey(name) == key;
  for (const unsigned char byte : name) {
    if (!absl::ascii_isalnum(byte)) continue;
    if (key.empty() || key.front() != absl::ascii_tolower(byte)) return false;
    key.remove_prefix(1);
  }
  return key.empty();
}

bool SameName(absl::string_view a, absl::string_view b) { return HasNameKey(a, NameKey(b)); }

std::optional<size_t> IndexOfNearMiss(absl::string_view typed,
                                      const std::vector<std::string>& known) {
  const std::u32string wanted = CodePoints(NameKey(typed));
  // Two edits turn most short words into others: `roll` into `hold`.
  const size_t most_edits = wanted.size() < 6 ? 1 : std::max<size_t>(2, wanted.size() / 4);
  size_t fewest = most_edits + 1;
  std::optional<size_t> nearest;
  std::optional<size_t> partly_typed;
  for (size_t i = 0; i < known.size(); ++i) {
    const std::u32string letters = CodePoints(NameKey(known[i]));
    if (letters.empty()) continue;
    if (const size_t edits = EditDistance(wanted, letters); edits < fewest) {
      fewest = edits;
      nearest = i;
    }
    // Failing that, part of a name counts as close, however much is left out.
    if (!partly_typed && wanted.size() >= 3 && letters.find(wanted) != std::u32string::npos)
      partly_typed = i;
  }
  return nearest ? nearest : partly_typed;
}

std::optional<std::string> NearMiss(absl::string_view typed,
                                    const std::vector<std::string>& known) {
  const std::optional<size_t> index = IndexOfNearMiss(typed, known);
  return index ? std::optional(known[*index]) : std::nullopt;
}

}  // namespace muster
