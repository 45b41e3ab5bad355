#include "cli/commands/registry.h"
#include "cli/input/confirm_correction.h"

namespace muster::cli {
namespace {

class RedoCommand : public Command {
 public:
  void Declare(ArgParser& parser) override { correction_.Declare(parser); }

  absl::Status Run(Client& client) override {
    v1::RewindRequest request;
    request.set_redo(true);
    return correction_.Make(request, client);
  }

 private:
  Correction correction_{Correction::Kind::kUndoOrRedo};
};

}  // namespace

std::unique_ptr<Command> MakeRedo() { return std::make_unique<RedoCommand>(); }

}  // namespace muster::cli
