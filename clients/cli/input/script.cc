#include "cli/input/script.h"

#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "cli/args/shell_words.h"
#include "cli/input/order_builder.h"
#include "cli/input/upload.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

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

// By its name, or by a heading for its verbs before any line that is a command.
bool IsSpreadsheet(const v1::File& file) {
  if (absl::EndsWithIgnoreCase(file.name(), ".csv")) return true;
  constexpr size_t kTop = 4096;
  std::string top = absl::AsciiStrToLower(file.content().substr(0, kTop));
  std::erase_if(top, [](char letter) { return letter == '\0' || !absl::ascii_isascii(letter); });
  for (const absl::string_view line : absl::StrSplit(top, absl::ByAnyChar("\r\n"))) {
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

std::string Sheet::Where(int line) const {
  return absl::StrCat(path_ == "-" ? "" : path_ + " ", line_word_, " ", line, ": ");
}

absl::StatusOr<Sheet> Sheet::Read(const std::string& path, const std::string& seat,
                                  Client& client) {
  ASSIGN_OR_RETURN(const v1::File file, FileToSend(path));
  Sheet sheet;
  sheet.path_ = MadeUtf8(path);
  RETURN_IF_ERROR(IsSpreadsheet(file) ? sheet.ReadRows(file, seat, client)
                                      : sheet.ReadLines(file.content(), seat, client));
  return sheet;
}

absl::Status Sheet::ReadLines(const std::string& text, const std::string& seat, Client& client) {
  if (absl::StrContains(text, '\0')) {
    return BadUsage(path_ + " is not UTF-8 text", "saving it as UTF-8");
  }
  // Some editors start a file with a byte order mark.
  const std::string lines = absl::StrReplaceAll(absl::StripPrefix(text, "\uFEFF"),
                                                {{"\r\n", "\n"}, {"\r", "\n"}, {"\u00A0", " "}});
  absl::Status fault;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(lines, '\n')) {
    const absl::StatusOr<std::optional<v1::Submission>> parsed = ParseLine(line, seat);
    ++number;
    if (!parsed.ok()) {
      // The last is reported as the command's own failure.
      if (!fault.ok()) client.console().Report(fault);
      fault = Prefixed(Where(number), parsed.status());
    } else if (const std::optional<v1::Submission>& submission = *parsed) {
      submissions_.push_back(*submission);
      lines_.push_back(number);
    }
  }
  RETURN_IF_ERROR(fault);
  return submissions_.empty() ? BadUsage(path_ + " holds no command") : client.Open();
}

absl::Status Sheet::ReadRows(const v1::File& file, const std::string& seat, Client& client) {
  v1::ReadTurnSheetRequest request;
  *request.mutable_file() = file;
  request.set_seat(seat);
  RETURN_IF_ERROR(client.Open());
  ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ReadTurnSheetResponse>(request));
  line_word_ = "row";
  submissions_.assign(reply.submissions().begin(), reply.submissions().end());
  lines_.assign(reply.rows().begin(), reply.rows().end());
  return Heed(reply.findings(), client);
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
