// muster: the command-line client. It finds the command, runs it and prints any failure.
#include <algorithm>
#include <csignal>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "cli/commands/registry.h"
#include "cli/completion/shells.h"
#include "cli/output/json.h"
#include "text/names.h"

namespace muster::cli {
namespace {

// Lists the commands whose names start with `prefix`.
void PrintCommands(const std::string& prefix, Output& out) {
  if (prefix.empty()) out.PrintWrapped("Muster keeps the books of a tabletop wargame campaign.");
  out.Print({"Usage: muster ", prefix, "COMMAND [OPTIONS]"});
  for (const CommandGroup& group : CommandGroups()) {
    bool headed = false;
    for (const CommandInfo& info : group.commands) {
      if (!absl::StartsWith(info.name, prefix)) continue;
      if (!std::exchange(headed, true)) {
        out.PrintBlankLine();
        out.Print({{group.title + ":", Style::kBold}});
      }
      out.PrintHanging(absl::StrFormat("  %-17s", info.name), info.summary);
    }
  }
  out.PrintBlankLine();
  out.Print({"For a command's options and examples: muster ", prefix, "COMMAND --help"});
}

// Takes the command's name off the front of `words`. Null if they name only a family of commands,
// such as `dice`, whose members are then listed.
absl::StatusOr<const CommandInfo*> TakeCommand(std::vector<std::string>& words, Output& out) {
  const std::string family = words[0] + " ";
  const bool second = words.size() > 1 && !absl::StartsWith(words[1], "-");
  const std::string two = second ? family + words[1] : "";
  std::vector<std::string> names;
  for (const CommandGroup& group : CommandGroups()) {
    for (const CommandInfo& info : group.commands) {
      if (info.name == words[0] || info.name == two) {
        words.erase(words.begin(), words.begin() + (info.name == two ? 2 : 1));
        return &info;
      }
      names.push_back(info.name);
    }
  }
  const bool is_family =
      std::ranges::any_of(names, [&](const std::string& name) { return name.starts_with(family); });
  if (is_family && !second) {
    PrintCommands(family, out);
    return nullptr;
  }
  const std::string typed = is_family ? two : words[0];
  return BadUsage("there is no command \"" + typed + "\"",
                  "muster " + NearMiss(typed, names).value_or(is_family ? words[0] : "--help"));
}

absl::Status RunCommand(const CommandInfo& info, const std::vector<std::string>& words,
                        GlobalOptions& options, Console& console) {
  const std::unique_ptr<Command> command = info.make();
  ArgParser parser("muster " + info.name, info.summary + ".");
  command->Declare(parser);
  options.Declare(parser);
  const std::string help = "muster " + info.name + " --help";
  RETURN_IF_ERROR(OrTry(parser.Parse(words), help));
  options.ReadEnvironment();
  if (options.json) console.NeverAsk();

  Client client(options, console);
  if (parser.wants_help()) return command->PrintHelp(parser.Help(), client);
  absl::Status status = command->Run(client);
  client.Finish();
  if (status.ok()) status = console.out().Flush();
  return absl::IsCancelled(status) ? status : OrTry(status, help);
}

absl::Status RunProgram(const std::vector<std::string>& line, GlobalOptions& options,
                        Console& console) {
  if (!line.empty() && line[0] == completion::kRequest) {
    return completion::PrintCandidates({line.begin() + 1, line.end()}, console);
  }
  bool version = false;
  ArgParser parser("muster", "");
  parser.Flag("--version", version, "Show the version");
  options.Declare(parser);
  ASSIGN_OR_RETURN(std::vector<std::string> words, parser.ParseLeadingOptions(line));
  if (version) {
    console.out().Print({"muster " MUSTER_VERSION});
    return absl::OkStatus();
  }
  const bool help_word = !words.empty() && words[0] == "help";
  if (help_word) words.erase(words.begin());
  if (words.empty()) {
    PrintCommands("", console.out());
    return absl::OkStatus();
  }
  if (help_word || parser.wants_help()) words.emplace_back("--help");
  ASSIGN_OR_RETURN(const CommandInfo* info, TakeCommand(words, console.out()));
  return info == nullptr ? absl::OkStatus() : RunCommand(*info, words, options, console);
}

}  // namespace
}  // namespace muster::cli

int main(int argc, char** argv) {
  namespace cli = muster::cli;
  std::signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` then fails, and can be reported.
  cli::Console console;
  cli::GlobalOptions options;
  const absl::Status status = cli::RunProgram({argv + 1, argv + argc}, options, console);
  if (!status.ok()) {
    if (options.json && !console.out().used()) {
      const muster::JsonObject json = {{"refusal", cli::ToJson(cli::ShownDetail(status))}};
      console.out().Write(muster::JsonText(json) + "\n");
    }
    console.PrintError(status);
  }
  return static_cast<int>(cli::ExitCodeFor(status));
}
