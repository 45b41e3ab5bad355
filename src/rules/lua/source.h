// What can be told of a script from its text alone.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace muster::rules::lua {

struct Token {
  std::string text;  // A whole word or text, or one sign such as `==`.
  int line = 1;
  size_t offset = 0;
  bool is_name = false;  // A word that is no keyword.
};

// Without comments. It takes any bytes, even those that do not compile.
std::vector<Token> TokensOf(const std::string& source);
bool IsKeyword(const std::string& word);

// Adds each name that the script gives a value: a variable, a function, a parameter or a key.
void AddDefinedNames(const std::vector<Token>& tokens, std::set<std::string>& names);
// The first name that it reads as a variable, and that is not `known`. Null if there is none.
const Token* FindUnknownName(const std::vector<Token>& tokens, const std::set<std::string>& known);

// Advice for a common slip on a line that does not compile.
std::optional<std::string> SlipOn(const std::vector<Token>& tokens, int line,
                                  const std::string& complaint);

}  // namespace muster::rules::lua
