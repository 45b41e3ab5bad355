#include "cli/completion/shells.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "cli/completion/candidates.h"
#include "cli/output/text.h"

namespace muster::cli::completion {
namespace {

constexpr unsigned kTimeoutSeconds = 3;

// A line that is still being typed. Its quotes are taken off, and nothing in it is expanded.
struct SplitLine {
  explicit SplitLine(absl::string_view line) {
    bool in_word = false;
    for (size_t at = 0; at < line.size(); ++at) {
      const char each = line[at];
      if (quote == 0 && absl::ascii_isspace(each)) {
        if (std::exchange(in_word, false)) words.emplace_back();
        continue;
      }
      in_word = true;
      if (each == '\\' && quote != '\'') {
        if (++at < line.size()) words.back() += line[at];
      } else if (quote == 0 ? each == '\'' || each == '"' : each == quote) {
        quote = quote == 0 ? each : '\0';
      } else {
        words.back() += each;
      }
    }
  }

  std::vector<std::string> words = {""};  // The last is the one at the cursor.
  char quote = 0;                         // The one that is open, if any.
};

// As it must be typed inside `quote`. Bash inserts a candidate exactly as it is given.
std::string QuotedForBash(absl::string_view text, char quote) {
  if (quote == '\'') return absl::StrReplaceAll(text, {{"'", R"('\'')"}});
  std::string quoted;
  for (const char each : text) {
    const bool plain = quote == '"' ? !absl::StrContains(R"($`"\!)", each)
                                    : !absl::ascii_isascii(each) || absl::ascii_isalnum(each) ||
                                          absl::StrContains("-_.,:=/+", each);
    if (quote == '"' && each == '!') {
      quoted += R"("\!")";  // Inside double quotes, the backslash would stay.
    } else {
      quoted += plain ? std::string{each} : std::string{'\\', each};
    }
  }
  return quoted;
}

const char* KindOf(const Candidates& found) {
  if (found.files) return "files";
  const auto is_stem = [](const Candidate& each) { return each.word.ends_with('='); };
  return std::ranges::any_of(found.all, is_stem) ? "stems" : "words";
}

}  // namespace

absl::string_view ScriptFor(const std::string& shell) {
  if (shell == "bash") {
    return
#include "embedded/muster.bash.inc"
        ;
  }
  if (shell == "zsh") {
    return
#include "embedded/muster.zsh.inc"
        ;
  }
  return
#include "embedded/muster.fish.inc"
      ;
}

absl::Status PrintCandidates(const std::vector<std::string>& request, Console& console) {
  if (request.size() < 2) return BadUsage("this is for the scripts of muster completion to run");
  std::signal(SIGALRM, [](int) { _exit(0); });
  alarm(kTimeoutSeconds);

  const std::string& line = request[1];
  const Candidates found = CandidatesFor(SplitLine(line).words, console);
  // Bash replaces only the tail of a word: what follows an =, a : or an open quote.
  const SplitLine kept(absl::StripSuffix(line, request.size() > 2 ? request[2] : ""));
  std::string answer = std::string(KindOf(found)) + "\n";
  for (const auto& [word, about] : found.all) {
    if (StripControls(word) != word) continue;
    if (request[0] == "bash") {
      answer += QuotedForBash(absl::StripPrefix(word, kept.words.back()), kept.quote) + "\n";
    } else {
      answer += word + (about.empty() ? "" : "\t") + StripControls(about) + "\n";
    }
  }
  console.out().Write(answer);
  return console.out().Flush();
}

}  // namespace muster::cli::completion
