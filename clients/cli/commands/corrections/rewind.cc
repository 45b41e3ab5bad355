#include "cli/commands/registry.h"
#include "cli/input/confirm_correction.h"

namespace muster::cli {
namespace {

class RewindCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    const auto to =
        parser.Number("--to ENTRY", entry_, "To just after this entry, even a void one");
    parser.Number("--to-turn N", turn_, "To just before this turn began").Excludes(to);
    parser.Flag("--reroll", reroll_, "Let the voided rolls be rolled afresh");
    correction_.Declare(parser);
    parser.Example("muster rewind --to-turn 3 --reason \"We played turn 3 on the wrong map\"");
  }

  absl::Status Run(Client& client) override {
    v1::RewindRequest request;
    if (entry_) {
      request.set_to_entry(*entry_);
    } else if (turn_) {
      request.set_to_turn(*turn_);
    } else {
      return BadUsage("a rewind needs --to ENTRY or --to-turn N", "muster log");
    }
    request.set_reroll(reroll_);
    return correction_.Make(request, client);
  }

 private:
  std::optional<int64_t> entry_;
  std::optional<int32_t> turn_;
  bool reroll_ = false;
  Correction correction_;
};

}  // namespace

std::unique_ptr<Command> MakeRewind() { return std::make_unique<RewindCommand>(); }

}  // namespace muster::cli
