#include "base/file_report.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/arguments.h"
#include "muster/refusal.h"

namespace muster {
namespace {

std::string SafeToShow(const std::string& name) {
  return CheckName(name, "").ok() ? name : Quoted(name);
}

// A key or an id is typed in the file. A program is run only by those who have a terminal.
std::string HintForFile(const v1::Refusal& detail) {
  const std::string& hint = detail.hint();
  const bool runs_a_program = detail.hint_is_command() &&
                              (absl::StrContains(hint, "muster ") || absl::StrContains(hint, "--"));
  return hint.empty() || runs_a_program ? "" : "; try " + hint;
}

}  // namespace

std::string ColumnLetters(int index) {
  constexpr int kLetters = 26;
  std::string letters;
  for (int rest = index; rest >= 0; rest = rest / kLetters - 1) {
    letters.insert(letters.begin(), static_cast<char>('A' + rest % kLetters));
  }
  return letters;
}

std::string ColumnTitle(const Heading& heading) {
  const std::string letters = ColumnLetters(heading.index);
  if (heading.text.empty()) return "column " + letters;
  return absl::StrCat("column ", letters, " (", SafeToShow(heading.text), ")");
}

std::string AnswerTo(v1::FileQuestionKind kind, const std::string& subject,
                     const FileAnswers& answers) {
  const std::string key = NameKey(subject);
  const auto found = std::find_if(answers.rbegin(), answers.rend(), [&](const auto& answer) {
    return answer.kind() == kind && HasNameKey(answer.subject(), key);
  });
  return found == answers.rend() ? "" : found->answer();
}

FileReport::FileReport(const std::string& file, v1::Findings& findings)
    : file_(SafeToShow(file)), findings_(&findings) {}

void FileReport::AtLine(int line, const absl::Status& fault) {
  Add(line, 0, line > 0 ? absl::StrCat(" line ", line) : "", fault);
}

void FileReport::AtCell(int row, const Heading& heading, const absl::Status& fault) {
  Add(row, heading.index + 1,
      absl::StrCat(" row ", row, heading.index < 0 ? "" : ", " + ColumnTitle(heading)), fault);
}

void FileReport::Note(const std::string& words) {
  if (findings_->notes_size() >= kMostFaults) return;
  findings_->add_notes(absl::StrCat(file_, file_.empty() ? "" : ": ", words));
}

void FileReport::Ask(const FileQuestion& question) {
  if (findings_->questions_size() >= kMostFaults) return;
  v1::FileQuestion& asked = *findings_->add_questions();
  asked.set_file(file_);
  asked.set_kind(question.kind);
  asked.set_subject(question.subject);
  asked.set_sentence(question.sentence);
  asked.set_answer(question.answer);
  for (const Named& choice : question.choices) {
    if (asked.choices_size() == kMostFaults) break;
    *asked.add_choices() = MakeArgument(choice.id, choice.name);
  }
}

void FileReport::Add(int row, int column, const std::string& place, const absl::Status& fault) {
  if (full()) return;
  const v1::Refusal detail = DetailOf(fault);
  const std::string where(absl::StripLeadingAsciiWhitespace(file_ + place));
  auto& faults = *findings_->mutable_faults();
  v1::FileFault& added = *faults.Add();
  added.set_file(file_);
  added.set_row(row);
  added.set_column(column);
  added.set_reason(detail.reason());
  added.set_sentence(
      absl::StrCat(where, where.empty() ? "" : ": ", detail.sentence(), HintForFile(detail)));

  // Keep each file's faults together, in order of row and column.
  const auto mine = [&](const v1::FileFault& other) { return other.file() == file_; };
  const auto follows = [&](const v1::FileFault& other) {
    return !mine(other) || std::tuple(other.row(), other.column()) > std::tuple(row, column);
  };
  const int first =
      static_cast<int>(std::find_if(faults.begin(), faults.end(), mine) - faults.begin());
  for (int at = faults.size() - 1; at > first && follows(faults[at - 1]); --at) {
    faults.SwapElements(at, at - 1);
  }
  if (full())
    findings_->add_notes(absl::StrCat("Only the first ", kMostFaults, " faults are listed"));
}

}  // namespace muster
