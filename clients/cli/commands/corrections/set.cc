#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/input/confirm_correction.h"

namespace muster::cli {
namespace {

class SetCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.List("KEY=VALUE", changes_, "Settings, as `muster settings` shows them").Required();
    correction_.Declare(parser);
    parser.Example("muster set army_points=2500 --reason \"Agreed on Tuesday\"");
  }

  absl::Status Run(Client& client) override {
    v1::AdjustRequest request;
    ASSIGN_OR_RETURN(*request.mutable_settings()->mutable_changes(), ParsePairs(changes_));
    return correction_.Make(request, client);
  }

 private:
  std::vector<std::string> changes_;
  Correction correction_;
};

}  // namespace

std::unique_ptr<Command> MakeSet() { return std::make_unique<SetCommand>(); }

}  // namespace muster::cli
