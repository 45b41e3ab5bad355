#include "cli/commands/registry.h"
#include "cli/input/confirm_correction.h"

namespace muster::cli {
namespace {

class AdjustCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("ACCOUNT", account_, "A reserve, an army or a seat's CP").Required();
    parser.Number("AMOUNT", amount_, "What to add; negative to take away").Required();
    correction_.Declare(parser);
    parser.Example("muster adjust reserve:chaos +175 --reason \"Prize for the best painted army\"");
  }

  absl::Status Run(Client& client) override {
    v1::AdjustRequest request;
    request.mutable_posting()->set_account(account_);
    request.mutable_posting()->set_amount(amount_.value_or(0));
    return correction_.Make(request, client);
  }

 private:
  std::string account_;
  std::optional<int64_t> amount_;
  Correction correction_;
};

}  // namespace

std::unique_ptr<Command> MakeAdjust() { return std::make_unique<AdjustCommand>(); }

}  // namespace muster::cli
