#include "rules/club/scripted/sentence.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "rules/lua/limits.h"
#include "rules/lua/source.h"
#include "text/english.h"

namespace muster::rules::club {
namespace {

bool IsWord(const std::string& name) {
  return !name.empty() && !absl::ascii_isdigit(name.front()) &&
         std::ranges::all_of(
             name, [](char letter) { return absl::ascii_isalnum(letter) || letter == '_'; });
}

}  // namespace

bool IsLuaName(const std::string& name) { return IsWord(name) && !lua::IsKeyword(name); }

absl::Status CheckSentenceText(const std::string& text) {
  if (text.size() > lua::kLongestText)
    return Invalid("TOO_LONG", "a sentence is at most ", Grouped(lua::kLongestText), " bytes");
  if (text.find_first_of("\r\n\t") != std::string::npos)
    return Invalid("BAD_TEXT", "a sentence is one line");
  return CheckNote(text, "a sentence");
}

absl::StatusOr<std::vector<SentencePart>> ParseSentence(const std::string& text) {
  RETURN_IF_ERROR(CheckSentenceText(text));
  std::vector<SentencePart> parts;
  const auto add = [&](char letter) {
    if (parts.empty() || !parts.back().path.empty()) parts.emplace_back();
    parts.back().words += letter;
  };
  for (absl::string_view rest = text; !rest.empty();) {
    const char next = rest.front();
    if (absl::ConsumePrefix(&rest, "{{") || absl::ConsumePrefix(&rest, "}}")) {
      add(next);
    } else if (next != '{' && next != '}') {
      add(next);
      rest.remove_prefix(1);
    } else {
      const size_t end = rest.find('}');
      if (end == 0 || end == absl::string_view::npos)
        return Invalid("BAD_SENTENCE", "the sentence has a ", std::string(1, next),
                       " with no partner");
      std::vector<std::string> path =
          absl::StrSplit(absl::StripAsciiWhitespace(rest.substr(1, end - 1)), '.');
      if (!std::ranges::all_of(path, IsWord)) {
        return Invalid("BAD_SENTENCE", Quoted(rest.substr(0, end + 1)),
                       " must be only a name, such as {me} or {me.gold}");
      }
      parts.push_back({.path = std::move(path)});
      rest.remove_prefix(end + 1);
    }
  }
  return parts;
}

}  // namespace muster::rules::club
