#include "cli/input/script.h"

#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "cli/input/files.h"
#include "cli/input/order_builder.h"
#include "cli/output/findings.h"
#include "text/names.h"
#include "text/shell_words.h"

namespace muster::cli {
namespace {

// Nothing for a blank line or a comment.
absl::StatusOr<std::optional<v1::Submission>> ParseLine(absl::string_view line,
                                                        const std::string& seat) {
  ASSIGN_OR_RETURN(std::vector<std::string> words, SplitShellWords(line));
  if (words.size() >= 2 && words[0] == "muster" && words[1] == "do") {
    words.erase(words.begin(), words.begin() + 2);
  }
  if (words.empty()) return std::nullopt;
  SubmissionArgs parsed{.order = {.seat = seat}};
  ArgParser parser("a script", "");
  parsed.Declare(parser);
  RETURN_IF_ERROR(parser.Parse(words));
  if (parsed.order.verb.empty() || parser.wants_help()) return BadUsage("it is not a command");
  ASSIGN_OR_RETURN(v1::Submission submission, parsed.ToSubmission());
  return submission;
}

// Whether it has a heading for verbs before any line that is a command.
bool HasTurnSheetHeadings(absl::string_view text) {
  constexpr size_t kTop = 4096;
  for (const absl::string_view line : absl::StrSplit(text.substr(0, kTop), '\n')) {
    if (absl::StartsWith(line, "#")) continue;
    if (absl::StrContains(line, " --")) return false;
    const std::vector<absl::string_view> cells = absl::StrSplit(line, absl::ByAnyChar(",;\t"));
    for (const absl::string_view cell : cells) {
      for (const char* heading : {"verb", "action", "command", "order"}) {
        if (cells.size() > 1 && SameName(cell, heading)) return true;
      }
    }
  }
  return false;
}

}  // namespace

std::string Script::Where(int line) const {
  return absl::StrCat(file_name_ == kStandardInput ? "" : file_name_ + " ", line_word_, " ", line,
                      ": ");
}

absl::StatusOr<Script> Script::Read(const v1::File& file, const std::string& seat,
                                    FileAnswerOptions& answers, Client& client) {
  Script script;
  script.file_name_ = file.name();
  if (absl::EndsWithIgnoreCase(file.name(), ".csv")) {
    RETURN_IF_ERROR(script.ReadRows(file, seat, answers, client));
    return script;
  }
  ASSIGN_OR_RETURN(const std::string text, DecodeFile(file));
  RETURN_IF_ERROR(HasTurnSheetHeadings(text) ? script.ReadRows(file, seat, answers, client)
                                             : script.ReadLines(text, seat, client));
  return script;
}

absl::Status Script::ReadLines(const std::string& text, const std::string& seat, Client& client) {
  const std::string lines = absl::StrReplaceAll(text, {{"\u00A0", " "}});
  absl::Status fault;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(lines, '\n')) {
    const absl::StatusOr<std::optional<v1::Submission>> parsed = ParseLine(line, seat);
    ++number;
    if (!parsed.ok()) {
      // The last is reported as the command's own failure.
      if (!fault.ok()) client.console().PrintError(fault);
      fault = Refusal(parsed.status()).Prefix(Where(number));
    } else if (const std::optional<v1::Submission>& submission = *parsed) {
      submissions_.push_back(*submission);
      lines_.push_back(number);
    }
  }
  RETURN_IF_ERROR(fault);
  return submissions_.empty() ? BadUsage(file_name_ + " holds no command") : client.Open();
}

absl::Status Script::ReadRows(const v1::File& file, const std::string& seat,
                              FileAnswerOptions& answers, Client& client) {
  v1::ReadTurnSheetRequest request;
  *request.mutable_file() = file;
  request.set_seat(seat);
  RETURN_IF_ERROR(client.Open());
  v1::ReadTurnSheetResponse reply;
  for (bool again = true; again;) {
    ASSIGN_OR_RETURN(*request.mutable_answers(), answers.For(file));
    ASSIGN_OR_RETURN(reply, client.Call<v1::ReadTurnSheetResponse>(request));
    ASSIGN_OR_RETURN(again, answers.Ask(reply.findings(), client));
  }
  line_word_ = "row";
  submissions_.assign(reply.submissions().begin(), reply.submissions().end());
  lines_.assign(reply.rows().begin(), reply.rows().end());
  return ReportFindings(reply.findings(), client);
}

absl::Status Script::WithLineNumber(const absl::Status& refusal) const {
  v1::Refusal detail = DetailOf(refusal);
  for (size_t i = 0; i < lines_.size(); ++i) {
    absl::string_view sentence = detail.sentence();
    if (absl::ConsumePrefix(&sentence, absl::StrCat("command ", i + 1, ": "))) {
      detail.set_sentence(absl::StrCat(Where(lines_[i]), sentence));
      return Refusal(refusal.code(), detail);
    }
  }
  return refusal;
}

}  // namespace muster::cli
