#include "cli/commands/registry.h"
#include "cli/input/confirm_correction.h"
#include "cli/input/order_builder.h"

namespace muster::cli {
namespace {

class OverrideCommand : public Command {
 public:
  void Declare(Syntax& syntax) override {
    words_.Declare(syntax);
    correction_.Declare(syntax);
  }

  absl::Status PrintHelp(const std::string& usual, Client& client) override {
    return words_.PrintHelp(usual, /*overrides=*/true, client);
  }

  absl::Status Run(Client& client) override {
    if (words_.verb.empty() && !client.console().interactive())
      return BadUsage("muster override needs a verb");
    v1::AdjustRequest request;
    ASSIGN_OR_RETURN(*request.mutable_override(), words_.ToOrder());
    if (client.console().interactive()) {
      RETURN_IF_ERROR(client.Open());
      RETURN_IF_ERROR(AskForWhatIsMissing(/*overrides=*/true, *request.mutable_override(), client));
    }
    return correction_.Make(request, client);
  }

 private:
  OrderWords words_;
  Correction correction_;
};

}  // namespace

std::unique_ptr<Command> MakeOverride() { return std::make_unique<OverrideCommand>(); }

}  // namespace muster::cli
