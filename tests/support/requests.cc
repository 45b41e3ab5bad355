#include "support/requests.h"

#include <ostream>

#include "absl/strings/str_split.h"
#include "muster/refusal.h"

namespace muster::test {

Lines WordsOf(const std::string& line) {
  Lines words(1);
  bool quoted = false;
  for (const char letter : line) {
    if (letter == '\'') {
      quoted = !quoted;
    } else if (letter == ' ' && !quoted) {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  std::erase(words, "");
  return words;
}

Arguments ArgumentsFrom(const std::string& line) {
  Arguments arguments;
  for (const std::string& word : WordsOf(line)) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(word, absl::MaxSplits('=', 1));
    *arguments.Add() = MakeArgument(parts.first, parts.second);
  }
  return arguments;
}

std::string MemberOf(const std::string& who) { return WordsOf(who).at(0); }

v1::Order OrderFrom(const std::string& who, const std::string& line) {
  v1::Order order;
  order.set_verb(line.substr(0, line.find(' ')));
  *order.mutable_arguments() = ArgumentsFrom(line.substr(order.verb().size()));
  if (const Lines words = WordsOf(who); words.size() > 1) order.set_seat(words.back());
  return order;
}

Answer AnswerOf(const absl::Status& status) {
  if (status.ok()) return {};
  const v1::Refusal detail = DetailOf(status);
  return {detail.reason(), detail.sentence(), detail.rule(), detail.hint(), detail.field()};
}

void Require(const Answer& answer, const std::string& request) {
  if (answer == "OK") return;
  throw std::runtime_error(absl::StrCat(request, ": ", answer.reason, ": ", answer.sentence));
}

std::ostream& operator<<(std::ostream& out, const Answer& answer) {
  return out << answer.reason << " (" << answer.sentence << ")";
}

}  // namespace muster::test
