#include "cli/completion/candidates.h"

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "cli/commands/registry.h"
#include "cli/completion/values.h"

namespace muster::cli::completion {
namespace {

using Parameter = ArgParser::Parameter;

// Follows a line word by word, as far as the cursor.
class LineReader {
 public:
  explicit LineReader(Console& console) : console_(console) { options_.Declare(*parser_); }

  void Take(const std::string& word) {
    if (pending_) {
      SetOption(*std::exchange(pending_, std::nullopt), word);
    } else if (word.starts_with("--") || (word.size() == 2 && OptionCalled(word))) {
      TakeOption(word);
    } else if (command_ != nullptr) {
      line_.arguments.push_back(word);
    } else if (word != "help" || !line_.command.empty()) {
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
    for (const Parameter& parameter : parser_->parameters()) {
      if (std::ranges::count(parameter.names, name) > 0) return parameter;
    }
    return std::nullopt;
  }

  void TakeOption(const std::string& word) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(word, absl::MaxSplits('=', 1));
    const std::optional<Parameter> option = OptionCalled(parts.first);
    if (!option) return;
    if (option->value.empty() || absl::StrContains(word, '='))
      return SetOption(*option, parts.second);
    pending_ = option;
  }

  void SetOption(const Parameter& option, const std::string& value) {
    line_.options[option.names.back()] = value;
  }

  void TakeCommand(const std::string& word) {
    line_.command += (line_.command.empty() ? "" : " ") + word;
    for (const CommandGroup& group : CommandGroups()) {
      const auto info = std::ranges::find(group.commands, line_.command, &CommandInfo::name);
      if (info == group.commands.end()) continue;
      command_ = info->make();
      parser_ = std::make_unique<ArgParser>(info->name, info->summary);
      command_->Declare(*parser_);
      options_.Declare(*parser_);
    }
  }

  // The next word of each name: `dice` at first, and `report` after that.
  Candidates Commands() const {
    const std::string family = line_.command.empty() ? "" : line_.command + " ";
    Candidates found;
    for (const CommandGroup& group : CommandGroups()) {
      for (const CommandInfo& info : group.commands) {
        if (!info.name.starts_with(family)) continue;
        const std::vector<std::string> rest = absl::StrSplit(info.name.substr(family.size()), ' ');
        found.all.push_back({rest[0], rest.size() == 1 ? info.summary : ""});
      }
    }
    return found;
  }

  Candidates Options() const {
    Candidates found{.all = {{"--help", "Show the help"}}};
    for (const Parameter& parameter : parser_->parameters()) {
      if (!parameter.names.empty()) found.all.push_back({parameter.names.back(), parameter.help});
    }
    return found;
  }

  Candidates Arguments(const std::string& typed) {
    size_t position = 0;
    for (const Parameter& parameter : parser_->parameters()) {
      if (!parameter.names.empty()) continue;
      if (position++ == line_.arguments.size() || parameter.repeats) {
        return ValuesOf(parameter, "", typed);
      }
    }
    return {};
  }

  Candidates ValuesOf(const Parameter& parameter, const std::string& lead,
                      const std::string& typed) {
    // The line's own options say which server to ask.
    options_ = {.server = line_.OptionValue("--server"),
                .token = line_.OptionValue("--token"),
                .campaign = line_.OptionValue("--campaign"),
                .tls_ca = line_.OptionValue("--tls-ca"),
                .tls = line_.options.contains("--tls")};
    options_.ReadEnvironment();
    Client client(options_, console_);
    client.FailFast();
    Candidates found = ValuesFor(parameter, line_, typed, client).value_or(Candidates());
    for (Candidate& candidate : found.all) candidate.word.insert(0, lead);
    return found;
  }

  Console& console_;
  GlobalOptions options_;
  std::unique_ptr<Command> command_;
  std::unique_ptr<ArgParser> parser_ = std::make_unique<ArgParser>("muster", "");
  std::optional<Parameter> pending_;  // The option whose value comes next.
  PartialLine line_;
};

}  // namespace

Candidates CandidatesFor(const std::vector<std::string>& words, Console& console) {
  if (words.size() < 2) return {};
  LineReader reader(console);
  for (size_t i = 1; i + 1 < words.size(); ++i) reader.Take(words[i]);
  Candidates found = reader.For(words.back());
  std::set<std::string> seen;
  std::erase_if(found.all, [&](const Candidate& candidate) {
    return !candidate.word.starts_with(words.back()) || !seen.insert(candidate.word).second;
  });
  return found;
}

}  // namespace muster::cli::completion
