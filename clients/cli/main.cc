// muster: the command line of a Muster server. It finds the command, runs it and reports.
#include <algorithm>
#include <csignal>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "cli/commands/registry.h"
#include "cli/completion/shells.h"
#include "cli/output/json.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

using Words = std::vector<std::string>;

// Lists the commands whose names start with `prefix`.
void PrintCommands(const std::string& prefix, Output& out) {
  if (prefix.empty()) out.Say("Muster keeps the books of a tabletop wargame campaign.");
  out.Print({"Usage: muster ", prefix, "COMMAND [OPTIONS]"});
  for (const Chapter& chapter : Chapters()) {
    bool headed = false;
    for (const Listing& listing : chapter.commands) {
      if (!absl::StartsWith(listing.name, prefix)) continue;
      if (!std::exchange(headed, true)) {
        out.Gap();
        out.Print({{chapter.title + ":", Ink::kBold}});
      }
      out.Hang(absl::StrFormat("  %-17s", listing.name), listing.summary);
    }
  }
  out.Gap();
  out.Print({"For a command's options and examples: muster ", prefix, "COMMAND --help"});
}

// Takes the command's name off the front of `words`. Null if they name only a family of commands,
// such as `dice`, whose members are then listed.
absl::StatusOr<const Listing*> TakeCommand(Words& words, Output& out) {
  const std::string family = words[0] + " ";
  const bool second = words.size() > 1 && !absl::StartsWith(words[1], "-");
  const std::string two = second ? family + words[1] : "";
  Words names;
  for (const Chapter& chapter : Chapters()) {
    for (const Listing& listing : chapter.commands) {
      if (listing.name == words[0] || listing.name == two) {
        words.erase(words.begin(), words.begin() + (listing.name == two ? 2 : 1));
        return &listing;
      }
      names.push_back(listing.name);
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

absl::Status RunCommand(const Listing& listing, const Words& words, Globals& globals,
                        Console& console) {
  const std::unique_ptr<Command> command = listing.make();
  Syntax syntax("muster " + listing.name, listing.summary + ".");
  command->Declare(syntax);
  globals.Declare(syntax);
  const std::string help = "muster " + listing.name + " --help";
  RETURN_IF_ERROR(OrTry(syntax.Parse(words), help));
  globals.ReadEnvironment();
  if (globals.json) console.NeverAsk();

  Client client(globals, console);
  if (syntax.wants_help()) return command->PrintHelp(syntax.Help(), client);
  absl::Status status = command->Run(client);
  client.Finish();
  if (status.ok()) status = console.out().Flush();
  return absl::IsCancelled(status) ? status : OrTry(status, help);
}

absl::Status RunProgram(const Words& line, Globals& globals, Console& console) {
  if (!line.empty() && line[0] == completion::kRequest) {
    return completion::Answer({line.begin() + 1, line.end()}, console);
  }
  bool version = false;
  Syntax syntax("muster", "");
  syntax.Flag("--version", version, "Show the version");
  globals.Declare(syntax);
  ASSIGN_OR_RETURN(Words words, syntax.ParseLeadingOptions(line));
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
  if (help_word || syntax.wants_help()) words.emplace_back("--help");
  ASSIGN_OR_RETURN(const Listing* listing, TakeCommand(words, console.out()));
  return listing == nullptr ? absl::OkStatus() : RunCommand(*listing, words, globals, console);
}

}  // namespace
}  // namespace muster::cli

int main(int argc, char** argv) {
  namespace cli = muster::cli;
  std::signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` then fails, and can be reported.
  cli::Console console;
  cli::Globals globals;
  const absl::Status status = cli::RunProgram({argv + 1, argv + argc}, globals, console);
  if (!status.ok()) {
    if (globals.json && !console.out().used()) {
      console.out().Write(cli::JsonObject({{"refusal", cli::Json(cli::RefusalOf(status))}}) + "\n");
    }
    console.Report(status);
  }
  return static_cast<int>(cli::ExitFor(status));
}
