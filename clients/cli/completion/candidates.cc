#include "cli/completion/candidates.h"

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "cli/commands/registry.h"
#include "cli/completion/values.h"

namespace muster::cli::completion {
namespace {

using Parameter = Syntax::Parameter;
using Words = std::vector<std::string>;

// Follows a line word by word, as far as the cursor.
class Reader {
 public:
  explicit Reader(Console& console) : console_(console) { globals_.Declare(*syntax_); }

  void Take(const std::string& word) {
    if (pending_) {
      Give(*std::exchange(pending_, std::nullopt), word);
    } else if (word.starts_with("--") || (word.size() == 2 && OptionCalled(word))) {
      TakeOption(word);
    } else if (command_ != nullptr) {
      so_far_.arguments.push_back(word);
    } else if (word != "help" || !so_far_.command.empty()) {
      TakeCommand(word);
    }
  }

  Candidates For(const std::string& typed) {
    if (pending_) return ValuesOf(*pending_, "", typed);
    if (!typed.starts_with("-")) return command_ == nullptr ? Commands() : Arguments(typed);
    const size_t equals = typed.find('=');
    if (equals == std::string::npos) return Options();
    const std::optional<Parameter> option = OptionCalled(typed.substr(0, equals));
    if (!option) return {};
    return ValuesOf(*option, typed.substr(0, equals + 1), typed.substr(equals + 1));
  }

 private:
  std::optional<Parameter> OptionCalled(const std::string& name) const {
    for (const Parameter& parameter : syntax_->parameters()) {
      if (std::ranges::count(parameter.names, name) > 0) return parameter;
    }
    return std::nullopt;
  }

  void TakeOption(const std::string& word) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(word, absl::MaxSplits('=', 1));
    const std::optional<Parameter> option = OptionCalled(parts.first);
    if (!option) return;
    if (option->value.empty() || absl::StrContains(word, '=')) return Give(*option, parts.second);
    pending_ = option;
  }

  void Give(const Parameter& option, const std::string& value) {
    so_far_.options[option.names.back()] = value;
  }

  void TakeCommand(const std::string& word) {
    so_far_.command += (so_far_.command.empty() ? "" : " ") + word;
    for (const Chapter& chapter : Chapters()) {
      const auto listing = std::ranges::find(chapter.commands, so_far_.command, &Listing::name);
      if (listing == chapter.commands.end()) continue;
      command_ = listing->make();
      syntax_ = std::make_unique<Syntax>(listing->name, listing->summary);
      command_->Declare(*syntax_);
      globals_.Declare(*syntax_);
    }
  }

  // The next word of each name: `dice` at first, and `report` after that.
  Candidates Commands() const {
    const std::string family = so_far_.command.empty() ? "" : so_far_.command + " ";
    Candidates found;
    for (const Chapter& chapter : Chapters()) {
      for (const Listing& listing : chapter.commands) {
        if (!listing.name.starts_with(family)) continue;
        const Words rest = absl::StrSplit(listing.name.substr(family.size()), ' ');
        found.all.push_back({rest[0], rest.size() == 1 ? listing.summary : ""});
      }
    }
    return found;
  }

  Candidates Options() const {
    Candidates found{.all = {{"--help", "Show the help"}}};
    for (const Parameter& parameter : syntax_->parameters()) {
      if (!parameter.names.empty()) found.all.push_back({parameter.names.back(), parameter.help});
    }
    return found;
  }

  Candidates Arguments(const std::string& typed) {
    size_t position = 0;
    for (const Parameter& parameter : syntax_->parameters()) {
      if (!parameter.names.empty()) continue;
      if (position++ == so_far_.arguments.size() || parameter.repeats) {
        return ValuesOf(parameter, "", typed);
      }
    }
    return {};
  }

  Candidates ValuesOf(const Parameter& parameter, const std::string& lead,
                      const std::string& typed) {
    // The line's own options say which server to ask.
    globals_ = {.server = so_far_.Option("--server"),
                .token = so_far_.Option("--token"),
                .campaign = so_far_.Option("--campaign"),
                .tls_ca = so_far_.Option("--tls-ca"),
                .tls = so_far_.options.contains("--tls")};
    globals_.ReadEnvironment();
    Client client(globals_, console_);
    client.Hurry();
    Candidates found = ValuesFor(parameter, so_far_, typed, client).value_or(Candidates());
    for (Candidate& candidate : found.all) candidate.word.insert(0, lead);
    return found;
  }

  Console& console_;
  Globals globals_;
  std::unique_ptr<Command> command_;
  std::unique_ptr<Syntax> syntax_ = std::make_unique<Syntax>("muster", "");
  std::optional<Parameter> pending_;  // The option whose value comes next.
  SoFar so_far_;
};

}  // namespace

Candidates CandidatesFor(const std::vector<std::string>& words, Console& console) {
  if (words.size() < 2) return {};
  Reader reader(console);
  for (size_t i = 1; i + 1 < words.size(); ++i) reader.Take(words[i]);
  Candidates found = reader.For(words.back());
  std::set<std::string> seen;
  std::erase_if(found.all, [&](const Candidate& candidate) {
    return !candidate.word.starts_with(words.back()) || !seen.insert(candidate.word).second;
  });
  return found;
}

}  // namespace muster::cli::completion
