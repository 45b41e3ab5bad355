#include "cli/commands/registry.h"
#include "cli/input/confirm_correction.h"
#include "cli/input/order_builder.h"

namespace muster::cli {
namespace {

class OverrideCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    args_.Declare(parser);
    correction_.Declare(parser);
  }

  absl::Status PrintHelp(const std::string& usual, Client& client) override {
    return args_.PrintHelp(usual, /*overrides=*/true, client);
  }

  absl::Status Run(Client& client) override {
    if (args_.verb.empty() && !client.console().interactive())
      return BadUsage("muster override needs a verb");
    v1::AdjustRequest request;
    ASSIGN_OR_RETURN(*request.mutable_override(), args_.ToOrder());
    if (client.console().interactive()) {
      RETURN_IF_ERROR(client.Open());
      RETURN_IF_ERROR(AskForWhatIsMissing(/*overrides=*/true, *request.mutable_override(), client));
    }
    return correction_.Make(request, client);
  }

 private:
  OrderArgs args_;
  Correction correction_;
};

}  // namespace

std::unique_ptr<Command> MakeOverride() { return std::make_unique<OverrideCommand>(); }

}  // namespace muster::cli
