#include "cli/input/file_answers.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "text/names.h"

namespace muster::cli {
namespace {

std::string OptionThatAnswers(v1::FileQuestionKind kind) {
  switch (kind) {
    case v1::FILE_QUESTION_KIND_COLUMN:
      return "--column";
    case v1::FILE_QUESTION_KIND_TERRAIN:
      return "--terrain";
    case v1::FILE_QUESTION_KIND_HOME:
      return "--home";
    default:
      return "--table";
  }
}

// A column with no answer is only left out, so it is asked about if that has caused a fault.
std::vector<const v1::FileQuestion*> OpenQuestions(const v1::Findings& findings) {
  std::vector<const v1::FileQuestion*> open;
  for (const v1::FileQuestion& question : findings.questions()) {
    const auto is_cause = [&](const v1::FileFault& fault) {
      if (fault.file() != question.file()) return false;
      if (question.kind() != v1::FILE_QUESTION_KIND_COLUMN) return fault.reason() == "UNANSWERED";
      return fault.reason() == "MISSING_COLUMN" || fault.reason() == "UNKNOWN_COLUMN";
    };
    if (question.answer().empty() && std::ranges::any_of(findings.faults(), is_cause))
      open.push_back(&question);
  }
  return open;
}

std::vector<std::string> AnswersTo(const v1::FileQuestion& question) {
  std::vector<std::string> answers;
  for (const v1::Argument& choice : question.choices()) answers.push_back(choice.key());
  return answers;
}

absl::StatusOr<std::string> AskOne(const v1::FileQuestion& question, Client& client) {
  const std::vector<std::string> answers = AnswersTo(question);
  client.out().PrintWrapped(question.file() + ": " + question.sentence());
  client.out().PrintHanging("  ", {absl::StrJoin(answers, ", "), Style::kDim});
  while (true) {
    ASSIGN_OR_RETURN(const std::string typed, client.console().Ask(">"));
    for (const std::string& answer : answers) {
      if (SameName(typed, answer)) return answer;
    }
    client.err().PrintWrapped("Type one of those.");
  }
}

}  // namespace

void FileAnswerOptions::DeclareColumns(ArgParser& parser) {
  parser.List("--column HEADING=FIELD", given_[v1::FILE_QUESTION_KIND_COLUMN],
              "Say what a column of a CSV holds, or none; may be repeated");
}

void FileAnswerOptions::DeclareMaps(ArgParser& parser) {
  parser.List("--terrain WORD=TERRAIN", given_[v1::FILE_QUESTION_KIND_TERRAIN],
              "Say what a word of a Text Mapper map means, or none; may be repeated");
  parser.List("--home SEAT=HEX", given_[v1::FILE_QUESTION_KIND_HOME],
              "Say which of its hexes is a country's home; may be repeated");
}

absl::StatusOr<Repeated<v1::FileAnswer>> FileAnswerOptions::For(const v1::File& file) const {
  Repeated<v1::FileAnswer> answers;
  for (const auto& [kind, words] : given_) {
    for (const std::string& word : words) {
      const size_t equals = word.rfind('=');
      if (equals == std::string::npos || equals == 0 || equals + 1 == word.size()) {
        return BadUsage(
            absl::StrCat(OptionThatAnswers(kind), " needs a name, = and its answer, and \"", word,
                         "\" is not that"),
            "--help");
      }
      v1::FileAnswer& answer = *answers.Add();
      answer.set_kind(kind);
      // With `FILE:` before it, a heading matches in that file alone.
      answer.set_subject(std::string(absl::StripPrefix(word.substr(0, equals), file.name() + ":")));
      answer.set_answer(word.substr(equals + 1));
    }
  }
  if (const auto typed = typed_.find(file.name()); typed != typed_.end())
    answers.Add(typed->second.begin(), typed->second.end());
  return answers;
}

absl::StatusOr<bool> FileAnswerOptions::Ask(const v1::Findings& findings, Client& client) {
  if (findings.faults().empty()) RETURN_IF_ERROR(CheckAllUsed(findings));
  const std::vector<const v1::FileQuestion*> open = OpenQuestions(findings);
  if (open.empty() || !client.console().interactive()) return false;
  // One answer may settle the rest.
  const v1::FileQuestion& question = *open.front();
  const auto is_same = [&](const v1::FileAnswer& answer) {
    return answer.kind() == question.kind() && answer.subject() == question.subject();
  };
  std::vector<v1::FileAnswer>& typed = typed_[question.file()];
  if (std::ranges::any_of(typed, is_same)) return false;
  v1::FileAnswer& answer = typed.emplace_back();
  answer.set_kind(question.kind());
  answer.set_subject(question.subject());
  ASSIGN_OR_RETURN(*answer.mutable_answer(), AskOne(question, client));
  return true;
}

// A misspelt heading or word would otherwise be passed over in silence.
absl::Status FileAnswerOptions::CheckAllUsed(const v1::Findings& findings) const {
  for (const auto& [kind, words] : given_) {
    for (const std::string& word : words) {
      const std::string subject = word.substr(0, word.rfind('='));
      const std::string answer = word.substr(word.rfind('=') + 1);
      const auto is_answered = [&, wanted = kind](const v1::FileQuestion& question) {
        if (question.kind() != wanted) return false;
        if (SameName(absl::StripPrefix(subject, question.file() + ":"), question.subject()))
          return true;
        // A column may be named by its letter, and a seat by its name.
        return wanted != v1::FILE_QUESTION_KIND_TERRAIN && question.answer() == answer;
      };
      if (std::ranges::any_of(findings.questions(), is_answered)) continue;
      return BadUsage(absl::StrCat(OptionThatAnswers(kind), " names \"", subject,
                                   "\", which nothing in the files needs an answer for"),
                      "again without it");
    }
  }
  return absl::OkStatus();
}

void PrintOpenQuestions(const v1::Findings& findings, Output& out) {
  const std::vector<const v1::FileQuestion*> open = OpenQuestions(findings);
  for (size_t i = 0; i < open.size(); ++i) {
    const v1::FileQuestion& question = *open[i];
    const std::string pair = question.kind() == v1::FILE_QUESTION_KIND_TABLE
                                 ? "ANSWER=" + question.file()
                                 : question.subject() + "=ANSWER";
    out.PrintWrapped(absl::StrCat(question.file(), ": ", question.sentence(), " Say with ",
                                  OptionThatAnswers(question.kind()), " \"", pair, "\"."));
    if (i + 1 < open.size() && AnswersTo(*open[i + 1]) == AnswersTo(question)) continue;
    out.PrintHanging("  ", "ANSWER is one of " + absl::StrJoin(AnswersTo(question), ", ") + ".");
  }
}

}  // namespace muster::cli
