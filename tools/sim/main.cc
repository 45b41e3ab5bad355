// muster-sim: plays whole campaigns at random, and checks the ledger and the rules as it goes.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <fstream>
#include <iostream>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "formats/archive.h"
#include "muster/refusal.h"
#include "rules/rulebook.h"
#include "sim/simulation.h"

namespace muster::sim {
namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

struct Flags {
  SimulationOptions options;
  uint64_t first_seed = 1;
  uint64_t last_seed = 1;
  std::string archive;
};

void ReadSeeds(const std::string& text, Flags& flags) {
  const std::vector<std::string> ends = absl::StrSplit(text, absl::MaxSplits('-', 1));
  if (!absl::SimpleAtoi(ends.front(), &flags.first_seed) ||
      !absl::SimpleAtoi(ends.back(), &flags.last_seed) || flags.first_seed > flags.last_seed) {
    throw CLI::ValidationError("--seeds", "give one seed, or a range such as 1-200");
  }
}

void Declare(CLI::App& app, Flags& flags) {
  SimulationOptions& options = flags.options;
  CLI::App& source = *app.add_option_group("What to play")->require_option(1);
  source.add_option("--preset", options.setup.preset, "A preset");
  source.add_option("--file", options.setup.file, "A settings file");
  app.add_option("--with", options.setup.modules, "The modules to switch on")->delimiter(',');
  app.add_option("--without", options.setup.without, "Those to switch off")->delimiter(',');
  app.add_option("--set", options.setup.settings, "A setting to change")->type_name("KEY=VALUE");
  app.add_option_function<std::string>(
         "--seeds", [&](const std::string& text) { ReadSeeds(text, flags); },
         "A campaign for each seed; 1 unless given")
      ->type_name("FIRST[-LAST]");
  app.add_option("--turns", options.turns, "Stop a campaign that nobody has won after this turn")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  app.add_option("--commands", options.commands, "Or after this many commands")
      ->check(CLI::PositiveNumber);
  app.add_option("--export", flags.archive, "Write the last campaign played, even if it failed")
      ->type_name("ARCHIVE");
  app.add_flag("!--no-corrections", options.corrections, "Never rewind, amend or adjust");
  app.add_flag("--audit-every-entry", options.audit_every_entry,
               "Slow, but finds the first bad one");
  app.add_flag("--quick", options.quick, "Undo only each verb's first uses, and make no mistakes");
  app.add_flag("--quiet-referee", options.quiet_referee,
               "The referee seldom gives their own verbs");
}

absl::Status Export(const SimCampaign& campaign, const std::string& path) {
  ASSIGN_OR_RETURN(const Archive copy, campaign.ExportArchive());
  ASSIGN_OR_RETURN(const std::string archive, WriteArchive(copy));
  std::ofstream file(path, std::ios::binary);
  file << archive;
  file.close();
  return file ? absl::OkStatus() : absl::UnavailableError("cannot write " + path);
}

int ReportFailure(const absl::Status& status, int exit_status) {
  const v1::Refusal refusal = DetailOf(status);
  std::cerr << "muster-sim: " << refusal.sentence() << "\n";
  if (!refusal.hint().empty()) std::cerr << "Try: " << refusal.hint() << "\n";
  return exit_status;
}

int Simulate(const Flags& flags) {
  const bool progress = isatty(STDERR_FILENO) != 0;
  Stats stats;
  for (uint64_t seed = flags.first_seed;; ++seed) {
    if (progress) std::cerr << "seed " << seed << "\r";
    const auto campaign = SimCampaign::Create(rules::BuiltIn(), flags.options.setup, seed);
    if (!campaign.ok()) return ReportFailure(campaign.status(), kBadUsage);
    const absl::Status played = PlayOut(**campaign, flags.options, seed, stats);
    if (played.ok() && seed != flags.last_seed) continue;

    if (played.ok()) std::cout << stats.Report();
    const int exit_status = played.ok() ? 0 : ReportFailure(played, kFailed);
    if (flags.archive.empty()) return exit_status;
    const absl::Status written = Export(**campaign, flags.archive);
    return written.ok() ? exit_status : ReportFailure(written, kFailed);
  }
}

int Run(int argc, char** argv) {
  CLI::App app("Plays whole campaigns at random, and checks them after every entry.", "muster-sim");
  Flags flags;
  Declare(app, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  return Simulate(flags);
}

}  // namespace
}  // namespace muster::sim

int main(int argc, char** argv) {
  try {
    return muster::sim::Run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "muster-sim: " << error.what() << "\n";
    return muster::sim::kFailed;
  }
}
