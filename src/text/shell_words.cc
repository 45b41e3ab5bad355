#include "text/shell_words.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "muster/refusal.h"

namespace muster {

absl::StatusOr<std::vector<std::string>> SplitShellWords(absl::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    if (quote == 0 && absl::ascii_isspace(letter)) {
      in_word = false;
      continue;
    }
    if (!in_word && letter == '#') break;
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (letter == '\\' && quote != '\'' && i + 1 < line.size()) {
      words.back() += line[++i];
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (quote != 0 && letter == quote) {
      quote = 0;
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0)
    return Invalid("BAD_USAGE", "a quote is never closed")
        .Try("\"Crom's Horde\", in double quotes");
  return words;
}

}  // namespace muster
