#include "cli/commands/registry.h"
#include "cli/input/confirm_correction.h"

namespace muster::cli {
namespace {

class UndoCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Flag("--reroll", reroll_,
                "Let its rolls be rolled afresh; for a referee, with a reason");
    correction_.Declare(parser);
  }

  absl::Status Run(Client& client) override {
    v1::RewindRequest request;
    request.set_undo(true);
    request.set_reroll(reroll_);
    return correction_.Make(request, client);
  }

 private:
  bool reroll_ = false;
  Correction correction_{Correction::Kind::kUndoOrRedo};
};

}  // namespace

std::unique_ptr<Command> MakeUndo() { return std::make_unique<UndoCommand>(); }

}  // namespace muster::cli
