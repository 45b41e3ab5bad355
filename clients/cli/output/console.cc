#include "cli/output/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "cli/files.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

constexpr int kEndless = 1 << 24;
constexpr int kUsualColumns = 80;
constexpr int kFewestColumns = 40;

int ColumnsOf(std::FILE* terminal) {
  winsize size{};
  if (ioctl(fileno(terminal), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return kUsualColumns;
  return std::max<int>(size.ws_col, kFewestColumns);
}

}  // namespace

std::string Environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets one.
  return value == nullptr ? "" : value;
}

std::string Cause(const v1::Refusal& refusal) {
  const std::string rule = refusal.rule().empty() ? "" : " (" + refusal.rule() + ")";
  return absl::StrCat(absl::StripSuffix(refusal.sentence(), "."), rule);
}

Output::Output(std::FILE* file)
    : file_(file),
      terminal_(isatty(fileno(file)) == 1),
      colour_(terminal_ && Environment("NO_COLOR").empty() && Environment("TERM") != "dumb"),
      width_(terminal_ ? ColumnsOf(file) : kEndless) {}

void Output::Begin(const Line& line) {
  std::string text;
  for (const Span& span : line) {
    if (colour_ && span.ink != Ink::kPlain && !span.text.empty()) {
      absl::StrAppend(&text, "\x1b[", static_cast<int>(span.ink), "m", Harmless(span.text),
                      "\x1b[0m");
    } else {
      text += Harmless(span.text);
    }
  }
  Write(text);
}

void Output::Print(const Line& line) {
  Begin(line);
  Write("\n");
}

void Output::Hang(const Span& lead, const Span& body) {
  const int indent = Width(Harmless(lead.text));
  const int room = std::max(width_ - indent, kFewestColumns / 2);
  Span margin = lead;
  const std::string text = HarmlessLines(absl::StripTrailingAsciiWhitespace(body.text));
  for (const absl::string_view paragraph : absl::StrSplit(text, '\n')) {
    for (const std::string& line : Wrapped(Harmless(paragraph), room)) {
      Print({margin, {line, body.ink}});
      margin = std::string(indent, ' ');
    }
  }
}

void Output::Progress(const std::string& words) {
  if (!colour_) return;
  Begin({{words, Ink::kDim}});
  showing_progress_ = !words.empty();
}

void Output::Document(absl::string_view text) { Write(HarmlessLines(text)); }

void Output::Write(absl::string_view bytes) {
  if (std::exchange(showing_progress_, false)) Write("\r\x1b[K");
  used_ = true;
  std::fwrite(bytes.data(), 1, bytes.size(), file_);
  // Whole lines go at once, so that the two streams stay in order when they share a file.
  if (terminal_ || absl::EndsWith(bytes, "\n")) std::fflush(file_);
  if (error_ == 0 && std::ferror(file_) != 0) error_ = errno;
}

absl::Status Output::Flush() {
  if (std::fflush(file_) != 0 && error_ == 0) error_ = errno;
  if (error_ == 0) return absl::OkStatus();
  errno = error_;
  return FileTrouble("write", "the output");
}

Console::Console() : interactive_(out_.is_terminal() && isatty(STDIN_FILENO) == 1) {}

absl::StatusOr<std::string> Console::Ask(const std::string& prompt) {
  out_.Begin({{prompt, Ink::kBold}, " "});
  std::string answer;
  if (!std::getline(std::cin, answer)) {
    out_.Gap();
    return Cancelled();
  }
  return MadeUtf8(absl::StripAsciiWhitespace(answer));
}

absl::StatusOr<bool> Console::AskWhether(const std::string& question) {
  ASSIGN_OR_RETURN(const std::string answer, Ask(question + " [y/N]"));
  return SameName(answer, "y") || SameName(answer, "yes");
}

absl::Status Console::Confirm(const std::string& question) {
  ASSIGN_OR_RETURN(const bool yes, AskWhether(question));
  return yes ? absl::OkStatus() : Cancelled();
}

void Console::Report(const absl::Status& failure) {
  const v1::Refusal refusal = RefusalOf(failure);
  err_.Hang({HeadingFor(failure) + ": ", Ink::kRed}, Cause(refusal) + ".");
  if (!refusal.hint().empty()) err_.Print({{"Try: ", Ink::kBold}, refusal.hint()});
}

}  // namespace muster::cli
