#include "cli/output/console.h"

#include <sys/ioctl.h>
#include <sys/stat.h>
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
#include "cli/output/text.h"
#include "io/files.h"
#include "text/names.h"
#include "text/unicode.h"

namespace muster::cli {
namespace {

constexpr int kUnlimitedWidth = 1 << 24;
constexpr int kUsualColumns = 80;
constexpr int kFewestColumns = 40;

int ColumnsOf(std::FILE* terminal) {
  winsize size{};
  if (ioctl(fileno(terminal), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return kUsualColumns;
  return std::max<int>(size.ws_col, kFewestColumns);
}

// How to do here what the server's hint puts in words that suit any client.
const char* OptionFor(const std::string& reason) {
  if (reason == "AMBIGUOUS_ENCODING") return " (--encoding NAME)";
  if (reason == "HONOURS_LOST")
    return " (units.N.was=UNIT or drop_honours=true; in roster import, --set N.was=UNIT or "
           "--drop-honours)";
  return "";
}

}  // namespace

std::string GetEnv(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets one.
  return value == nullptr ? "" : value;
}

std::string CauseText(const v1::Refusal& refusal) {
  const std::string rule = refusal.rule().empty() ? "" : " (" + refusal.rule() + ")";
  return absl::StrCat(absl::StripSuffix(refusal.sentence(), "."), rule);
}

Output::Output(std::FILE* file)
    : file_(file),
      terminal_(isatty(fileno(file)) == 1),
      colour_(terminal_ && GetEnv("NO_COLOR").empty() && GetEnv("TERM") != "dumb"),
      width_(terminal_ ? ColumnsOf(file) : kUnlimitedWidth) {}

void Output::PrintPartial(const Line& line) {
  std::string text;
  for (const Span& span : line) {
    if (colour_ && span.style != Style::kPlain && !span.text.empty()) {
      absl::StrAppend(&text, "\x1b[", static_cast<int>(span.style), "m", StripControls(span.text),
                      "\x1b[0m");
    } else {
      text += StripControls(span.text);
    }
  }
  Write(text);
}

void Output::Print(const Line& line) {
  PrintPartial(line);
  Write("\n");
}

void Output::PrintHanging(const Span& lead, const Span& body) {
  const int indent = Width(StripControls(lead.text));
  const int room = std::max(width_ - indent, kFewestColumns / 2);
  Span margin = lead;
  const std::string text = StripControlsKeepingLines(absl::StripTrailingAsciiWhitespace(body.text));
  for (const absl::string_view paragraph : absl::StrSplit(text, '\n')) {
    for (const std::string& line : Wrapped(StripControls(paragraph), room)) {
      Print({margin, {line, body.style}});
      margin = std::string(indent, ' ');
    }
  }
}

void Output::Progress(const std::string& words) {
  if (!colour_) return;
  PrintPartial({{words, Style::kDim}});
  showing_progress_ = !words.empty();
}

void Output::PrintDocument(absl::string_view text) { Write(StripControlsKeepingLines(text)); }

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
  return FileError("write", "the output", error_);
}

absl::Status Output::MakePrivate() {
  const int file = fileno(file_);
  struct stat about{};
  if (fstat(file, &about) != 0 || !S_ISREG(about.st_mode) ||
      (about.st_mode & (S_IRWXG | S_IRWXO)) == 0 || fchmod(file, S_IRUSR | S_IWUSR) == 0) {
    return absl::OkStatus();
  }
  return OrTry(FileError("keep other users from reading", "the output"), "-o FILE");
}

Console::Console() : interactive_(out_.is_terminal() && isatty(STDIN_FILENO) == 1) {}

absl::StatusOr<std::string> Console::Ask(const std::string& prompt) {
  out_.PrintPartial({{prompt, Style::kBold}, " "});
  std::string answer;
  if (!std::getline(std::cin, answer)) {
    out_.PrintBlankLine();
    return Cancelled();
  }
  return ValidUtf8(absl::StripAsciiWhitespace(answer));
}

absl::StatusOr<bool> Console::AskWhether(const std::string& question) {
  ASSIGN_OR_RETURN(const std::string answer, Ask(question + " [y/N]"));
  return SameName(answer, "y") || SameName(answer, "yes");
}

absl::Status Console::Confirm(const std::string& question) {
  ASSIGN_OR_RETURN(const bool yes, AskWhether(question));
  return yes ? absl::OkStatus() : Cancelled();
}

void Console::PrintError(const absl::Status& failure) {
  const v1::Refusal refusal = DetailOf(failure);
  err_.PrintHanging({HeadingFor(failure) + ": ", Style::kRed}, CauseText(refusal) + ".");
  if (!refusal.hint().empty())
    err_.Print({{"Try: ", Style::kBold}, refusal.hint(), OptionFor(refusal.reason())});
}

}  // namespace muster::cli
