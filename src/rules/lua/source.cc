#include "rules/lua/source.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace muster::rules::lua {
namespace {

bool IsInWord(char letter) { return absl::ascii_isalnum(letter) || letter == '_'; }

// The length of `[[...]]` or `[==[...]==]` at the start of `rest`, or 0.
size_t LongBracketLength(absl::string_view rest) {
  const size_t second = rest.find_first_not_of('=', 1);
  if (!absl::StartsWith(rest, "[") || second == absl::string_view::npos || rest[second] != '[')
    return 0;
  const std::string closing = "]" + std::string(second - 1, '=') + "]";
  const size_t end = rest.find(closing);
  return end == absl::string_view::npos ? rest.size() : end + closing.size();
}

size_t TokenLength(absl::string_view rest) {
  const char first = rest.front();
  if (absl::StartsWith(rest, "--")) {
    const size_t bracket = LongBracketLength(rest.substr(2));
    return bracket > 0 ? 2 + bracket : std::min(rest.find('\n'), rest.size());
  }
  if (const size_t bracket = LongBracketLength(rest); bracket > 0) return bracket;
  size_t length = 1;
  if (first == '"' || first == '\'') {
    while (length < rest.size() && rest[length] != first) length += rest[length] == '\\' ? 2 : 1;
    return std::min(length + 1, rest.size());
  }
  const auto goes_on = [&](char next) {
    return IsInWord(next) || (absl::ascii_isdigit(first) && next == '.');
  };
  while (IsInWord(first) && length < rest.size() && goes_on(rest[length])) ++length;
  for (const char* sign : {"==", "~=", "<=", ">=", "!=", "+=", "-=", "..", "::", "&&", "||"}) {
    if (absl::StartsWith(rest, sign)) return 2;
  }
  return length;
}

const std::string& TextAt(const std::vector<Token>& tokens, size_t index) {
  static const auto* const none = new std::string;
  return index < tokens.size() ? tokens[index].text : *none;
}

}  // namespace

bool IsKeyword(const std::string& word) {
  static const auto* const keywords = new std::set<std::string>(
      absl::StrSplit("and break do else elseif end false for function goto if in local nil not or "
                     "repeat return then true until while",
                     ' '));
  return keywords->contains(word);
}

std::vector<Token> TokensOf(const std::string& source) {
  std::vector<Token> tokens;
  int line = 1;
  for (absl::string_view rest = source; !rest.empty();) {
    const std::string text(rest.substr(0, TokenLength(rest)));
    const bool is_name =
        IsInWord(text.front()) && !absl::ascii_isdigit(text.front()) && !IsKeyword(text);
    if (!absl::ascii_isspace(text.front()) && !text.starts_with("--"))
      tokens.push_back({text, line, source.size() - rest.size(), is_name});
    line += static_cast<int>(std::ranges::count(text, '\n'));
    rest.remove_prefix(text.size());
  }
  return tokens;
}

// It goes by lists of names with commas between, and by what stands before and after each list.
void AddDefinedNames(const std::vector<Token>& tokens, std::set<std::string>& names) {
  bool awaits_parameters = false;
  for (size_t first = 0; first < tokens.size(); ++first) {
    const std::string& before = TextAt(tokens, first - 1);
    const bool are_parameters = awaits_parameters && before == "(";
    awaits_parameters = tokens[first].text == "function" || (awaits_parameters && !are_parameters);
    if (!tokens[first].is_name) continue;
    size_t last = first;
    while (TextAt(tokens, last + 1) == "," && last + 2 < tokens.size() && tokens[last + 2].is_name)
      last += 2;
    const bool is_defined = are_parameters || TextAt(tokens, last + 1) == "=" ||
                            before == "local" || before == "for" || before == "function" ||
                            before == "::" || before == "<";
    for (size_t name = first; is_defined && name <= last; name += 2) {
      if (before != "<" || TextAt(tokens, name + 1) == ">") names.insert(tokens[name].text);
    }
    first = last;
  }
}

const Token* FindUnknownName(const std::vector<Token>& tokens, const std::set<std::string>& known) {
  for (size_t index = 0; index < tokens.size(); ++index) {
    const std::string& before = TextAt(tokens, index - 1);
    if (tokens[index].is_name && before != "." && before != ":" &&
        !known.contains(tokens[index].text))
      return &tokens[index];
  }
  return nullptr;
}

std::optional<std::string> SlipOn(const std::vector<Token>& tokens, int line,
                                  const std::string& complaint) {
  for (const Token& token : tokens) {
    if (token.line != line) continue;
    if (!absl::ascii_isascii(token.text.front()))
      return "Lua needs straight quotes, plain hyphens and plain spaces, and the line has some "
             "other sign";
    if (token.text == "!=") return "write ~= for \"is not\"";
    if (token.text == "+=" || token.text == "-=")
      return "Lua has no " + token.text + ", so write x = x + 1";
    if (token.text == "&&" || token.text == "||" || token.text == "!")
      return "write `and`, `or` or `not`";
  }
  if (absl::EndsWith(complaint, "near '#'")) return "a comment in Lua begins with --";
  if (absl::EndsWith(complaint, "near '='")) return complaint + ": to compare, write ==";
  return std::nullopt;
}

}  // namespace muster::rules::lua
