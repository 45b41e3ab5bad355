#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/input/confirm_correction.h"
#include "cli/input/files.h"

namespace muster::cli {
namespace {

class SetCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    const auto changes =
        parser.List("KEY=VALUE", changes_, "Settings, as `muster settings` shows them");
    parser.Text("--file TOML", file_, "Replace them all by a settings file; the seats stay")
        .Excludes(changes);
    encoding_.Declare(parser);
    correction_.Declare(parser);
    parser.Example("muster set army_points=2500 --reason \"Agreed on Tuesday\"");
    parser.Example("muster set --file campaign.toml --reason \"Raids now cost 2 gold\"");
  }

  absl::Status Run(Client& client) override {
    v1::AdjustRequest request;
    if (!file_.empty()) {
      ASSIGN_OR_RETURN(*request.mutable_settings_file(), encoding_.Read(file_));
    } else if (!changes_.empty()) {
      ASSIGN_OR_RETURN(*request.mutable_settings()->mutable_changes(), ParsePairs(changes_));
    } else {
      return BadUsage("muster set needs KEY=VALUE or --file");
    }
    return correction_.Make(request, client);
  }

 private:
  std::vector<std::string> changes_;
  std::string file_;
  EncodingOption encoding_;
  Correction correction_;
};

}  // namespace

std::unique_ptr<Command> MakeSet() { return std::make_unique<SetCommand>(); }

}  // namespace muster::cli
