#include "cli/commands/all.h"
#include "cli/parts/correction.h"

namespace muster::cli {
namespace {

class UndoCommand : public Command {
 public:
  void Declare(Syntax& syntax) override { correction_.Declare(syntax); }

  absl::Status Run(Client& client) override {
    v1::RewindRequest request;
    request.set_undo(true);
    return correction_.Make(request, client);
  }

 private:
  Correction correction_{Correction::Weight::kStep};
};

}  // namespace

std::unique_ptr<Command> MakeUndo() { return std::make_unique<UndoCommand>(); }

}  // namespace muster::cli
