#include "cli/parts/sheet.h"

#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "cli/files.h"
#include "cli/parts/orders.h"

namespace muster::cli {
namespace {

absl::StatusOr<std::vector<std::string>> WordsOf(absl::string_view line) {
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
  if (quote != 0) return BadUsage("a quote is never closed", "\"Crom's Horde\", in double quotes");
  return words;
}

// Nothing for a blank line or a comment.
absl::StatusOr<std::optional<v1::Submission>> ParseLine(absl::string_view line,
                                                        const std::string& seat) {
  ASSIGN_OR_RETURN(std::vector<std::string> words, WordsOf(line));
  if (words.size() >= 2 && words[0] == "muster" && words[1] == "do") {
    words.erase(words.begin(), words.begin() + 2);
  }
  if (words.empty()) return std::nullopt;
  SubmissionWords parsed{.order = {.seat = seat}};
  Syntax syntax("a sheet", "");
  parsed.Declare(syntax);
  RETURN_IF_ERROR(syntax.Parse(words));
  if (parsed.order.verb.empty() || syntax.wants_help()) return BadUsage("it is not a command");
  ASSIGN_OR_RETURN(v1::Submission submission, parsed.ToSubmission());
  return submission;
}

}  // namespace

std::string Sheet::Where(int line) const {
  return absl::StrCat(path_ == "-" ? "" : path_ + " ", "line ", line, ": ");
}

absl::StatusOr<Sheet> Sheet::Read(const std::string& path, const std::string& seat) {
  Sheet sheet;
  sheet.path_ = path;
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  int number = 0;
  // Some editors start a file with a byte order mark.
  for (const absl::string_view line : absl::StrSplit(absl::StripPrefix(text, "\uFEFF"), '\n')) {
    const absl::StatusOr<std::optional<v1::Submission>> parsed = ParseLine(line, seat);
    RETURN_IF_ERROR(Prefixed(sheet.Where(++number), parsed.status()));
    if (const std::optional<v1::Submission>& submission = *parsed) {
      sheet.submissions_.push_back(*submission);
      sheet.lines_.push_back(number);
    }
  }
  if (sheet.submissions_.empty()) return BadUsage(path + " holds no command");
  return sheet;
}

absl::Status Sheet::AtItsLine(const absl::Status& refusal) const {
  v1::Refusal detail = RefusalOf(refusal);
  for (size_t i = 0; i < lines_.size(); ++i) {
    absl::string_view sentence = detail.sentence();
    if (absl::ConsumePrefix(&sentence, absl::StrCat("command ", i + 1, ": "))) {
      detail.set_sentence(absl::StrCat(Where(lines_[i]), sentence));
      return Failure(refusal.code(), detail);
    }
  }
  return refusal;
}

}  // namespace muster::cli
