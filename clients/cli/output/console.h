// All of muster's output and prompts. Control characters are removed here, so that nothing a
// member wrote can control a terminal or pass for a line of muster's own.
#pragma once

#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "cli/errors.h"

namespace muster::cli {

// The values are those of the terminal's escape codes.
enum class Style {
  kPlain = 0,
  kBold = 1,
  kDim = 2,
  kRed = 31,
  kGreen = 32,
  kYellow = 33,
  kBlue = 34,
  kMagenta = 35,
  kCyan = 36,
};

// Text in one style.
struct Span {
  // NOLINTBEGIN(google-explicit-constructor): plain text is the usual span.
  Span(std::string words = "", Style colour = Style::kPlain)
      : text(std::move(words)), style(colour) {}
  Span(const char* words, Style colour = Style::kPlain) : text(words), style(colour) {}
  // NOLINTEND(google-explicit-constructor)

  std::string text;
  Style style;
};

using Line = std::vector<Span>;

// Standard output or standard error.
class Output {
 public:
  explicit Output(std::FILE* file);

  bool is_terminal() const { return terminal_; }
  // The terminal's columns. A pipe has no limit.
  int width() const { return width_; }
  bool used() const { return used_; }

  // One line, never broken.
  void Print(const Line& line);
  // A paragraph, broken to fit.
  void PrintWrapped(const Span& body) { PrintHanging("", body); }
  // A paragraph whose later lines are indented as far as `lead` reaches.
  void PrintHanging(const Span& lead, const Span& body);
  void PrintBlankLine() { Write("\n"); }
  // A line that the cursor stays on.
  void PrintPartial(const Line& line);
  // At a terminal, a line that the next output wipes.
  void Progress(const std::string& words);
  // Text in a format of its own, such as TOML or help.
  void PrintDocument(absl::string_view text);
  // Exactly these bytes. They must be free of control characters, or not be going to a terminal.
  void Write(absl::string_view bytes);

  // Fails if anything could not be written, as on a full disk.
  absl::Status Flush();
  // If the shell has sent it to a file, lets only this user read that file.
  absl::Status MakePrivate();

 private:
  std::FILE* file_;
  bool terminal_;
  bool colour_;
  int width_;
  int error_ = 0;  // The `errno` of the first write that failed.
  bool used_ = false;
  bool showing_progress_ = false;
};

class Console {
 public:
  Console();

  // Results, which a script may read.
  Output& out() { return out_; }
  // Failures, warnings and notes.
  Output& err() { return err_; }

  // Whether there is a person to answer questions.
  bool interactive() const { return interactive_; }
  void NeverAsk() { interactive_ = false; }

  // The line typed after `prompt`, trimmed. Cancelled at the end of input.
  absl::StatusOr<std::string> Ask(const std::string& prompt);
  // Anything but a yes is a no.
  absl::StatusOr<bool> AskWhether(const std::string& question);
  // Cancelled unless the answer is yes.
  absl::Status Confirm(const std::string& question);

  // Prints what went wrong, and what to try.
  void PrintError(const absl::Status& failure);

 private:
  Output out_{stdout};
  Output err_{stderr};
  bool interactive_;
};

// The cause and its rule, with no full stop: "it is the Empire's go (Storm rules: Spending)".
std::string CauseText(const v1::Refusal& refusal);

// The value of an environment variable; empty if it is not set.
std::string GetEnv(const char* name);

}  // namespace muster::cli
