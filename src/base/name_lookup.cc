#include "base/name_lookup.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"
#include "text/labels.h"
#include "text/unicode.h"

namespace muster {
namespace {

constexpr char32_t kNotUtf8 = 0xFFFFFFFF;

// A near miss if there is one, and otherwise what there is to choose from.
std::string Suggestion(absl::string_view typed, const std::vector<Named>& known) {
  if (known.empty()) return "";
  std::vector<std::string> spellings;
  for (const Named& named : known) spellings.insert(spellings.end(), {named.id, named.name});
  if (const auto near = IndexOfNearMiss(typed, spellings)) return known[*near / 2].id;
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
  if (std::ranges::all_of(text, [](char byte) { return absl::ascii_isprint(byte); }))
    return absl::OkStatus();
  for (const char32_t point : CodePoints(text, kNotUtf8)) {
    if (point == kNotUtf8) return Invalid("BAD_TEXT", what, " is not valid UTF-8");
    if (IsControl(point) && allowed.find(point) == std::u32string_view::npos) {
      return Invalid("BAD_TEXT", what, " holds a control character (U+",
                     absl::Hex(static_cast<uint32_t>(point), absl::kZeroPad4), ")");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> MatchName(absl::string_view typed, const std::vector<Named>& known,
                                      absl::string_view kind) {
  for (const Named& named : known) {
    if (named.id == typed) return named.id;
  }
  const std::string key = NameKey(typed.substr(0, limits::kNameBytes));
  for (const auto member : {&Named::id, &Named::name}) {
    std::vector<std::string> matches;
    for (const Named& named : known) {
      if (!key.empty() && HasNameKey(named.*member, key)) matches.push_back(named.id);
    }
    if (matches.size() == 1) return matches[0];
    if (matches.size() > 1) {
      return Invalid("AMBIGUOUS_NAME", "more than one ", kind, " is called ", Quoted(typed))
          .TryTyping(Listed(matches, "or"));
    }
  }
  return Unknown("UNKNOWN_NAME", "there is no ", kind, " called ", Quoted(typed))
      .TryTyping(Suggestion(key, known));
}

absl::Status WithIdInWords(const absl::Status& unmatched, const std::string& id) {
  // As in the id of a challenge, and that of a secret thing.
  const std::string word = absl::StrReplaceAll(id, {{":", "-"}, {"--", "-"}});
  if (IdFrom(word) != word || std::ranges::none_of(id, absl::ascii_isalpha)) return unmatched;
  v1::Refusal detail = DetailOf(unmatched);
  absl::StrReplaceAll({{Quoted(id), Quoted(KeyInWords(word))}}, detail.mutable_sentence());
  return Refusal(unmatched.code(), std::move(detail));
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
    quoted += ToUtf8(IsControl(point) ? kReplacementCharacter : point);
  }
  return quoted + (points.size() > kLongest ? "...\"" : "\"");
}

}  // namespace muster
